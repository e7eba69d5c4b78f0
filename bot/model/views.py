"""What a front end is given to show a game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple

from typing_extensions import TypeVar

from bot.engine.choices import Choice
from bot.engine.position import Position
from bot.model.analysis import DealAnalysis
from bot.model.events import Event
from bot.model.games import GameRecord, GameVersion, Result
from bot.model.levels import Progress
from bot.model.players import Seat

Details = TypeVar("Details", covariant=True, default=object)
"""What a mode adds to a view. To shared code it is only an `object`."""
Shown = TypeVar("Shown", default=object)
"""The details that a wording or a layout reads. It is invariant, so that a mode must give those."""


class Action(Enum):
    """Something that a game's mode allows or refuses."""

    MOVE = auto()
    MOVE_RUN = auto()
    """Moving several cards in one go."""
    SHORTCUT = auto()
    """Sending several cards home in one go, or finishing."""
    UNDO = auto()
    """Also redo, and going back several moves."""
    RETRY = auto()
    RESIGN = auto()
    HINT = auto()
    LOOK_BACK = auto()
    """A review, a replay or an export."""
    COPY_DEAL = auto()
    """Starting another game, for anyone, on the same deal."""


class Rival(NamedTuple):
    """Another player's result on the same deal."""

    name: str | None
    """None if they have no name that may be shown here."""
    result: Result
    finished: bool


@dataclass(frozen=True, slots=True)
class Summary:
    """What there is to say about a game that is over."""

    best_on_deal: int
    analysis: DealAnalysis | None
    rivals: tuple[Rival, ...] = ()
    first_win: bool = False
    personal_best: bool = False
    """Whether it is a win, and better against par than each of the player's earlier ones."""
    progress: Progress | None = None
    """Toward the next level, if this game had a part in that."""


@dataclass(frozen=True, slots=True)
class TableView(Generic[Details]):
    """A game as one player sees it at one moment."""

    record: GameRecord
    seat: Seat
    now: int
    private: bool
    """Whether only this player may see it."""
    allowed: frozenset[Action]
    details: Details
    """What the mode adds. Only that mode's own wording and layout read it."""
    event: Event | None = None
    advice: Event | None = None
    """What is said unasked after a turn: the coach's warning, or the next move of a plan."""
    coached: bool = False
    summary: Summary | None = None
    choices: tuple[Choice, ...] = ()
    """All that the rules and the mode let the player do in one go."""
    too_soon: bool = False
    """Whether a second press came before this answer had been seen, and did nothing."""
    abandoned: int | None = None
    """The id of an unfinished game that this one has just replaced."""

    @property
    def position(self) -> Position:
        return self.record.game.position

    @property
    def remark(self) -> Event | None:
        """The event that the picture and the buttons are to follow up."""
        return self.advice or self.event

    @property
    def version(self) -> GameVersion:
        return self.record.version
