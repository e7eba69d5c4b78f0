"""How far a position is from a win: a guess that orders the search, and a bound that prunes it."""

from bot.solver.kernel.bits import ALL_CARDS, NO_CARD, count, higher_in_suit, higher_ranks, lowest
from bot.solver.kernel.records import ROW_COUNT, Search, Table
from bot.solver.kernel.table import base_of, needed, run_of


def weigh_stack(search: Search, card: int, under: int) -> None:
    """Work out the stack that `card` ends from the stack that `under` ends."""
    stack, below, weights = search.stacks[card], search.stacks[under], search.weights
    stack.cards = below.cards | 1 << card
    stack.higher = below.higher | higher_ranks(card)
    stack.blockers = below.blockers | higher_in_suit(card)
    stack.blocked = below.blocked + (below.blockers >> card & 1)
    stack.burden = below.burden + weights.fixed
    if below.higher >> card & 1:
        stack.burden += weights.fixed_over_lower
        stack.burden += weights.low_buried * (13 - (lowest(below.cards) >> 2)) >> 3


def detours_needed(search: Search, table: Table) -> int:
    """A lower bound: each card that lies over a lower one of its suit must be moved aside."""
    total = 0
    for slot in range(ROW_COUNT):
        row = table.rows[slot]
        stack = search.stacks[base_of(row)]
        total += stack.blocked + count(row & stack.blockers)
    return total


def estimate(search: Search, table: Table) -> int:
    weights = search.weights
    wanted = needed(table)
    total = over_lower = over_fixed = over_needed = rows_in_use = fixed_rows = 0
    for slot in range(ROW_COUNT):
        row = table.rows[slot]
        stack = search.stacks[base_of(row)]
        run = count(run_of(row))
        total += stack.burden
        over_lower += count(row & stack.higher)
        rows_in_use += row != 0
        if base_of(row) != NO_CARD:
            fixed_rows += 1
            over_fixed += run
        over_needed += run * count(wanted & stack.cards)
    buried = wanted & table.fixed
    while buried:
        over_needed += _fixed_over(search, table, lowest(buried))
        buried &= buried - 1
    return (
        total
        + weights.card_out * count(ALL_CARDS & ~table.home)
        + weights.lagging * (14 - (lowest(~table.home) >> 2))
        + weights.loose_over_lower * over_lower
        + weights.loose_over_fixed * over_fixed
        + weights.blocker * detours_needed(search, table)
        + weights.over_needed * over_needed
        + weights.row_in_use * rows_in_use
        + weights.no_empty_row * (rows_in_use == ROW_COUNT)
        + weights.fixed_row * fixed_rows
        + weights.cell_in_use * count(table.cells)
    )


def _fixed_over(search: Search, table: Table, card: int) -> int:
    stack = search.stacks[card]
    return count(search.stacks[base_of(table.rows[stack.slot])].cards ^ stack.cards)
