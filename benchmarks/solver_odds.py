"""How many deals can be won, and how often simulated players win each level.

    python -m benchmarks.solver_odds shares
    python -m benchmarks.solver_odds levels

The players are `tests/fallible.py` at two sights and the two of `solver_players.py`. None has any
part in rating or choosing deals.
"""

import argparse
from collections import Counter
from functools import partial
from itertools import product
from math import inf, sqrt
from random import Random

from benchmarks.solver_players import aimless, greedy
from bot.engine.deals import deal
from bot.engine.variants import VARIANTS, Variant
from bot.model.findings import Verdict
from bot.model.levels import LADDER
from bot.solver import search
from bot.solver.proof import decide
from bot.solver.shipped import shipped_deals
from bot.solver.workspace import Workspace
from tests import fallible

DEALS = range(1_000_001, 1_100_001)
MEGABYTES = 1024
GAMES_PER_LEVEL = 200
PLAYERS = {
    "sight-100": partial(fallible.play, sight=100),
    "sight-500": partial(fallible.play, sight=500),
    "greedy": greedy,
    "aimless": aimless,
}
Z_95 = 1.96


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    centre = hits + Z_95**2 / 2
    margin = Z_95 * sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    return (centre - margin) / (trials + Z_95**2), (centre + margin) / (trials + Z_95**2)


def shares(variant: Variant) -> list[str]:
    """The count of each verdict, the share that is winnable, and its 95% interval.

    A search is limited by memory and not by the clock, so a busy machine gives the same counts.
    The interval takes the undecided deals as lost at its low end, and as won at its high end.
    """
    workspace = Workspace(search.kernel(), MEGABYTES)
    verdicts = Counter(decide(workspace, deal(variant, number), inf).verdict for number in DEALS)
    won, unknown = verdicts[Verdict.WINNABLE], verdicts[Verdict.UNKNOWN]
    low, high = wilson(won, len(DEALS))[0], wilson(won + unknown, len(DEALS))[1]
    counts = [f"{verdicts[verdict]:,}" for verdict in Verdict]
    return [*counts, f"{won / len(DEALS):.2%}", f"{low:.2%} to {high:.2%}"]


def levels(variant: Variant, player: str) -> list[str]:
    """The player's share of wins at each level, from gentle to expert, with its 95% interval."""
    random, rates = Random(0), []
    for numbers in (shipped_deals(variant, level) for level in LADDER):
        starts = [deal(variant, number) for number in numbers[:GAMES_PER_LEVEL]]
        wins = sum(start.after(*PLAYERS[player](start, random)).won for start in starts)
        low, high = wilson(wins, len(starts))
        rates.append(f"{wins / len(starts):.0%} ({100 * low:.0f} to {100 * high:.0f})")
    return rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["shares", "levels"])
    parser.add_argument("--player", choices=PLAYERS, help="only this player's levels")
    args = parser.parse_args()
    if args.table == "shares":
        rows = ([variant.name, *shares(variant)] for variant in VARIANTS.values())
    else:
        pairs = product([args.player] if args.player else PLAYERS, VARIANTS.values())
        rows = ([player, variant.name, *levels(variant, player)] for player, variant in pairs)
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
