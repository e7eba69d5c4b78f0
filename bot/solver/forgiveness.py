"""How well a deal forgives mistakes: how often careless players win it.

Nothing here reads the clock, so a deal gets the same figures on every machine.
"""

from itertools import product
from math import inf

from bot.engine.position import Position
from bot.solver.kernel.records import REACHED, Weights
from bot.solver.workspace import Workspace

# fmt: off
_TASTES = (
    # Hurries cards home.
    Weights(card_out=96, over_needed=32, fixed_shallow=16, fixed_deep=16, row_in_use=32,
            cell_in_use=16, idle=100, noise=96),
    # Sorts the rows.
    Weights(card_out=48, fixed_shallow=32, fixed_deep=32, fixed_over_lower=32, loose_over_lower=48,
            blocker=16, row_in_use=48, cell_in_use=32, idle=100, noise=96),
    # Keeps room to move.
    Weights(card_out=64, fixed_shallow=48, fixed_deep=24, over_needed=16, row_in_use=112,
            no_empty_row=48, cell_in_use=64, idle=100, noise=96),
    # Minds a little of everything, and misjudges most.
    Weights(card_out=64, fixed_shallow=24, fixed_deep=16, loose_over_lower=24, over_needed=24,
            row_in_use=64, cell_in_use=48, idle=100, noise=192),
)
# fmt: on
_HABITS = ((3, 300), (0, 110), (2, 200))
"""The lines kept in mind at once, and the positions seen before giving up.

A player who keeps lines in mind never goes back. One who keeps none follows a single line, and has
patience for only a few false starts.
"""
PLAYERS = tuple(product(_HABITS, _TASTES))


def wins(workspace: Workspace, start: Position, games: range) -> int:
    """Return how many of these games are won. Each has its own player and its own misjudgments."""
    won = 0
    for game in games:
        (width, patience), taste = PLAYERS[game % len(PLAYERS)]
        search = workspace.explore(start, taste, inf, width=width, nodes=patience, seed=game)
        won += search.status == REACHED
    return won
