"""Tunes one column of the solver's weights, starting from the present ones.

    python -m benchmarks.solver_tuning any streets-and-alleys --seconds 120

An evolution strategy tries random changes in opposite pairs on a fresh batch of winnable deals, and
moves toward those that did better. The deals are numbered apart from those of the benchmarks.
"""

import argparse
import time
from collections.abc import Callable
from math import inf
from random import Random
from statistics import fmean

from bot.engine.deals import deal
from bot.engine.position import Position
from bot.engine.variants import VARIANTS
from bot.model.findings import Verdict
from bot.solver import search, weights
from bot.solver.kernel.records import REACHED, Weights
from bot.solver.proof import blurrable

FEATURES = [field[0] for field in Weights._fields_ if field[0] != "noise"]
DEALS = range(500_000, 508_000)
PAIRS, BATCH = 8, 100
MOST_NODES, WIDTH, MOST_DETOURS = 20_000, 40, 70

Cost = Callable[[Position, Weights], float]


def effort(position: Position, trial: Weights) -> float:
    """Positions visited, damped so that one hard deal does not decide a round."""
    found = search.workspace().explore(
        position, trial, inf, blurred=blurrable(position), relaxed=True, nodes=MOST_NODES
    )
    return float(found.node_count**0.75)


def detours(position: Position, trial: Weights) -> float:
    found = search.workspace().explore(
        position, trial, inf, blurred=blurrable(position), width=WIDTH
    )
    return min(found.detours, MOST_DETOURS) if found.status == REACHED else MOST_DETOURS


def mean_cost(cost: Cost, positions: list[Position], values: list[float]) -> float:
    trial = Weights(**dict(zip(FEATURES, map(round, values), strict=True)))
    return fmean(cost(position, trial) for position in positions)


def tune(cost: Cost, positions: list[Position], values: list[float], seconds: float) -> list[float]:
    random, end = Random(0), time.monotonic() + seconds
    while (left := (end - time.monotonic()) / seconds) > 0:
        batch = random.sample(positions, BATCH)
        spreads = [(0.2 * abs(value) + 5) * (0.5 + 0.7 * left) for value in values]
        steps = [[random.gauss(0, spread) for spread in spreads] for _ in range(PAIRS)]
        steps += [[-change for change in step] for step in steps]
        steps.sort(key=lambda step: mean_cost(cost, batch, moved(values, step, 1)))
        for place, step in enumerate(steps):
            merit = 0.5 - place / (len(steps) - 1)
            values = moved(values, step, merit * (1 + 2.5 * left) / len(steps))
    return values


def moved(values: list[float], step: list[float], scale: float) -> list[float]:
    return [value + scale * change for value, change in zip(values, step, strict=True)]


def main() -> None:
    aims = {"any": (effort, weights.any_win), "short": (detours, weights.short_win)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aim", choices=aims)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--seconds", type=float, default=120)
    args = parser.parse_args()
    (cost, present), variant = aims[args.aim], VARIANTS[args.variant]
    dealt = (deal(variant, number) for number in DEALS)
    winnable = [each for each in dealt if search.solve(each, 0.05).verdict is Verdict.WINNABLE]
    held_out, training = winnable[:1000], winnable[1000:]
    before = [getattr(present(variant), feature) for feature in FEATURES]
    after = tune(cost, training, before, args.seconds)
    for name, values in (("before", before), ("after", after)):
        print(f"{name}: {mean_cost(cost, held_out, values):.2f}", [round(v) for v in values])


if __name__ == "__main__":
    main()
