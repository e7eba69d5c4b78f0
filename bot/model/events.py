"""What has just happened at a table, for a front end to tell."""

from dataclasses import dataclass

from bot.engine.game import Turn
from bot.engine.plays import Play
from bot.engine.position import Move
from bot.engine.shortcuts import Shortcut
from bot.model.analysis import DealAnalysis
from bot.model.findings import Aim, Difficulty, Harm, Purpose, TurningPoint


class Event:
    """The base of all events. A mode may add its own."""


@dataclass(frozen=True)
class Dealt(Event):
    """A new game was dealt at the player's level."""

    lesson: str | None = None
    """The key of a lesson to offer with it."""
    earlier_level: Difficulty | None = None
    """Set if their results have just moved them to another."""
    coach_left: bool = False


@dataclass(frozen=True)
class Played(Event):
    plays: tuple[Play, ...]
    automatic: tuple[Move, ...]
    shortcut: Shortcut | None = None


@dataclass(frozen=True)
class Undone(Event):
    turn: Turn


@dataclass(frozen=True)
class Redone(Event):
    turn: Turn


@dataclass(frozen=True)
class Rewound(Event):
    """The game went back to its start, or to an earlier position."""


@dataclass(frozen=True)
class OutOfDate(Event):
    """The player acted on a table that had moved on, and nothing was played."""


@dataclass(frozen=True)
class Hinted(Event):
    move: Move
    purpose: Purpose
    aim: Aim


@dataclass(frozen=True)
class Blunder(Event):
    """A move that is proven to have lost a game that could be won."""

    number: int
    play: Play
    harm: Harm
    back_to: int
    """How many moves to keep, to take it back together with the rest of its run."""
    first: bool = False
    """Whether the coach has never warned this player before."""


@dataclass(frozen=True)
class NoWin(Event):
    """A hint was asked for, and the position is proven lost."""

    point: TurningPoint
    analysis: DealAnalysis | None


@dataclass(frozen=True)
class Undecided(Event):
    """A hint was asked for, and the solver ran out of time."""

    starting: bool
    """Whether that is because the solver is still being compiled."""
