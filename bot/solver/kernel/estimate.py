"""How far a position is from a win: a guess that orders the search, and a bound that prunes it."""

from bot.solver.kernel.bits import (
    ALL_CARDS,
    NO_CARD,
    count,
    higher_in_suit,
    higher_ranks,
    lowest,
    without_suits,
)
from bot.solver.kernel.records import ROW_COUNT, Search, Table
from bot.solver.kernel.table import base_of, needed, outer_card, run_of

_SHALLOW = 3
_OUT_OF_REACH = 6


def weigh_stack(search: Search, card: int, under: int) -> None:
    """Work out the stack that `card` ends from the stack that `under` ends."""
    stack, below, weights = search.stacks[card], search.stacks[under], search.weights
    rank = without_suits(1 << card)
    stack.cards = below.cards | 1 << card
    stack.height = below.height + 1
    stack.higher = below.higher | higher_ranks(card)
    stack.blockers = below.blockers | higher_in_suit(card)
    stack.blocked = below.blocked + (below.blockers >> card & 1)
    stack.wants = below.wants & ~rank | rank << 4
    stack.burden = (
        below.burden
        + (weights.fixed_shallow if stack.height <= _SHALLOW else weights.fixed_deep)
        + weights.fixed_over_lower * (below.higher >> card & 1)
        + weights.fixed_climb * count(below.cards & ~higher_ranks(card - 4))
    )


def detours_needed(search: Search, table: Table) -> int:
    """A lower bound: each card that lies over a lower one of its suit must be moved aside."""
    total = 0
    for slot in range(ROW_COUNT):
        row = table.rows[slot]
        stack = search.stacks[base_of(row)]
        total += stack.blocked + count(row & stack.blockers)
    return total


def estimate(search: Search, table: Table) -> int:
    return (
        search.weights.card_out * count(ALL_CARDS & ~table.home)
        + search.weights.blocker * detours_needed(search, table)
        + _disorder(search, table)
        + _cramp(search, table)
    )


def _disorder(search: Search, table: Table) -> int:
    """How badly the cards cover each other."""
    weights = search.weights
    wanted = needed(table)
    wanted_next = wanted << 4
    burden = over_lower = over_fixed = 0
    over_needed = -_heights(search, wanted & table.fixed)
    over_next = -_heights(search, wanted_next & table.fixed)
    for slot in range(ROW_COUNT):
        row = table.rows[slot]
        stack = search.stacks[base_of(row)]
        run = count(run_of(row))
        burden += stack.burden
        over_lower += count(row & stack.higher)
        over_fixed += run if stack.height else 0
        over_needed += (stack.height + run) * count(wanted & stack.cards)
        over_next += (stack.height + run) * count(wanted_next & stack.cards)
    return (
        burden
        + weights.loose_over_lower * over_lower
        + weights.loose_over_fixed * over_fixed
        + weights.over_needed * over_needed
        + weights.over_next * over_next
    )


def _heights(search: Search, cards: int) -> int:
    total = 0
    while cards:
        total += search.stacks[lowest(cards)].height
        cards &= cards - 1
    return total


def _cramp(search: Search, table: Table) -> int:
    """How little room there is to move."""
    weights = search.weights
    outer = bases = rows_in_use = 0
    for slot in range(ROW_COUNT):
        row = table.rows[slot]
        outer |= 1 << outer_card(row)
        bases |= 1 << base_of(row)
        rows_in_use += row != 0
    ranks = without_suits(outer)
    welcome = (ranks >> 4) * 0xF & table.fixed
    obstacles = _OUT_OF_REACH
    for slot in range(ROW_COUNT):
        row = table.rows[slot]
        missing = count(search.stacks[base_of(row)].wants & ~ranks) + count(run_of(row))
        obstacles = min(obstacles, _OUT_OF_REACH if base_of(row) == NO_CARD else missing)
    return (
        weights.row_in_use * rows_in_use
        + weights.no_empty_row * (rows_in_use == ROW_COUNT)
        + weights.cell_in_use * count(table.cells)
        + weights.obstacle * obstacles
        + weights.outer_rank * count(ranks)
        + weights.welcome * count(welcome)
        + weights.welcome_base * count(welcome & bases)
        + weights.welcome_outer * count(welcome & outer)
    )
