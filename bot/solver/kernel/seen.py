"""The set of visited positions: a hash table over the nodes, which grows with the search."""

from bot.solver.kernel.bits import scrambled
from bot.solver.kernel.records import ROW_COUNT, Memory, Search, Table
from bot.solver.kernel.table import blur

FIRST_SLOTS = 1024
_NODE_BITS = 30
_NODE_MASK = (1 << _NODE_BITS) - 1


def clear_slots(search: Search, memory: Memory, slot_count: int) -> None:
    search.slot_count = slot_count
    for index in range(slot_count):
        memory.slots[index] = 0


def admit(search: Search, memory: Memory) -> bool:
    """Count in the node after the last, unless its position has been visited."""
    table = memory.nodes[search.node_count].table
    digest = _digest(search, table)
    index = digest & (search.slot_count - 1)
    while memory.slots[index]:
        entry = memory.slots[index]
        # A hash only says where to look. No position is passed over without being compared.
        if entry >> _NODE_BITS == digest and _alike(
            search, table, memory.nodes[(entry & _NODE_MASK) - 1].table
        ):
            return False
        index = (index + 1) & (search.slot_count - 1)
    search.node_count += 1
    memory.slots[index] = digest << _NODE_BITS | search.node_count
    if 2 * search.node_count > search.slot_count and search.slot_count < len(memory.slots):
        _grow(search, memory)
    return True


def _grow(search: Search, memory: Memory) -> None:
    clear_slots(search, memory, min(4 * search.slot_count, len(memory.slots)))
    for node in range(search.node_count):
        digest = _digest(search, memory.nodes[node].table)
        index = digest & (search.slot_count - 1)
        while memory.slots[index]:
            index = (index + 1) & (search.slot_count - 1)
        memory.slots[index] = digest << _NODE_BITS | (node + 1)


def _digest(search: Search, table: Table) -> int:
    """A sum, so that the order of the rows does not count."""
    total = scrambled(table.home)
    for slot in range(ROW_COUNT):
        total += scrambled(blur(search, table.rows[slot]))
    return total & 0xFFFF_FFFF


def _alike(search: Search, one: Table, other: Table) -> bool:
    """Whether two tables are the same but for the order of their rows and the blurred suits."""
    if one.home != other.home:
        return False
    for slot in range(ROW_COUNT):
        row = blur(search, one.rows[slot])
        if row == blur(search, other.rows[slot]):
            continue
        if _copies(search, one, row) != _copies(search, other, row):
            return False
    return True


def _copies(search: Search, table: Table, row: int) -> int:
    total = 0
    for slot in range(ROW_COUNT):
        total += blur(search, table.rows[slot]) == row
    return total
