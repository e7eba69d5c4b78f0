"""Works out what a wrong move in a lesson did."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.cards import Card
from bot.engine.goals import cards_wanted, distinct_moves, shortest_way
from bot.engine.position import HOME, Move, Position
from bot.modes.learn.lesson import Lesson


class Harm(Enum):
    """What a move did to a card that the goal needs, or left undone."""

    NOT_SENT_HOME = auto()
    """It was the card that moved, and it could have gone home."""
    COVERED = auto()
    BURIED = auto()
    PASSED_OVER = auto()
    """It is free to go home, and another card moved."""
    STILL_UNDER = auto()
    COVER_STILL_STUCK = auto()
    """The outer card of its row has nowhere to go, as before."""
    COVER_NOW_STUCK = auto()


@dataclass(frozen=True, slots=True)
class Consequence:
    """How a move put a lesson's goal out of reach."""

    moved: Card
    harm: Harm
    needed: Card
    """The card that was harmed."""
    cover: tuple[Card, ...]
    """What lies on that card now, the outer card last."""


def consequence(lesson: Lesson, played: tuple[Move, ...]) -> Consequence | None:
    """Return what the last move of an attempt did, or None if the goal is still in reach.

    An attempt ends at its first wrong move, so it is never longer than the goal allows.
    """
    after, left = lesson.start.after(*played), lesson.goal.moves - len(played)
    if shortest_way(after, lesson.goal, left) is not None:
        return None
    before, move = lesson.start.after(*played[:-1]), played[-1]
    harm, needed = _harm(before, move, cards_wanted(before, lesson.goal))
    cover = _covering(after, needed)
    return Consequence(move.card, harm, needed, cover)


def _harm(before: Position, move: Move, wanted: list[Card]) -> tuple[Harm, Card]:
    """Return the plainest harm that the move did, and to which of the wanted cards."""
    if move.card == wanted[0] and move.target != HOME:
        return Harm.NOT_SENT_HOME, move.card
    pile = () if move.target == HOME else before.cards_at(move.target)
    if buried := next((each for each in wanted if each in pile), None):
        return Harm.COVERED if buried == pile[-1] else Harm.BURIED, buried
    after = before.after(move)
    needed = next(each for each in wanted if after.place_of(each) != HOME)
    place, cover = after.place_of(needed), _covering(after, needed)
    if not cover:
        return Harm.PASSED_OVER, needed
    if any(distinct_moves(after, [place])):
        return Harm.STILL_UNDER, needed
    if before.outer(place) == cover[-1] and not any(distinct_moves(before, [place])):
        return Harm.COVER_STILL_STUCK, needed
    return Harm.COVER_NOW_STUCK, needed


def _covering(position: Position, card: Card) -> tuple[Card, ...]:
    pile = position.cards_at(position.place_of(card))
    return pile[pile.index(card) + 1 :]
