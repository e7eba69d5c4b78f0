"""How often a fallible player wins each weekday's daily: `python -m benchmarks.weekdays`.

The deals are drawn as a server's are, so every run has others. The player is that of
`tests/fallible.py` at sight 100, with one try at each deal.
"""

import argparse
import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from bot.engine.cards import DECK
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from tests.fallible import play
from tests.whole import Service

MONDAY, SIGHT = datetime(2026, 3, 2, 12, tzinfo=UTC), 100


async def measure(location: str, variant: Variant, count: int) -> None:
    now, chance, servers = MONDAY, Random(0), range(1, count + 1)
    async with Service.open(location, clock=lambda: now.timestamp()) as service:
        await service.solver.ready()
        for server_id in servers:
            await service.setup.set_up(server_id, variant=variant)
        for _ in range(7):
            drawn = [await service.days.today(server_id) for server_id in servers]
            home = [d.layout.after(*play(d.layout, chance, SIGHT)).cards_home for d in drawn]
            print(
                f"{now:%A}, {drawn[0].level}: {home.count(len(DECK))} of {count} won, "
                f"median {median(home):g} cards home",
                flush=True,
            )
            now += timedelta(days=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", type=int, nargs="?", default=100, help="for each weekday")
    parser.add_argument("--variant", choices=VARIANTS, default=DEFAULT_VARIANT.key)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        asyncio.run(measure(str(Path(folder, "alleys.db")), VARIANTS[args.variant], args.deals))
