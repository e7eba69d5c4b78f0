"""What the solver can say about a position. Importing this does not load the solver."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.engine.cards import Card
from bot.engine.position import Move, Place


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"
    """The budget ran out. This never means lost."""


class Difficulty(StrEnum):
    """The levels go by how often a casual player wins with one try."""

    GENTLE = "gentle"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    ANY = "any"
    """A plain shuffle, which may not be winnable."""


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    """A winning line in single-card moves, if the verdict is winnable."""
    shortest: bool = False
    """It is proven that no win is shorter."""


class AimKind(Enum):
    SEND_HOME = auto()
    FREE = auto()
    EMPTY_ROW = auto()
    BUILD = auto()
    PARK_IN_ROW = auto()
    PARK_IN_CELL = auto()


@dataclass(frozen=True, slots=True)
class Aim:
    """The plan that the next moves of a winning line carry out."""

    kind: AimKind
    card: Card | None
    """The card to send home, free, build or park."""
    moves: int
    """The single-card moves of the line until the aim is achieved."""
    place: Place | None = None
    """The row or the cell in which it is achieved."""
    base: Card | None = None
    """The card to build on."""


class PurposeKind(Enum):
    WINS = auto()
    FREES = auto()
    EMPTIES_ROW = auto()
    CLEARS_CELL = auto()
    MAKES_ROOM = auto()
    UNCOVERS = auto()
    DIGS = auto()
    LETS_MOVE = auto()
    STARTS_RUN = auto()


@dataclass(frozen=True, slots=True)
class Purpose:
    """What one move of a winning line does."""

    kind: PurposeKind
    card: Card | None = None
    """The card that gains by it."""
    place: Place | None = None
    """The row or the cell that it leaves empty."""


class HarmKind(StrEnum):
    """A way in which a move loses. Shared tables store these values."""

    HOME_TOO_SOON = auto()
    BASE_SENT_HOME = auto()
    """The winning line builds the other card on the one that went home."""
    FILLED_LAST_ROW = auto()
    FILLED_LAST_CELL = auto()
    SPENT_ROW = auto()
    SPENT_CELL = auto()
    BURIED = auto()
    """The other card, which is lower, lies under it."""
    COVERED = auto()
    """The winning line moves the card that it was put on."""
    TOOK_PLACE = auto()
    """The winning line puts the other card there."""
    BUILT = auto()
    """It was put on a card, and no more can be said."""


@dataclass(frozen=True, slots=True)
class Harm:
    """What a losing move did. The play itself has the card that moved, and the one it covered."""

    kind: HarmKind
    other: Card | None = None
    """The card that suffered by it."""


@dataclass(frozen=True, slots=True)
class Best:
    """The most cards that were brought home from a position, and how."""

    cards_home: int
    moves: tuple[Move, ...]
    proven: bool


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """Where a game stopped being winnable, counted in single-card moves from its deal."""

    last_winnable: int | None
    """The latest position that is proven winnable, if any is."""
    first_lost: int | None
    """The earliest position that is proven unwinnable, if any is."""
    line: tuple[Move, ...] = ()
    """A short win from `last_winnable`."""

    @property
    def exact(self) -> bool:
        """One move is proven to have turned a winnable game into a lost one."""
        return self.last_winnable is not None and self.first_lost == self.last_winnable + 1


@dataclass(frozen=True, slots=True)
class Detour:
    """A stretch of a won game that cost moves, counted in single-card moves from its deal."""

    first: int
    """The stretch starts from the position after this many moves."""
    last: int
    """It ends in the position after this many."""
    extra: int
    """The moves over par that it added to the shortest win known."""
    line: tuple[Move, ...]
    """The shorter win from the position after `first` moves."""
