"""A puzzle: a position from a real deal, and a goal that takes a minute."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256

from bot.engine.board import write_board
from bot.engine.goals import Goal
from bot.engine.position import Move, Position

_ID_BITS = 53
"""An id is exact even as a floating-point number."""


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


def puzzle_id(start: Position, goal: Goal) -> int:
    """A number that depends only on the position and the goal, so that it outlasts the file."""
    aim = goal.card.code if goal.card else "row"
    digest = sha256(f"{start.variant.key} {aim} {goal.moves}\n{write_board(start)}".encode())
    return int.from_bytes(digest.digest()) % (1 << _ID_BITS)
