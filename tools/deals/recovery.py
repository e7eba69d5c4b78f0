"""How often a deal can still be won after a slip."""

from math import inf
from random import Random

from bot.engine.position import Position
from bot.engine.rules import automatic_moves, legal_moves
from bot.solver.forgiveness import play_game
from bot.solver.kernel.records import REACHED
from bot.solver.proof import blurrable
from bot.solver.weights import any_win
from bot.solver.workspace import Workspace, unpack

_SLIP_MOVES = 3
_SLIPS_PER_GAME = 3
_RECOVERY_POSITIONS = 1000


def recovery_share(workspace: Workspace, start: Position, games: int) -> float:
    """The share of slips after which a brief search still finds a win.

    A slip is a few random moves, made in the first half of one of the players' games.
    """
    random, recovered = Random(0), 0
    for game in range(games):
        play_game(workspace, start, game)
        moves, _ = unpack(start, workspace.packed_line())
        for _ in range(_SLIPS_PER_GAME):
            position = _slip(start.after(*moves[: random.randint(0, len(moves) // 2)]), random)
            search = workspace.explore(
                position,
                any_win(start.variant),
                inf,
                blurred=blurrable(position),
                nodes=_RECOVERY_POSITIONS,
            )
            recovered += search.status == REACHED
    return recovered / (games * _SLIPS_PER_GAME)


def _slip(position: Position, random: Random) -> Position:
    for _ in range(_SLIP_MOVES):
        position = position.after(*automatic_moves(position))
        if moves := list(legal_moves(position)):
            position = position.after(random.choice(moves))
    return position
