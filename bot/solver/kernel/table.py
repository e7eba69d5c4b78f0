"""Making moves on a packed position."""

from bot.solver.kernel.bits import (
    ALL_CARDS,
    NO_CARD,
    higher_ranks,
    lowest,
    same_rank,
    without_suits,
)
from bot.solver.kernel.records import CELL, HOME, ROW_COUNT, Search, Table

BASE_SHIFT = 56
NO_MOVE = 0


def move_of(card: int, source: int, target: int) -> int:
    return card << 8 | source << 4 | target


def parts_of(move: int) -> tuple[int, int, int]:
    return move >> 8, move >> 4 & 15, move & 15


def run_of(row: int) -> int:
    return row & ALL_CARDS


def base_of(row: int) -> int:
    """The outermost fixed card of a row, or NO_CARD."""
    return row >> BASE_SHIFT & 63


def outer_card(row: int) -> int:
    """A run descends, so its outer card is its lowest. NO_CARD for an empty row."""
    return lowest(row) if run_of(row) else base_of(row)


def blur(search: Search, row: int) -> int:
    return row & ~search.blurred | without_suits(row & search.blurred)


def bases_for(search: Search, card: int) -> int:
    """The cards on which this one can be built."""
    return 16 << card if search.builds_in_suit else same_rank(card + 4)


def needed(table: Table) -> int:
    """The next card of each foundation."""
    return table.home << 4 & ~table.home & ALL_CARDS


def identities(search: Search, table: Table, row: int) -> int:
    """The cards that a row's outer card may be: itself alone, unless the search is relaxed."""
    card = outer_card(row)
    if search.relaxed and run_of(row) and search.blurred >> card & 1:
        return same_rank(card) & ~table.fixed & ~table.home
    return 1 << card


def copy_table(source: Table, target: Table) -> None:
    for slot in range(ROW_COUNT):
        target.rows[slot] = source.rows[slot]
    target.cells = source.cells
    target.home = source.home
    target.fixed = source.fixed


def make_move(search: Search, table: Table, move: int) -> None:
    card, source, target = parts_of(move)
    if source == CELL:
        table.cells ^= 1 << card
    elif run_of(table.rows[source]):
        if table.rows[source] >> card & 1 == 0:
            _exchange(table, card, lowest(table.rows[source]))
        table.rows[source] ^= 1 << card
    else:
        row = search.stacks[card].uncovered
        table.fixed ^= search.stacks[card].cards ^ search.stacks[base_of(row)].cards
        table.rows[source] = row
    if target == HOME:
        table.home |= 1 << card
    elif target == CELL:
        table.cells |= 1 << card
    else:
        table.rows[target] |= 1 << card


def _exchange(table: Table, one: int, other: int) -> None:
    """Let two loose cards of one rank, which are never in the same run, change places."""
    both = 1 << one | 1 << other
    for slot in range(ROW_COUNT):
        if table.rows[slot] & both:
            table.rows[slot] ^= both


def safe_cards(search: Search, table: Table) -> int:
    """The cards that auto-play sends home as soon as they are free."""
    if search.builds_in_suit:
        return needed(table)
    return needed(table) & ~higher_ranks(lowest(~table.home) + 4)


def automatic_move(search: Search, table: Table) -> int:
    """The first of `rules.automatic_moves`, or NO_MOVE.

    A card that may be any of several goes only if all of them are safe. Otherwise it matters
    which of them is sent, and that is a choice for the search.
    """
    safe = safe_cards(search, table)
    ready, source = table.cells & safe, CELL
    for slot in range(ROW_COUNT):
        cards = identities(search, table, table.rows[slot])
        if cards & ~safe == 0 and (ready == 0 or lowest(cards) < lowest(ready)):
            ready, source = cards, slot
    return move_of(lowest(ready), source, HOME) if ready else NO_MOVE


def auto_play(search: Search, table: Table) -> None:
    while True:
        move = automatic_move(search, table)
        if move == NO_MOVE:
            return
        make_move(search, table, move)


def play(search: Search, table: Table, move: int) -> None:
    """Make a move in a position where auto-play is done, and let auto-play answer it."""
    make_move(search, table, move)
    _, source, target = parts_of(move)
    # A move within the table can set off auto-play only through the card that it uncovers.
    if target != HOME and (
        source == CELL
        or identities(search, table, table.rows[source]) & safe_cards(search, table) == NO_CARD
    ):
        return
    auto_play(search, table)
