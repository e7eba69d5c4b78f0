"""What a front end is given to show: the table, and what has just happened on it."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.game import Turn
from bot.engine.plays import Play
from bot.engine.position import Move, Place, Position
from bot.model.dailies import Daily
from bot.model.findings import TurningPoint
from bot.model.games import Ending, GameRecord, Result, Study
from bot.model.players import Posted


class Seen(NamedTuple):
    """The table that a player was looking at when they acted."""

    game_id: int
    revision: int


@dataclass(frozen=True, slots=True)
class Dealt:
    abandoned_table: Posted | None = None
    """The table of an unfinished game that this one replaced."""


@dataclass(frozen=True, slots=True)
class Played:
    plays: tuple[Play, ...]
    automatic: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Undone:
    turn: Turn


@dataclass(frozen=True, slots=True)
class Redone:
    turn: Turn


@dataclass(frozen=True, slots=True)
class Rewound:
    abandoned_table: Posted | None = None


@dataclass(frozen=True, slots=True)
class OutOfDate:
    """The player acted on a table that had moved on, and nothing was played."""


@dataclass(frozen=True, slots=True)
class Selected:
    source: Place
    plays: tuple[Play, ...]


@dataclass(frozen=True, slots=True)
class Hinted:
    move: Move
    purpose: str


@dataclass(frozen=True, slots=True)
class NoWin:
    """The answer to a hint when the position is proven lost."""

    point: TurningPoint
    study: Study | None


@dataclass(frozen=True, slots=True)
class Undecided:
    """The answer to a hint when the solver ran out of time."""


@dataclass(frozen=True, slots=True)
class PlanRan:
    plays: int
    stopped_by: str | None


News = (
    Dealt
    | Played
    | Undone
    | Redone
    | Rewound
    | OutOfDate
    | Selected
    | Hinted
    | NoWin
    | Undecided
    | PlanRan
    | None
)


class Rival(NamedTuple):
    name: str
    result: Result
    finished: bool


@dataclass(frozen=True, slots=True)
class Summary:
    """What there is to say once a game has ended."""

    best_on_deal: int
    study: Study | None
    rivals: tuple[Rival, ...]


@dataclass(frozen=True, slots=True)
class Share:
    """A daily result without spoilers, and the public message that shows it."""

    player_name: str
    daily: Daily
    result: Result
    ranked: bool
    foundations: tuple[int, ...]
    streak: int
    posted: Posted | None


@dataclass(frozen=True, slots=True)
class Table:
    record: GameRecord
    now: int
    news: News = None
    ending: Ending | None = None
    summary: Summary | None = None
    share: Share | None = None
    """For a daily that has ended or has just been improved."""
    improved: bool = False
    unfinished_daily: int | None = None
    """Beside today's daily, yesterday's game while it can still be finished."""

    @property
    def position(self) -> Position:
        return self.record.game.position

    @property
    def seen(self) -> Seen:
        return Seen(self.record.id, self.record.revision)

    @property
    def is_a_look(self) -> bool:
        """Whether it left the game as it was, so that an earlier table's buttons still play."""
        return self.news is None or isinstance(self.news, Hinted | NoWin | Undecided)
