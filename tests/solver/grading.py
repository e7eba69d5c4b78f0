"""Whether a deal is of a level, by the whole measure and with no early verdict."""

from math import inf

from bot.model.findings import Difficulty
from bot.solver.difficulty import rating
from bot.solver.forgiveness import PLAYERS, wins
from bot.solver.levels import BANDS
from bot.solver.shipped import expert_from

_GAMES = 10 * len(PLAYERS)


def is_of_level(workspace, start, level):
    if level is Difficulty.EXPERT:
        return rating(workspace, start, inf) > expert_from(start.variant)
    least, most = BANDS[level]
    return least <= wins(workspace, start, range(_GAMES)) / _GAMES <= most
