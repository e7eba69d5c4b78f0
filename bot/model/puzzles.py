"""A puzzle: a position from a real deal, and a goal that takes a minute."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.goals import Goal
from bot.engine.position import Move, Position


class Idea(StrEnum):
    """What every solution of a puzzle turns on."""

    RUN_IN_STEPS = "run-in-steps"
    TWO_BASES = "two-bases"
    MAKING_ROOM = "making-room"
    FREEING_A_CELL = "freeing-a-cell"
    PARKING = "parking"
    UNCOVERING_A_BASE = "uncovering-a-base"
    MOVING_A_BASE = "moving-a-base"
    CLEARING_HOME = "clearing-home"
    USING_CELLS = "using-cells"


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: int
    deal: int
    """The number of the deal in which legal moves lead to `start`."""
    start: Position
    goal: Goal
    """Its count of moves is the proven minimum."""
    idea: Idea
    rating: int
    """As computed, on the Glicko scale, before anyone has played it."""
    solution: tuple[Move, ...]
