"""Best-first search, run a slice at a time so that the caller can watch the clock."""

from bot.solver.kernel.bits import ALL_CARDS, FOUNDATIONS, NO_CARD, count
from bot.solver.kernel.estimate import weigh_stack
from bot.solver.kernel.expand import expand
from bot.solver.kernel.frontier import clear_frontier, next_lead, push
from bot.solver.kernel.line import write_line
from bot.solver.kernel.records import (
    DOUBTED,
    EXHAUSTED,
    FULL,
    HOME,
    MOST_MOVES,
    NEW,
    NONE,
    REACHED,
    REGIONS,
    ROW_COUNT,
    RUNNING,
    Memory,
    Search,
)
from bot.solver.kernel.seen import FIRST_SLOTS, admit, clear_slots
from bot.solver.kernel.table import (
    BASE_SHIFT,
    NO_MOVE,
    auto_play,
    base_of,
    bases_for,
    copy_table,
    parts_of,
    play,
)


def advance(search: Search, memory: Memory, steps: int) -> None:
    """Try up to `steps` leads. With 0 steps, write the line to the most cards home instead."""
    if search.status == NEW:
        _begin(search, memory)
    for _ in range(steps):
        if search.status != RUNNING:
            break
        _step(search, memory)
    if steps == 0:
        write_line(search, memory)


def _begin(search: Search, memory: Memory) -> None:
    _lay_out(search)
    clear_frontier(search)
    clear_slots(search, memory, min(FIRST_SLOTS, len(memory.slots)))
    for region in range(REGIONS):
        search.visits[region] = 0
    search.status = RUNNING
    search.node_count = search.narrowed = 0
    search.most_home = NONE
    push(search, memory, 0, 0, NONE, NO_MOVE)


def _lay_out(search: Search) -> None:
    """Pack the dealt rows, and note for each card what taking it would uncover."""
    table = search.start
    table.cells, table.fixed = search.dealt_cells, 0
    table.home = ALL_CARDS ^ table.cells
    slot = row = under = index = 0
    while slot < ROW_COUNT:
        card = search.dealt[index]
        if card == NO_CARD:
            table.rows[slot] = row
            table.fixed |= search.stacks[base_of(row)].cards
            slot, row = slot + 1, 0
        else:
            weigh_stack(search, card, under)
            search.stacks[card].uncovered = row
            if under == NO_CARD or bases_for(search, card) >> under & 1:
                row |= 1 << card
            else:
                row = card << BASE_SHIFT
            table.home ^= 1 << card
        under = card
        index += 1


def _step(search: Search, memory: Memory) -> None:
    """Make the most promising move, and go on from its position if that is new."""
    if search.node_count == search.node_limit or search.lead_count + MOST_MOVES > len(memory.leads):
        search.status = FULL
        return
    lead = next_lead(search, memory)
    if lead == NONE:
        search.status = EXHAUSTED
        return
    index = search.node_count
    node = memory.nodes[index]
    node.parent, node.move = memory.leads[lead].parent, memory.leads[lead].move
    just_moved = NONE
    if node.parent == NONE:
        node.detours = 0
        copy_table(search.start, node.table)
        auto_play(search, node.table)
    else:
        parent = memory.nodes[node.parent]
        target = parts_of(node.move)[2]
        node.detours = parent.detours + (target != HOME)
        copy_table(parent.table, node.table)
        play(search, node.table, node.move)
        if node.table.home == parent.table.home:
            just_moved = target
    if not admit(search, memory):
        return
    _judge(search, memory, index)
    if search.status == RUNNING:
        expand(search, memory, index, just_moved)


def _judge(search: Search, memory: Memory, index: int) -> None:
    """Note a new record of cards home, or the doubt that a line with cheats casts on it."""
    home = count(memory.nodes[index].table.home & ~FOUNDATIONS)
    if home <= search.most_home:
        return
    if search.width or search.layer == 0:
        search.most_home, search.best_node = home, index
        search.detours = memory.nodes[index].detours
        if home >= search.goal:
            search.status = REACHED
    elif home >= search.goal or search.seeks_most:
        while memory.nodes[index].parent >= search.layer_start:
            index = memory.nodes[index].parent
        search.first_cheat = parts_of(memory.nodes[index].move)[0]
        search.status = DOUBTED
