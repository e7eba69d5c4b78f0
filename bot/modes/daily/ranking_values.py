"""What the daily's rankings hold, and what a moderator sees beside them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.model.games import Result
from bot.modes.daily.outcomes import NO_OUTCOMES, Outcomes
from bot.modes.daily.values import day_points

BEST_DAYS = 5
"""How many of a player's days a week counts."""


class Period(StrEnum):
    """What a leaderboard covers. Commands, buttons and stored messages hold these values."""

    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all time"
    LAST_WEEK = "last week"
    LAST_MONTH = "last month"

    @property
    def one_day(self) -> bool:
        return self in (Period.TODAY, Period.YESTERDAY)


class Score(NamedTuple):
    """What a ranking orders by: most `achieved`, then most `unassisted`, then fewest `moves`.

    For one day these are its points, 1, and the moves on its deal. For a longer period they are the
    points, the deals won without help, and their moves over par.
    """

    achieved: int
    unassisted: int
    moves: int

    def minus(self, other: "Score") -> "Score":
        return Score(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))


class Entry(NamedTuple):
    """A player's result on one day's leaderboard."""

    score: Score
    outcomes: Outcomes = NO_OUTCOMES
    alone: Result | None = None
    """What they reached on the deal before any help, if they have played it."""
    helped: Result | None = None
    """What they went on to reach with help. It is shown, and not ranked."""

    @property
    def points(self) -> int:
        return day_points(self.outcomes, self.alone)


@dataclass(frozen=True, slots=True)
class Standing:
    """A player's place in one ranking."""

    place: int
    player_id: int
    name: str
    score: Score
    streak: int
    helped: Result | None
    days: int
    """How many days were played."""
    private: bool
    """Whether others are to be shown nothing but the place."""
    alone: Result | None = None
    outcomes: Outcomes = NO_OUTCOMES
    """These two are as in `Entry`. A longer period has neither."""

    @property
    def points(self) -> int:
        one_day = self.alone or self.outcomes
        return day_points(self.outcomes, self.alone) if one_day else self.score.achieved


class Evidence(NamedTuple):
    """What helps a moderator to judge a day's result. Each is None where it is not known."""

    puzzle_seconds: int | None
    deal_seconds: int | None
    """From the game's start to its best result without help."""
    longest_list: int | None
    """The most moves that were typed or pasted in one go."""


class ExcludedMember(NamedTuple):
    id: int
    """Of the exclusion, which unlike a player's id does not say whose it is."""
    name: str | None
    """None if they play in private."""


class Leaders(NamedTuple):
    """The head of a ranking."""

    listed: tuple[Standing, ...] = ()
    more: int = 0
    """How many more belong with them."""
