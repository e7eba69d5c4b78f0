"""Drawing the deals of dailies and races: winnable, of a level, and with a secret number.

Each attempt is short and may find nothing, so that other work gets its turn between attempts.
"""

import secrets
import time
from math import inf

from bot.engine.deals import LAST_DEAL, deal
from bot.engine.variants import Variant
from bot.model.analysis import FreshDeal
from bot.model.findings import Difficulty, Verdict
from bot.solver.difficulty import rating
from bot.solver.levels import BANDS, band_of, candidates, plays_itself, starts_well
from bot.solver.proof import decide
from bot.solver.shipped import SHORT_NUMBERS, expert_from
from bot.solver.shorten import daily_par
from bot.solver.workspace import Workspace

_SECONDS_PER_DRAW = 0.25
_SIFTED = 1500  # so few that they seldom hold a second deal, which could not be used


def attempt(workspace: Workspace, variant: Variant, level: Difficulty) -> FreshDeal | None:
    """Try once for a deal of that level. Even one of `ANY` level is winnable."""
    if level in BANDS:
        return _in_band(workspace, variant, level)
    deadline, (number,) = time.monotonic() + _SECONDS_PER_DRAW, _secret_numbers(1)
    start = deal(variant, number)
    win = decide(workspace, start, deadline)
    if win.verdict is not Verdict.WINNABLE:
        return None
    if level is Difficulty.EXPERT:
        hard_enough = rating(workspace, start, deadline) > expert_from(variant)
        # A rating that ran out of time says nothing about the deal.
        if not (hard_enough and workspace.has_time(deadline)):
            return None
    par = daily_par(workspace, start, win)
    return FreshDeal(number, par.moves, par.shortest)


def _in_band(workspace: Workspace, variant: Variant, level: Difficulty) -> FreshDeal | None:
    for number in candidates(variant, _secret_numbers(_SIFTED), plain=10, tidy=45):
        start = deal(variant, number)
        if starts_well(workspace, start, level) and band_of(workspace, start, [level]):
            win = decide(workspace, start, inf)
            if win.verdict is Verdict.WINNABLE:
                par = daily_par(workspace, start, win)
                if not plays_itself(par):
                    return FreshDeal(number, par.moves, par.shortest)
    return None


def _secret_numbers(count: int) -> range:
    """Consecutive long numbers. At most one of them may be used, or it would betray the others."""
    first = SHORT_NUMBERS.stop + secrets.randbelow(LAST_DEAL - SHORT_NUMBERS.stop - count + 2)
    return range(first, first + count)
