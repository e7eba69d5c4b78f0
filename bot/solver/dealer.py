"""Rating deals that are proven winnable, and drawing them for new games."""

import secrets
import time
from typing import NamedTuple

from bot.engine.deals import deal
from bot.engine.position import Position
from bot.engine.variants import Variant
from bot.model.findings import Difficulty, Solution, Verdict
from bot.solver.difficulty import level_of, rating
from bot.solver.proof import decide
from bot.solver.starter import hardness_of
from bot.solver.workspace import Workspace

STOCK_RANGE = range(1, 10**9)
"""Numbers that are short enough to pass on to a friend."""
SECONDS_PER_DRAW = 0.25


class Appraisal(NamedTuple):
    """A deal that is proven winnable, with its win and its difficulty rating."""

    number: int
    position: Position
    win: Solution
    rating: float

    @property
    def hardness(self) -> float:
        return hardness_of(self.position.variant, self.rating)


def appraise(
    workspace: Workspace, variant: Variant, number: int, deadline: float
) -> Appraisal | None:
    """A deal's win and rating, if it is proven winnable."""
    position = deal(variant, number)
    found = decide(workspace, position, deadline)
    if found.verdict is not Verdict.WINNABLE:
        return None
    return Appraisal(number, position, found, rating(workspace, position, deadline))


def draw_for_stock(workspace: Workspace, variant: Variant) -> tuple[Difficulty, int] | None:
    """Try one random deal, and give its level and number if it has a level."""
    deadline = time.monotonic() + SECONDS_PER_DRAW
    drawn = appraise(workspace, variant, secrets.choice(STOCK_RANGE), deadline)
    if drawn and workspace.has_time(deadline) and (level := level_of(drawn.hardness)):
        return level, drawn.number
    return None
