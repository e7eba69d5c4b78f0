"""A play is one decision of a player: a card, or a whole run, taken to another place."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.engine.cards import KING, Card
from bot.engine.errors import Illegal, Message
from bot.engine.position import HOME, Move, Place, Position
from bot.engine.rules import accepts, base_for, card_to_move, require_place, why_not
from bot.engine.runs import longest_movable, run_at, run_moves, spare_places
from bot.i18n import N_, Nn_

_Targets = dict[int, list[Place]]
"""For each rank, the places that are worth asking the rules about."""


class Play(NamedTuple):
    cards: tuple[Card, ...]
    """The cards that move, highest first."""
    source: Place
    target: Place
    onto: Card | None
    """The card that they cover, if the target is a row that has one."""

    def moves(self, position: Position) -> tuple[Move, ...]:
        """The single-card steps that make this play in the position that offered it."""
        if len(self.cards) == 1:
            return (Move(self.cards[0], self.source, self.target),)
        return run_moves(position, self.source, self.target, len(self.cards))

    def __str__(self) -> str:
        """The written form. Only a run into an empty row needs its card named."""
        if len(self.cards) > 1 and self.onto is None:
            return f"{self.cards[0]} {self.target}"
        return f"{self.source} {self.target}"


def write_plays(plays: Iterable[Play]) -> str:
    return ", ".join(map(str, plays))


def play_of(position: Position, move: Move) -> Play:
    """A legal single-card move, as a play."""
    return _play(position, (move.card,), move.source, move.target)


def play_to(position: Position, source: Place | Card, target: Place) -> Play:
    """The play from a place, or from a named card outward, to a target."""
    place, runs = _lift(position, source)
    require_place(position, target)
    if place == target:
        raise Illegal(
            N_("{card} is in row {number} already.")
            if place.kind == "row"
            else N_("{card} is in cell {number} already."),
            card=runs[0][0],
            number=place.slot + 1,
        )
    if target.kind != "row" and len(runs[0]) > 1:
        raise _covered(position, runs[0][0])
    if target.kind != "row" or not (
        position.outer(target) or position.variant.only_kings_fill_rows
    ):
        runs = runs[:1]  # only a row that asks for one rank can say how long a run is meant
    cards = next((run for run in runs if accepts(position, target, run[0])), None)
    if cards is None:
        raise why_not(position, target, runs[0][0])
    if len(cards) > longest_movable(position, target):
        raise _too_long(position, cards, target)
    return _play(position, cards, place, target)


def plays_from(position: Position, source: Place | Card) -> list[Play]:
    """Every destination of a source. All empty rows count as one, and so do all free cells."""
    return list(_plays_among(position, source, _distinct_targets(position)))


def all_plays(position: Position) -> list[Play]:
    """Every play on the table, those that go home first."""
    targets = _distinct_targets(position)
    sources = (place for place in position.places if position.outer(place))
    plays = (play for source in sources for play in _plays_among(position, source, targets))
    return sorted(plays, key=lambda play: (play.target != HOME, play.onto is None))


def why_stuck(position: Position, source: Place | Card) -> Illegal:
    """Why a source has no destination."""
    _, runs = _lift(position, source)
    card = runs[0][0]
    base = base_for(position.variant, card)
    if len(runs[0]) > 1:
        message = (
            N_("The run from {card} cannot move: it needs {base}, and room to go card by card.")
            if base
            else N_(
                "The run from {card} cannot move: it needs an empty row, and room to go card by "
                "card."
            )
        )
    elif position.cells:
        message = (
            N_(
                "{card} has nowhere to go: it needs {base} or a free cell, and its foundation "
                "needs {needed}."
            )
            if base
            else N_(
                "{card} has nowhere to go: it needs an empty row or a free cell, and its "
                "foundation needs {needed}."
            )
        )
    else:
        message = (
            N_("{card} has nowhere to go: it needs {base}, and its foundation needs {needed}.")
            if base
            else N_(
                "{card} has nowhere to go: it needs an empty row, and its foundation needs "
                "{needed}."
            )
        )
    return Illegal(message, card=card, base=base, needed=position.needed(card.suit))


def _lift(position: Position, source: Place | Card) -> tuple[Place, list[tuple[Card, ...]]]:
    """The place that a source stands for, and the runs that it may mean, shortest first."""
    if isinstance(source, Place):
        card_to_move(position, source)
        run = run_at(position, source)
        return source, [run[start:] for start in reversed(range(len(run)))]
    place = position.place_of(source)
    if place == HOME:
        raise Illegal(N_("{card} is home, and a card never comes back."), card=source)
    run = run_at(position, place)
    if source not in run:
        raise _covered(position, source)
    return place, [run[run.index(source) :]]


def _covered(position: Position, card: Card) -> Illegal:
    row = position.place_of(card)
    return Illegal(
        N_("{card} is covered: only {outer}, the outer card of row {row}, moves."),
        card=card,
        outer=position.outer(row),
        row=row.slot + 1,
    )


def _too_long(position: Position, run: tuple[Card, ...], target: Place) -> Illegal:
    spares = len(spare_places(position, target))
    message: Message
    if position.cells and spares:
        message = Nn_(
            "Cards move one at a time, and the run from {card} has {length}: with {count} free "
            "cell, only {most} can be moved.",
            "Cards move one at a time, and the run from {card} has {length}: with {count} free "
            "cells, only {most} can be moved.",
        )
    elif position.cells:
        message = N_(
            "Cards move one at a time, and the run from {card} has {length}: with no free cell, "
            "only 1 can be moved."
        )
    elif spares:
        message = Nn_(
            "Cards move one at a time, and the run from {card} has {length}: with {count} spare "
            "empty row, only {most} can be moved.",
            "Cards move one at a time, and the run from {card} has {length}: with {count} spare "
            "empty rows, only {most} can be moved.",
        )
    elif position.variant.only_kings_fill_rows:
        message = N_(
            "Cards move one at a time, and the run from {card} has {length}: only a king can wait "
            "in an empty row, so only 1 can be moved."
        )
    else:
        message = N_(
            "Cards move one at a time, and the run from {card} has {length}: with no spare empty "
            "row, only 1 can be moved."
        )
    most = longest_movable(position, target)
    return Illegal(message, card=run[0], length=len(run), count=spares, most=most)


def _plays_among(position: Position, source: Place | Card, targets: _Targets) -> Iterator[Play]:
    place, runs = _lift(position, source)
    if len(runs) > 1:  # late in a game, most runs are too long to go anywhere
        runs = runs[: longest_movable(position, HOME)]
    for cards in runs:
        for target in targets[cards[0].rank]:
            if accepts(position, target, cards[0]) and (
                _carries(position, cards, place, target)
                if len(cards) > 1
                else not place.kind == target.kind == "cell"
            ):
                yield _play(position, cards, place, target)


def _distinct_targets(position: Position) -> _Targets:
    targets: _Targets = {rank: [HOME] for rank in range(KING + 1)}
    empty_kinds: set[str] = set()
    for place in position.places:
        if base := position.outer(place):
            targets[base.rank - 1].append(place)
        elif place.kind not in empty_kinds:
            empty_kinds.add(place.kind)
            for places in targets.values():
                places.append(place)
    return targets


def _carries(position: Position, run: tuple[Card, ...], source: Place, target: Place) -> bool:
    """Whether a run can reach the target, and to some purpose: not a whole row to an empty one."""
    return (
        target.kind == "row"
        and len(run) <= longest_movable(position, target)
        and (position.outer(target) is not None or run != position.cards_at(source))
    )


def _play(position: Position, cards: tuple[Card, ...], source: Place, target: Place) -> Play:
    return Play(cards, source, target, position.outer(target) if target.kind == "row" else None)
