"""What a front end is given to show a game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple

from typing_extensions import TypeVar

from bot.engine.plays import Play, all_plays
from bot.engine.position import Position
from bot.model.analysis import DealAnalysis
from bot.model.events import Event
from bot.model.games import GameRecord, GameVersion, Result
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
    barred: frozenset[Play] = frozenset()
    """The legal plays that the mode does not offer."""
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
    def plays(self) -> list[Play]:
        """Every play that the rules and the mode allow here."""
        runs = Action.MOVE_RUN in self.allowed
        plays = (play for play in all_plays(self.position) if runs or len(play.cards) == 1)
        return [play for play in plays if play not in self.barred]

    @property
    def version(self) -> GameVersion:
        return self.record.version
