"""A puzzle's id, and its line of the file that `bot.modes.learn.catalogue` reads."""

from collections.abc import Iterable
from hashlib import sha256

from bot.engine.board import write_board
from bot.engine.goals import Goal
from bot.engine.position import Move, Position
from bot.modes.learn.catalogue import EMPTY_A_ROW, PLACES
from bot.modes.learn.puzzle import Puzzle

_ID_BITS = 53
"""An id is exact even as a floating-point number."""
_LETTERS = {place: letter for letter, place in PLACES.items()}


def puzzle_id(start: Position, goal: Goal) -> int:
    """A number that depends only on the position and the goal, so that it outlasts the file."""
    aim = goal.card.code if goal.card else "row"
    digest = sha256(f"{start.variant.key} {aim} {goal.moves}\n{write_board(start)}".encode())
    return int.from_bytes(digest.digest()) % (1 << _ID_BITS)


def write_puzzle(puzzle: Puzzle, opening: Iterable[Move]) -> str:
    """A puzzle's line of the file. `opening` leads from its deal to its start."""
    fields = (
        puzzle.id,
        puzzle.start.variant.key,
        puzzle.rating,
        puzzle.deal,
        _write_moves(opening),
        puzzle.goal.card.code if puzzle.goal.card else EMPTY_A_ROW,
        puzzle.idea,
        _write_moves(puzzle.solution),
    )
    return "\t".join(map(str, fields))


def _write_moves(moves: Iterable[Move]) -> str:
    return "".join(_LETTERS[move.source] + _LETTERS[move.target] for move in moves)
