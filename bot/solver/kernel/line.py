"""Reading the best line out of a search."""

from bot.solver.kernel.records import LONGEST_LINE, NONE, Memory, Search
from bot.solver.kernel.table import NO_MOVE, automatic_move, copy_table, make_move, parts_of

_MOST_AUTOMATIC_MOVES = 52


def write_line(search: Search, memory: Memory) -> None:
    """Leave the moves to the best node in `search.line`, or none if they do not fit."""
    first, node = LONGEST_LINE, search.best_node
    while memory.nodes[node].parent != NONE and first > _MOST_AUTOMATIC_MOVES:
        first -= 1
        search.line[first] = memory.nodes[node].move
        node = memory.nodes[node].parent
    search.line_length = 0
    if memory.nodes[node].parent == NONE:
        relaxed, search.relaxed = search.relaxed, False
        _add_automatic_moves(search, first)
        search.relaxed = relaxed


def _add_automatic_moves(search: Search, first: int) -> None:
    """Play the chosen moves, which lie at the end of the line, and write all moves at its start.

    A relaxed search holds some automatic moves back. Here each is made as soon as it can be, and
    what the search did with that card in the meantime is skipped.
    """
    table = search.scratch
    copy_table(search.start, table)
    while True:
        move = automatic_move(search, table)
        if move == NO_MOVE:
            if first == LONGEST_LINE:
                return
            move = search.line[first]
            first += 1
        if table.home >> parts_of(move)[0] & 1 == 0:
            make_move(search, table, move)
            search.line[search.line_length] = move
            search.line_length += 1
