"""The run shortcut: a descending run, moved in the fewest legal single-card steps."""

from collections.abc import Iterator
from functools import cache
from math import inf

from bot.engine.cards import Card
from bot.engine.position import CELLS, ROWS, Move, Place, Position
from bot.engine.rules import builds_on


def run_at(position: Position, source: Place) -> tuple[Card, ...]:
    """The descending run at the outer end of a row, highest card first."""
    cards = position.cards_at(source)
    start = len(cards) - 1
    while start > 0 and builds_on(position.variant, cards[start], cards[start - 1]):
        start -= 1
    return cards[start:]


def spare_places(position: Position, target: Place) -> tuple[Place, ...]:
    """Where the cards of a run can wait on their way to the target."""
    if position.cells:
        places = CELLS
    elif position.variant.only_kings_fill_rows:
        places = ()  # a king heads its run, so it is never the card that waits
    else:
        places = ROWS
    return tuple(place for place in places if place != target and not position.cards_at(place))


def longest_movable(position: Position, target: Place) -> int:
    spares = len(spare_places(position, target))
    return spares + 1 if position.cells else 1 << spares


def run_moves(position: Position, source: Place, target: Place, length: int) -> tuple[Move, ...]:
    """The steps that carry the outer `length` cards, at most `longest_movable`, to the target."""
    row = position.cards_at(source)
    run, spares = row[-length:], spare_places(position, target)
    if not position.cells:
        borrows, frees = not position.cards_at(target), length == len(row)
        return tuple(_carry(run, source, target, spares, borrows, frees))
    waiting = list(zip(run[:0:-1], spares, strict=False))
    return (
        *(Move(card, source, cell) for card, cell in waiting),
        Move(run[0], source, target),
        *(Move(card, cell, target) for card, cell in reversed(waiting)),
    )


def _carry(
    run: tuple[Card, ...],
    source: Place,
    target: Place,
    spares: tuple[Place, ...],
    borrows: bool,
    frees: bool,
) -> Iterator[Move]:
    """Set the outer part of the run aside in one spare row, move the rest, and bring it back.

    An empty target can be borrowed on the way out, and a source that the run frees on the way back.
    """
    if len(run) == 1:
        yield Move(run[0], source, target)
        return
    _, aside = _cheapest(len(run), len(spares), borrows, frees)
    rest, part = run[:-aside], run[-aside:]
    spare, others = spares[0], spares[1:]
    yield from _carry(part, source, spare, others + (target,) * borrows, True, False)
    yield from _carry(rest, source, target, others, borrows, frees)
    yield from _carry(part, spare, target, others + (source,) * frees, False, True)


@cache
def _cheapest(length: int, spares: int, borrows: bool, frees: bool) -> tuple[float, int]:
    """The fewest steps in which `_carry` moves a run, and how many cards it sets aside first."""
    if length == 1:
        return 1, 0
    if spares == 0:
        return inf, 0
    return min(
        (
            _cheapest(aside, spares - 1 + borrows, True, False)[0]
            + _cheapest(length - aside, spares - 1, borrows, frees)[0]
            + _cheapest(aside, spares - 1 + frees, False, True)[0],
            aside,
        )
        for aside in range(1, length)
    )
