"""A player's statistics, ready to be drawn or written out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from bot.engine.variants import Variant
from bot.model.findings import Difficulty
from bot.model.games import Origin
from bot.model.levels import LADDER, Progress


@dataclass(frozen=True, slots=True)
class Tally:
    games: int = 0
    wins: int = 0
    unassisted: int = 0
    clean: int = 0
    """Unassisted wins with no undo or retry."""

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0


@dataclass(frozen=True, slots=True)
class Apart:
    """A player's record in a mode that is counted apart."""

    tally: Tally
    most_home: int


@dataclass(frozen=True, slots=True)
class Streak:
    current: int = 0
    best: int = 0


class Section(ABC):
    """A way of playing's own part of the statistics. A `Panel` is one that is also drawn."""

    @abstractmethod
    def lines(self) -> list[str]:
        """Return it as text."""

    def for_channel(self) -> Self:
        """Return it without whatever is only for the player who asked."""
        return self


S = TypeVar("S", bound=Section)


@dataclass(frozen=True, slots=True)
class Statistics:
    name: str
    total: Tally
    by_variant: Mapping[Variant, Tally]
    """Only those that were played."""
    by_difficulty: Mapping[Origin, Tally]
    """By how the deal was chosen; only the ways that were played."""
    apart: Mapping[str, Apart]
    """By name, the modes that were played and that no other figure here includes."""
    streak: Streak
    best_against_par: int | None
    """Moves over par in the best win; under par is negative."""
    cards_home: tuple[int, ...]
    """How many games ended with 0, 1, … 52 cards home."""
    unwinnable: int
    """Games on deals that could never be won. They are no loss, and `total` leaves them out."""
    sections: tuple[Section, ...] = ()
    fewest_moves: int | None = None
    """In a win."""
    level: Difficulty | None = None
    """What a plain new game is dealt at, once one has been."""
    progress: Progress | None = None

    @property
    def highest_level_won(self) -> Origin | None:
        won = (Origin(level) for level in reversed(LADDER))
        return next((each for each in won if self.by_difficulty.get(each, Tally()).wins), None)

    def section(self, kind: type[S]) -> S | None:
        return next((each for each in self.sections if isinstance(each, kind)), None)

    def for_channel(self) -> Self:
        return replace(self, sections=tuple(each.for_channel() for each in self.sections))


def streak_of(days_won: Iterable[int]) -> Streak:
    """Return the run that ends on the last of these ascending day numbers, and the longest run."""
    run, best, previous = 0, 0, None
    for day in days_won:
        run = run + 1 if previous == day - 1 else 1
        best, previous = max(best, run), day
    return Streak(run, best)
