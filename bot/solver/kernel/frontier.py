"""The moves that wait to be tried: one stack of leads for each priority.

A search of limited width works through one layer while it fills the next, so there are two sets
of stacks, used in turn. Any other search has legal play in layer 0, and all after a cheat in 1.
"""

from bot.solver.kernel.records import NONE, PRIORITIES, Memory, Search


def clear_frontier(search: Search) -> None:
    for queue in range(2 * PRIORITIES):
        search.queues[queue] = NONE
    search.first_queue[0] = search.first_queue[1] = PRIORITIES
    search.lead_count = search.layer = search.layer_start = 0
    search.spare_lead = NONE


def push(search: Search, memory: Memory, layer: int, priority: int, parent: int, move: int) -> None:
    index = search.spare_lead
    if index == NONE:
        index = search.lead_count
        search.lead_count += 1
    else:
        search.spare_lead = memory.leads[index].next
    side, priority = layer & 1, max(0, min(priority, PRIORITIES - 1))
    lead = memory.leads[index]
    lead.parent, lead.move = parent, move
    lead.next = search.queues[side * PRIORITIES + priority]
    search.queues[side * PRIORITIES + priority] = index
    search.first_queue[side] = min(search.first_queue[side], priority)


def pop(search: Search, memory: Memory) -> int:
    """The most promising lead of this layer, or NONE. It can be read until the next push."""
    side = search.layer & 1
    for priority in range(search.first_queue[side], PRIORITIES):
        index = search.queues[side * PRIORITIES + priority]
        if index != NONE:
            search.first_queue[side] = search.priority = priority
            search.queues[side * PRIORITIES + priority] = memory.leads[index].next
            memory.leads[index].next = search.spare_lead
            search.spare_lead = index
            return index
    search.first_queue[side] = PRIORITIES
    return NONE


def next_lead(search: Search, memory: Memory) -> int:
    """The lead to try now, from the next layer if this one is used up. NONE if there is none."""
    if search.width and search.node_count - search.layer_start >= search.width:
        while pop(search, memory) != NONE:
            search.narrowed = True
    index = pop(search, memory)
    if index == NONE:
        search.layer += 1
        search.layer_start = search.node_count
        index = pop(search, memory)
    return index
