"""Finding the most forgiving deals of a variant."""

from collections.abc import Callable, Iterable
from heapq import nlargest
from itertools import islice
from math import inf
from random import Random

from bot.engine.deals import deal
from bot.engine.position import Position
from bot.engine.variants import Variant
from bot.solver import search, sieve
from bot.solver.dealer import STOCK_RANGE
from bot.solver.forgiveness import FEWEST_DETOURS, PLAYERS, win_share
from bot.solver.kernel.records import REACHED
from bot.solver.proof import blurrable, winning_line
from bot.solver.weights import short_win
from bot.solver.workspace import Workspace
from tools.deals.recovery import recovery_share

_FIRST_NUMBER = 100_000
_WIDTH = 48


def survey(variant: Variant, sample: int, wanted: int) -> list[int]:
    """The gentlest of a seeded sample, shuffled. Each round judges fewer deals by more games."""
    random, workspace = Random(variant.key), Workspace(search.kernel(), megabytes=4)
    step = (STOCK_RANGE.stop - _FIRST_NUMBER) // sample
    numbers = range(_FIRST_NUMBER + random.randrange(step), STOCK_RANGE.stop, step)[:sample]

    def best(count: int, among: Iterable[int], score: Callable[[Position], float]) -> list[int]:
        return nlargest(count, among, key=lambda number: score(deal(variant, number)))

    def forgiveness(start: Position) -> float:
        wins = win_share(workspace, start, 10 * len(PLAYERS))
        return wins + recovery_share(workspace, start, len(PLAYERS))

    kept = sieve.tidiest(variant, numbers, max(sample // 60, 50 * wanted))
    kept = best(max(len(kept) // 10, 20 * wanted), kept, lambda s: win_share(workspace, s, 4))
    kept = best(5 * wanted, kept, lambda start: win_share(workspace, start, 2 * len(PLAYERS)))
    kept = best(len(kept), kept, forgiveness)
    playable = (number for number in kept if _is_a_game(workspace, deal(variant, number)))
    return random.sample(list(islice(playable, wanted)), wanted)


def _is_a_game(workspace: Workspace, start: Position) -> bool:
    """Whether the deal has a win that the rules confirm, and leaves the player something to do."""
    found = workspace.explore(
        start, short_win(start.variant), inf, blurred=blurrable(start), width=_WIDTH
    )
    return (
        found.status == REACHED
        and found.detours >= FEWEST_DETOURS
        and winning_line(start, workspace.packed_line()) is not None
    )
