"""How hard a deal is that careless players hardly ever win, judged by a patient one.

The player likes cards home, empty rows and uncovered low cards, misjudges every move by a random
amount, and undoes when a line looks worse than one passed over. The rating is how many positions
that player visits in vain before winning, as a mean of logarithms over several attempts.
"""

from math import log2
from statistics import fmean

from bot.engine.cards import DECK, KING
from bot.engine.position import Position
from bot.solver.kernel.records import REACHED, Weights
from bot.solver.workspace import Workspace

_PLAYER = Weights(
    card_out=64, fixed_shallow=48, fixed_deep=16, fixed_over_lower=16, loose_over_lower=16,
    over_needed=24, row_in_use=80, no_empty_row=48, cell_in_use=64, welcome_outer=-32,
    idle=200, revisit=40, noise=160,
)  # fmt: skip
_ATTEMPTS = 4
_PATIENCE = 1500


def rating(workspace: Workspace, position: Position, deadline: float) -> float:
    """The rating of a winnable position. It is the same every time, unless time runs out."""
    wasted: list[float] = []
    for attempt in range(_ATTEMPTS):
        search = workspace.explore(position, _PLAYER, deadline, nodes=_PATIENCE, seed=attempt)
        if search.status == REACHED:
            wasted.append(search.node_count - search.detours)
        else:
            # Among deals that the player gives up, those with fewer cards home are harder.
            wasted.append(_PATIENCE * (2 + (len(DECK) - search.most_home) / KING))
    return fmean(map(log2, wasted))
