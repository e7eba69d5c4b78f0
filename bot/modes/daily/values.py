"""A server's daily deals and their rankings. Times are seconds since 1970."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.engine.position import Position
from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.model.findings import Difficulty
from bot.model.games import Result
from bot.modes.daily.post_faults import PostFault
from bot.store.servers import USUAL_HOUR, USUAL_TIMEZONE

LATE_SECONDS = 6 * 3600
"""How long after its day a game that was begun in time can still be finished."""


@dataclass(frozen=True, slots=True)
class Server:
    """A server's settings for its daily."""

    id: int
    timezone: str = USUAL_TIMEZONE
    variant: Variant = DEFAULT_VARIANT
    channel_id: int | None = None
    hour: int = USUAL_HOUR
    post: bool = False
    fault: PostFault | None = None
    """Why the posts stopped, until an admin has been told."""
    level: Difficulty | None = None
    """The level of every daily. None follows the weekday."""


@dataclass(frozen=True, slots=True)
class Day:
    """One day in a server's own time zone."""

    number: int
    """Consecutive days have consecutive numbers, even where a new time zone skips a date."""
    date: date
    timezone: str
    closes_at: int

    def streak_days(self, now: int) -> range:
        """Return the days on which a streak that stands on this one can have had its last win."""
        first = self.number - 1 if now < self.closes_at else self.number
        return range(first, self.number + 1)


@dataclass(frozen=True, slots=True)
class Daily:
    """The deal of one server on one day."""

    server_id: int
    day: Day
    deal: int
    layout: Position
    par: int
    level: Difficulty


@dataclass(frozen=True, slots=True)
class Share:
    """A player's result in a daily, with nothing that would spoil it for others."""

    player_name: str
    daily: Daily
    result: Result
    alone: Result
    """What was reached before any help."""
    ranked: bool
    progress: tuple[int, ...]
    """The cards home after each move on the way to `result`."""
    take_backs: Mapping[int, int]
    """How often the player went back, by the number of moves that they had made."""
    streak: int


@dataclass(frozen=True, slots=True)
class Attempt:
    """One player's game on a daily."""

    daily: Daily
    ranked: bool
    server_name: str | None = None
    struck: bool = False
    """Whether an admin has taken its result off the leaderboards."""
    alone: Result | None = None
    """What was reached before any help. Filled in for showing, once the player has had some."""
    share: Share | None = None
    """Filled in when the game is over, or its result has just improved."""
    unfinished: int | None = None
    """The id of the player's game of the day before, while it can still be finished."""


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

    For one day these are a result's cards home, whether it was unassisted, and its moves. For a
    longer period they are the unassisted cards, the unassisted wins, and their moves over par.
    """

    achieved: int
    unassisted: int
    moves: int

    def minus(self, other: "Score") -> "Score":
        return Score(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))


class Entry(NamedTuple):
    """A player's result on one day's leaderboard."""

    score: Score
    alone: Result
    """What they reached before any help."""
    helped: Result | None = None
    """What they went on to reach with help. It is shown, and not ranked."""


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    player_id: int
    name: str
    score: Score
    streak: int
    helped: Result | None
    days: int
    """How many days the score adds up."""
    private: bool
    """Whether others are to be shown nothing but the place."""
    alone: Result | None = None
    """As in `Entry`. A longer period has none."""


@dataclass(frozen=True, slots=True)
class Leaderboard:
    period: Period
    day: Day
    """The day shown, or a day of the longer period."""
    days_ago: int
    par: int | None
    page: int
    pages: int
    standings: tuple[Standing, ...]
    own: Standing | None
    own_struck: bool
    server_streak: int


@dataclass(frozen=True, slots=True)
class StrikeList:
    """A page of one day's results, for an admin: those that are ranked, or those struck."""

    day: Day
    struck: bool
    page: int
    pages: int
    standings: dict[int, Standing]
    """By the id of the game, which unlike a player's id does not say whose it is."""
    others: int
    """How many results the day's other list has."""
    earlier: int | None
    """The number of the day that was dealt before this one."""
    later: int | None


class Leaders(NamedTuple):
    """The head of a ranking."""

    listed: tuple[Standing, ...] = ()
    more: int = 0
    """How many more belong with them."""


@dataclass(frozen=True, slots=True)
class MorningPost:
    """What a day's post says, as things stand."""

    channel_id: int
    day: Day
    layout: Position
    level: Difficulty
    players: Leaders
    """Who has played this day's deal. Those who play in private are only counted."""
    yesterday: Daily | None
    podium: tuple[Standing, ...]
    unnamed: int
    """How many more share the last place on the podium."""
    champions: Leaders
    """Who won the week before. Empty except on a Monday."""
    server_streak: int


@dataclass(frozen=True, slots=True)
class Reminder:
    """Word to a player that a daily which they have not played is about to close."""

    server_id: int
    server_name: str | None
    channel_id: int | None
    """Where the server's post is, if it has one."""
    day: Day
    streak: int
    dm_channel_id: int | None
    last: bool
    """Whether no more will follow unless the player answers."""


class DailyKind(StrEnum):
    """The daily's kinds of message in the outbox. The values are stored."""

    SHARE = "share"
    """A result, by the id of its game."""
    NEXT_POST = "next post"
    """A server's post, before it is sent."""
    POST = "post"
    """A server's post. The part is its day."""
    REMINDER = "reminder"
    """A player's next reminder. The part is the server."""
    LEADERBOARD = "leaderboard"
    """A leaderboard that a channel was shown, by the id of its message."""
