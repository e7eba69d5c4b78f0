"""Drawing the deals of dailies and races: winnable, of a level, and with a secret number.

Each attempt is short and may find nothing, so that other work gets its turn between attempts.
"""

import secrets
import time
from collections.abc import Iterator
from math import inf

from bot.engine.deals import LAST_DEAL, deal
from bot.engine.position import HOME, Position
from bot.engine.variants import Variant
from bot.model.analysis import FreshDeal
from bot.model.findings import Difficulty, Solution, Verdict
from bot.solver.dealer import SECONDS_PER_DRAW, STOCK_RANGE, appraise
from bot.solver.difficulty import level_of
from bot.solver.forgiveness import FEWEST_DETOURS, PLAYERS, win_share
from bot.solver.proof import decide
from bot.solver.shorten import daily_par
from bot.solver.workspace import Workspace

_SIFTED, _KEPT = 8000, 80
_GENTLE_ROUNDS = ((4, 0.25), (2 * len(PLAYERS), 0.65), (10 * len(PLAYERS), 0.8))
"""The games of each round, and the share of them that must be won. Most deals fail the first."""


def attempt(workspace: Workspace, variant: Variant, level: Difficulty) -> FreshDeal | None:
    """Try once for a deal of that level. Even one of `ANY` level is winnable."""
    if level is Difficulty.GENTLE:
        return _gentle(workspace, variant)
    deadline = time.monotonic() + SECONDS_PER_DRAW
    drawn = appraise(workspace, variant, _secret_numbers(1)[0], deadline)
    # A rating that ran out of time says nothing about the deal.
    if (
        drawn
        and workspace.has_time(deadline)
        and level in (level_of(drawn.hardness), Difficulty.ANY)
    ):
        return _with_par(workspace, drawn.number, drawn.position, drawn.win)
    return None


def _gentle(workspace: Workspace, variant: Variant) -> FreshDeal | None:
    for number, start in _tidy_deals(variant):
        if all(win_share(workspace, start, games) >= least for games, least in _GENTLE_ROUNDS):
            win = decide(workspace, start, inf)
            if win.verdict is Verdict.WINNABLE:
                drawn = _with_par(workspace, number, start, win)
                if sum(move.target != HOME for move in drawn.line) >= FEWEST_DETOURS:
                    return drawn
    return None


def _tidy_deals(variant: Variant) -> Iterator[tuple[int, Position]]:
    from bot.solver import sieve  # Loads NumPy, which a process that only solves does without.

    for number in sieve.tidiest(variant, _secret_numbers(_SIFTED), _KEPT):
        yield number, deal(variant, number)


def _secret_numbers(count: int) -> range:
    """Consecutive long numbers. At most one of them may be used, or it would betray the others."""
    first = STOCK_RANGE.stop + secrets.randbelow(LAST_DEAL - STOCK_RANGE.stop - count + 2)
    return range(first, first + count)


def _with_par(workspace: Workspace, number: int, start: Position, win: Solution) -> FreshDeal:
    par = daily_par(workspace, start, win)
    return FreshDeal(number, par.moves, par.shortest)
