"""The moves from a visited position, each ranked and put on the frontier."""

from bot.solver.kernel.bits import (
    FIRST_KING,
    NO_CARD,
    bit_length,
    count,
    lowest,
    same_rank,
    scrambled,
)
from bot.solver.kernel.estimate import detours_needed, estimate
from bot.solver.kernel.frontier import push
from bot.solver.kernel.records import CELL, HOME, NONE, REGIONS, ROW_COUNT, Memory, Search, Table
from bot.solver.kernel.table import (
    base_of,
    bases_for,
    copy_table,
    identities,
    move_of,
    needed,
    outer_card,
    parts_of,
    play,
    run_of,
)

_COARSENESS = 4
"""The low bits that an estimate loses as a priority, so that few stacks of leads lie empty."""
_PRIORITY_OFFSET = 64
"""Some weights are negative, and priorities are not."""


def expand(search: Search, memory: Memory, index: int, just_moved: int) -> None:
    """`just_moved` is the row of a card whose move was all that happened. It need not move again:
    wherever it can go now, it could have gone at once.
    """
    table = memory.nodes[index].table
    search.visits[_region(table)] += 1
    _survey(search, table)
    search.move_count = 0
    for source in range(ROW_COUNT):
        row = table.rows[source]
        homeward = identities(search, table, row) & needed(table)
        while homeward:
            _list(search, move_of(lowest(homeward), source, HOME))
            homeward &= homeward - 1
        if row and source != just_moved:
            alone = base_of(row) == NO_CARD and count(row) == 1
            _list_moves_aside(search, table, outer_card(row), source, alone)
    cells = table.cells
    while cells:
        _list_moves_aside(search, table, lowest(cells), CELL, False)
        cells &= cells - 1
    for listed in range(search.move_count):
        _offer(search, memory, index, search.moves[listed])


def _survey(search: Search, table: Table) -> None:
    search.outer_cards, search.empty_row = 0, NONE
    search.vacancies = search.cell_count - count(table.cells)
    for slot in range(ROW_COUNT - 1, -1, -1):
        card = outer_card(table.rows[slot])
        search.outer_cards |= 1 << card
        search.row_of[card] = slot
        if card == NO_CARD:
            search.empty_row = slot
            search.vacancies += 1


def _list_moves_aside(search: Search, table: Table, card: int, source: int, alone: bool) -> None:
    """All empty rows are alike, and so are all cells."""
    bases = bases_for(search, card) & search.outer_cards
    while bases:
        _list(search, move_of(card, source, search.row_of[lowest(bases)]))
        bases &= bases - 1
    fills_rows = card >= FIRST_KING or not search.only_kings_fill_rows
    if search.empty_row != NONE and fills_rows and not alone:
        _list(search, move_of(card, source, search.empty_row))
    if source != CELL and count(table.cells) < search.cell_count:
        _list(search, move_of(card, source, CELL))


def _list(search: Search, move: int) -> None:
    search.moves[search.move_count] = move
    search.move_count += 1


def _offer(search: Search, memory: Memory, index: int, move: int) -> None:
    node, table, weights = memory.nodes[index], search.scratch, search.weights
    card, source, target = parts_of(move)
    detours = node.detours + (target != HOME)
    if _is_idle(search, node.table, move):
        priority = search.priority + (weights.idle >> _COARSENESS)
    else:
        copy_table(node.table, table)
        play(search, table, move)
        if search.width and detours + detours_needed(search, table) >= search.detour_limit:
            return
        # A penalty for regions that are well trodden gets the search out of fruitless ones.
        guess = estimate(search, table) + weights.revisit * bit_length(
            search.visits[_region(table)]
        )
        if weights.noise:
            search.seed = scrambled(search.seed + 1)
            guess += weights.noise * search.seed >> 32
        priority = (guess >> _COARSENESS) + _PRIORITY_OFFSET
    cheats = source != CELL and card != outer_card(node.table.rows[source])
    layer = detours if search.width else max(search.layer, int(cheats))
    push(search, memory, layer, priority, index, move)


def _is_idle(search: Search, table: Table, move: int) -> bool:
    """Whether a move only takes a card off a run, to uncover one that has nowhere to go.

    Such moves are many and seldom help, so they are put off without the cost of an estimate.
    """
    card, source, target = parts_of(move)
    if source == CELL or target == HOME or not run_of(table.rows[source]):
        return False
    under = outer_card(table.rows[source] ^ 1 << card)
    takes_vacancy = target == CELL or target == search.empty_row
    return (
        bases_for(search, card) >> under & 1 == 1
        and search.vacancies == takes_vacancy
        and bases_for(search, under) & search.outer_cards == 0
        and same_rank(under) & needed(table) == 0
    )


def _region(table: Table) -> int:
    """Positions with the same fixed cards differ only in how the loose ones are arranged."""
    return scrambled(table.fixed) & (REGIONS - 1)
