"""A simulated player who sees a short way ahead, misjudges what is seen, and never undoes.

It shares nothing with the solver, so it can stand in for a person in tests and benchmarks.
"""

from heapq import heappop, heappush
from random import Random

from bot.engine.cards import KING
from bot.engine.position import HOME, Move, Position
from bot.engine.rules import automatic_moves, legal_moves

_MISJUDGMENT = 1.0
_PLANS_WITHOUT_PROGRESS = 8


def play(start: Position, random: Random, sight: int = 100) -> tuple[Move, ...]:
    """The moves of one game. Each plan leads to the best-looking of about `sight` tables."""
    moves = list(automatic_moves(start))
    position = start.after(*moves)
    been = {_shape(position)}
    fruitless = 0
    while not position.won and fruitless < _PLANS_WITHOUT_PROGRESS:
        plan = _plan(position, been, random, sight)
        if not plan:
            break
        fruitless = 0 if any(move.target == HOME for move in plan) else fruitless + 1
        position = position.after(*plan)
        been.add(_shape(position))
        moves += plan
    return tuple(moves)


def _plan(start: Position, been: set[object], random: Random, sight: int) -> tuple[Move, ...]:
    """Think on from whatever looks best so far, and choose the way to the best table seen."""
    seen = set(been)
    imagined: list[tuple[float, tuple[Move, ...], Position]] = []
    unexplored: list[tuple[float, tuple[Move, ...], Position]] = [(0.0, (), start)]
    while unexplored and len(imagined) < sight:
        _, plan, position = heappop(unexplored)
        for move in legal_moves(position):
            after = position.after(move)
            if _shape(after) not in seen:
                seen.add(_shape(after))
                automatic = automatic_moves(after)
                after = after.after(*automatic)
                worry = random.gauss(_worry(after), _MISJUDGMENT)
                imagined.append((worry, (*plan, move, *automatic), after))
                heappush(unexplored, imagined[-1])
    return min(imagined)[1] if imagined else ()


def _worry(position: Position) -> float:
    """A card that is out is a worry: more so out of sequence, or over a lower or a due card."""
    worry = -6 * (position.cards_home + 2 * position.rows.count(()) + position.cells.count(None))
    for row in position.rows:
        lowest, due, under = KING + 1, 0, KING + 1
        for rank, suit in row:
            worry += 2 * ((rank > lowest) + due + (rank + 1 != under))
            due += rank == position.foundations[suit] + 1
            lowest, under = min(lowest, rank), rank
    return worry


def _shape(position: Position) -> object:
    return frozenset(position.rows), position.foundations
