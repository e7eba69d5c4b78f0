"""The Python interface that later releases keep. Positions go in and out as board text.

>>> board = deal(100024)
>>> play(board, "3 f, 4 f").splitlines()[0]
'Foundations: H-A C-0 D-A S-0'
>>> solution = solve(board)
>>> solution.verdict
'winnable'
>>> play(board, ", ".join(solution.moves)).splitlines()[0]
'Foundations: H-K C-K D-K S-K'
>>> draw(board)[1:4]
b'PNG'
"""

from dataclasses import dataclass

from bot.engine import board as _board
from bot.engine import deals as _deals
from bot.engine import notation as _notation
from bot.engine import variants as _variants
from bot.engine.errors import Refusal
from bot.engine.position import Position as _Position

__all__ = ["Refusal", "Solution", "deal", "draw", "play", "solve"]

_DEFAULT = _variants.DEFAULT_VARIANT.key


@dataclass(frozen=True, kw_only=True)
class Solution:
    verdict: str
    """`winnable`, `unwinnable` or `unknown`."""
    moves: tuple[str, ...]
    """A win in single-card moves, such as `3 f`."""


def deal(number: int, *, variant: str = _DEFAULT) -> str:
    """The board of a numbered deal."""
    return _board.write_board(_deals.deal(_variants.variant_named(variant), number))


def play(board: str, moves: str, *, variant: str = _DEFAULT) -> str:
    """The board after exactly these moves, with no auto-play."""
    return _board.write_board(_notation.read_moves(_read(board, variant), moves).position)


def solve(
    board: str, *, variant: str = _DEFAULT, seconds: float = 1.0, short: bool = False
) -> Solution:
    """Search for at most so many seconds. With `short`, spend what is left on a shorter win."""
    from bot.solver import search

    found = search.solve(_read(board, variant), seconds, short)
    return Solution(verdict=found.verdict.value, moves=tuple(map(str, found.moves)))


def draw(board: str, *, variant: str = _DEFAULT) -> bytes:
    """The table as a PNG."""
    from bot.render.table import draw_table

    position = _read(board, variant)
    return draw_table(position, title=position.variant.name)


def _read(board: str, variant: str) -> _Position:
    return _board.read_board(_variants.variant_named(variant), board)
