"""How long /review takes on games that a fallible player lost: `python -m benchmarks.reviews`."""

import asyncio
from collections import Counter
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bot.engine.deals import deal
from bot.engine.position import write_moves
from bot.engine.variants import VARIANTS
from tests import fallible
from tests.e2e.host import Host

GAMES = 200
KINDS = ("lost the game here", "never be won", "No move lost", "could not decide")


async def main(folder: Path) -> None:
    times, tables, kinds = [], [], Counter()
    async with Host(folder, settle=0) as host:
        await host.start()
        for number, variant in zip(count(300_001), cycle(VARIANTS.values())):
            start = deal(variant, number)
            moves = fallible.play(start, Random(number), sight=20)
            if not moves or start.after(*moves).won:
                continue
            player = f"player{number}"
            await host.slash(player, "new", variant=variant.key, deal=str(number))
            await host.slash(player, "move", write_moves(moves))
            await host.slash(player, "resign")
            review = await host.slash(player, "review")
            times.append(review.done_ms)
            kinds[next(kind for kind in KINDS if kind in review.text)] += 1
            tables.append((await host.slash(player, "table")).done_ms)
            if len(times) == GAMES:
                break
    middle, p95 = median(times), quantiles(times, n=20)[-1]
    print(f"{GAMES} reviews: median {middle:.0f} ms ({middle / median(tables):.0f} times a /table)")
    print(f"95th percentile {p95:.0f} ms, slowest {max(times):.0f} ms")
    print(dict(kinds))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
