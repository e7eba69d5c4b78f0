"""A player's statistics, ready to be drawn or written out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, Self

from bot.engine.errors import Message
from bot.engine.variants import Variant
from bot.model.games import Origin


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
class Streak:
    current: int = 0
    best: int = 0


@dataclass(frozen=True, slots=True)
class DailyCalendar:
    """A player's dailies in one server."""

    today: date
    cards_home: Mapping[date, int]
    """The best count on each day played in the last five weeks; 52 is a win."""
    streak: Streak


@dataclass(frozen=True, slots=True)
class PuzzleStats:
    """A player's puzzle rating and record."""

    rating: int
    ratings: tuple[int, ...]
    """The rating after each rated attempt, oldest first: from 1 to 200 values."""
    attempted: int
    solved: int
    best_run: int
    """The most puzzles solved in a row."""


class HeadToHead(NamedTuple):
    """In how many races one player came ahead of another, behind them, and level."""

    ahead: int
    behind: int
    level: int


@dataclass(frozen=True, slots=True)
class RaceStats:
    """A player's record in races."""

    run: int
    won: int
    asker: HeadToHead | None
    """The record against them of another player, who has asked."""


class StatisticsLine(NamedTuple):
    """A feature's own line: a message, and the quantities that fill its placeholders."""

    message: Message
    """One with two forms chooses by the figure `count`."""
    figures: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Statistics:
    name: str
    total: Tally
    by_variant: Mapping[Variant, Tally]
    """Only those that were played."""
    by_difficulty: Mapping[Origin, Tally]
    """By how the deal was chosen; only the ways that were played."""
    planned: Tally
    """Plan-ahead games, which no other figure here includes."""
    best_planned: int
    """The most cards that a plan brought home."""
    streak: Streak
    best_against_par: int | None
    """Moves over par in the best win; under par is negative."""
    cards_home: tuple[int, ...]
    """How many games ended with 0, 1, … 52 cards home."""
    unwinnable: int
    """Games on deals that could never be won. They are no loss, and `total` leaves them out."""
    calendar: DailyCalendar | None = None
    """None outside a server."""
    puzzles: PuzzleStats | None = None
    """None until the first rated attempt."""
    races: RaceStats | None = None
    lines: tuple[StatisticsLine, ...] = ()
    """What features add to the end of the text. The picture does not show these."""

    def with_line(self, message: Message, /, **figures: int) -> Self:
        """Return the statistics with one more line, marked by `N_` or `Nn_`."""
        return replace(self, lines=(*self.lines, StatisticsLine(message, figures)))


def streak_of(days_won: Iterable[int]) -> Streak:
    """Return the run that ends on the last of these ascending day numbers, and the longest run."""
    run, best, previous = 0, 0, None
    for day in days_won:
        run = run + 1 if previous == day - 1 else 1
        best, previous = max(best, run), day
    return Streak(run, best)
