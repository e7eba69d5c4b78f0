"""The values of puzzles and lessons as they are played."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.model.puzzles import Puzzle
from bot.modes.learn.consequences import Consequence
from bot.modes.learn.lesson import Lesson


class Rating(NamedTuple):
    """How strong a player, or how hard a puzzle, is thought to be, and how unsure that is."""

    value: float
    deviation: float


@dataclass(frozen=True, slots=True)
class FirstAttempt:
    """How a player's first attempt at a puzzle went. No other attempt is rated."""

    solved: bool
    rating: int
    change: int


@dataclass(frozen=True, slots=True)
class PuzzleDetails:
    puzzle: Puzzle
    first_attempt: FirstAttempt | None
    """None while it is still going on."""
    set_aside: int | None = None
    """Once the puzzle is over, the id of the player's own game if that is still being played."""


@dataclass(frozen=True, slots=True)
class LessonDetails:
    lesson: Lesson
    number: int | None
    """None for a lesson that is no part of the course."""
    total: int
    following: Lesson | None
    consequence: Consequence | None
    """What the last move did, if it put the goal out of reach."""
    set_aside: int | None = None
    """As in `PuzzleDetails`."""


@dataclass(frozen=True, slots=True)
class Challenge:
    """A puzzle that a channel has been dared to solve."""

    id: int
    puzzle: Puzzle
    challenger: str | None
    """None if they may not be named."""
    solvers: tuple[str, ...]
    """The first few who solved it, in order."""
    unnamed: int
    """How many more solved it, those who play in private included."""


class LearnKind(StrEnum):
    """A challenge's kind of message in the outbox, by its id. The value is stored."""

    CHALLENGE = "challenge"
