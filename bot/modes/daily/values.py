"""A server's days, and each player's part in them. Times are seconds since 1970."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from bot.engine.position import Position
from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.i18n import ENGLISH
from bot.model.findings import Difficulty
from bot.model.games import Result
from bot.model.puzzles import Puzzle
from bot.modes.daily.outcomes import NO_OUTCOMES, Outcome, Outcomes
from bot.modes.daily.post_faults import PostFault
from bot.store.servers import USUAL_HOUR, USUAL_TIMEZONE

LATE_SECONDS = 6 * 3600


def day_points(outcomes: Outcomes, alone: Result | None) -> int:
    """Return a day's score, from its puzzles and what was reached on its deal before any help."""
    return outcomes.points + (alone.cards_home if alone else 0)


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
    champion_role_id: int | None = None
    ping_role_id: int | None = None
    stay_in_channel: bool = False
    """Whether every answer outside the game's channel is private."""
    thread: bool = False
    """Whether shared results go into a thread under the day's post."""
    language: str | None = None
    setup_language: str = ENGLISH.code
    """That of whoever named the first channel, or turned the post on."""

    @property
    def role_ids(self) -> list[int]:
        return [each for each in (self.champion_role_id, self.ping_role_id) if each]


@dataclass(frozen=True, slots=True)
class Day:
    """One day in a server's own time zone."""

    number: int
    """Consecutive days have consecutive numbers, even where a new time zone skips a date."""
    date: date
    timezone: str
    closes_at: int

    @property
    def late_until(self) -> int:
        """Until when what was begun in time can still be finished, for the streak."""
        return self.closes_at + LATE_SECONDS

    def streak_days(self, now: int) -> range:
        """Return the days on which a streak that stands on this one can last have been kept."""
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
    ranks_puzzles: bool = True
    """False if it was dealt before days had puzzles, when its first players could score none."""

    @property
    def puzzle_day(self) -> "PuzzleDay":
        return PuzzleDay(self.day.date, self.layout.variant)


class Part(StrEnum):
    """The two parts of a day. Commands and buttons hold these values."""

    PUZZLES = "puzzles"
    DEAL = "deal"


class PuzzleDay(NamedTuple):
    """What a set of puzzles belongs to, in every server."""

    date: date
    variant: Variant


class Leftover(NamedTuple):
    """A part of the day before, which a player can still finish."""

    part: Part
    date: date


@dataclass(frozen=True, slots=True)
class Visit:
    """A player's part in one day of one server, from when they open either part of it."""

    id: int
    player_id: int
    daily: Daily
    in_time: bool
    """Whether it was opened on its day. Any other is only to catch up."""
    ranked: bool
    game_id: int | None = None
    """Of their game on the deal, if they began one on the day."""
    catch_up_id: int | None = None
    outcomes: Outcomes = NO_OUTCOMES
    """As they stood when the day last counted."""
    server_name: str | None = None
    struck: bool = False
    """Whether an admin has taken its result off the leaderboards."""
    excluded: bool = False
    """Whether a moderator has taken the player out of all the server's rankings."""

    def counts(self, now: int) -> bool:
        """Whether what is played now can keep the streak."""
        return self.in_time and now < self.daily.day.late_until


@dataclass(frozen=True, slots=True)
class DealPlayed:
    """How a game on a day's deal went."""

    result: Result
    alone: Result
    """What was reached before any help."""
    progress: tuple[int, ...]
    """The cards home after each move on the way to `result`."""
    take_backs: Mapping[int, int]
    """How often the player went back, by the number of moves that they had made."""


@dataclass(frozen=True, slots=True)
class Share:
    """A player's result for a day, with nothing that would spoil it for others."""

    id: int
    """Of the visit or, outside a server, of the game on the first puzzle."""
    player_name: str
    of: PuzzleDay
    outcomes: Outcomes
    streak: int
    day: Day | None = None
    """None outside a server."""
    deal: DealPlayed | None = None
    off_the_board: bool = False
    """Whether its server's leaderboard has another result, or none."""
    ranked_points: int | None = None
    """The points of the result that the leaderboard has."""

    @property
    def points(self) -> int:
        return day_points(self.outcomes, self.deal.alone if self.deal else None)


@dataclass(frozen=True, slots=True)
class DealAttempt:
    """One player's game on a day's deal."""

    visit: Visit
    alone: Result | None = None
    """What was reached before any help. Filled in for showing, once the player has had some."""
    share: Share | None = None
    """Filled in when the game is over, or its result has just improved."""
    leftover: Leftover | None = None
    """Filled in when the deal is opened."""

    @property
    def daily(self) -> Daily:
        return self.visit.daily


@dataclass(frozen=True, slots=True)
class PuzzleAttempt:
    """One player's game on one of a day's puzzles."""

    of: PuzzleDay
    number: int
    """Counted from 0."""
    puzzle: Puzzle
    due_at: int
    """Until when it keeps a streak outside a server. 0 for a day that had passed."""
    outcomes: Outcomes = NO_OUTCOMES
    """Of all that day's puzzles."""
    share: Share | None = None
    """Filled in when the game is over, unless it is only to catch up."""
    visit: Visit | None = None
    """To that day in the server where the player is."""
    uncounted: bool = False
    """Whether they belong to a server and have opened that day in none. Filled in with `share`."""
    leftover: Leftover | None = None
    """Filled in when the puzzles are opened."""

    @property
    def outcome(self) -> Outcome | None:
        return self.outcomes.each[self.number] if self.number < len(self.outcomes) else None

    @property
    def settled(self) -> bool:
        """Whether its outcome is final, as any is but a miss."""
        return self.outcome not in (None, Outcome.MISSED)

    @property
    def following(self) -> int | None:
        """The number of the next puzzle or, after the last, of one that can still score."""
        if not self.outcomes.finished:
            return len(self.outcomes)
        missed = (at for at, each in enumerate(self.outcomes.each) if each is Outcome.MISSED)
        return next((at for at in missed if at != self.number), None)


class DayState(StrEnum):
    """How a day stands in a player's calendar."""

    KEPT = auto()
    """It kept the streak."""
    PLAYED = auto()
    CAUGHT_UP = auto()


class DailyKind(StrEnum):
    """The daily's kinds of message in the outbox. The values are stored."""

    SHARE = "share"
    """A result, by the id of its `Share`."""
    NEXT_POST = "next post"
    """A server's post, before it is sent."""
    POST = "post"
    """A server's post. The part is its day."""
    REMINDER = "reminder"
    """A player's next reminder. The part is the server."""
    NEW_SHARE = "new share"
    """A result that has yet to be posted in the game's channel. The part is a game of that day."""
    RECAP = "recap"
    """A server's recap of a week. The part is the number of the week's last day."""
    ROLES = "roles"
    """The roles that are to be given or taken in a server."""
    LEADERBOARD = "leaderboard"
    """A leaderboard that a channel was shown, by the id of its message."""
