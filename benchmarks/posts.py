"""Many servers due a post in the same minute, while people play: `python -m benchmarks.posts`.

Every so often the stand-in keeps the posts waiting, which idles the bot's work on them. Moves in
those lulls are the yardstick, so that a slow spell of the machine falls on both sides alike.
"""

import argparse
import asyncio
import gc
import sys
import time
from bisect import bisect_left
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bot.engine.deals import deal
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.dailies import Daily
from bot.service.calendar import day_at
from bot.store import dailies
from tests.e2e.crowd import Player, seat
from tests.e2e.host import Host, opened
from tests.standin import Server

PLAYERS, FEWEST_SERVERS = 20, 300
SECONDS_PER_MOVE = 1.0
WARM_UP_SECONDS, STALLED_SECONDS = 20, 60
RUSH_SECONDS, WINDING_DOWN_SECONDS, LULL_SECONDS = 6.0, 0.5, 2.5
SEEDED_PER_SECOND = 250


class Spells:
    """The milliseconds to each move's answer, by the kind of spell in which it was made."""

    def __init__(self) -> None:
        self.rush: list[float] = []
        self.lull: list[float] = []
        self._lulls_began: list[float] = []
        self._now: list[float] = []

    async def play(self, player: Player, delay: float) -> None:
        await asyncio.sleep(delay)
        while True:
            spell = self._now
            reply = await player.move()
            assert reply.done_ms is not None, "a move went unanswered"
            if spell is self.rush or spell is self._now:  # a lull counts only moves wholly in it
                spell.append(reply.done_ms)
            await asyncio.sleep(SECONDS_PER_MOVE - reply.age)

    async def alternate(self, host: Host) -> None:
        while True:
            await self._spell(self.rush, RUSH_SECONDS)
            with host.posts_held():
                await self._spell([], WINDING_DOWN_SECONDS)
                self._lulls_began.append(time.monotonic())
                await self._spell(self.lull, LULL_SECONDS)

    def seconds_of_lull(self, start: float, end: float) -> float:
        return sum(LULL_SECONDS for began in self._lulls_began if start < began < end)

    async def _spell(self, answers: list[float], seconds: float) -> None:
        self._now = answers
        await asyncio.sleep(seconds)


async def draw_deals(host: Host, servers: list[Server]) -> None:
    today = day_at(int(time.time()), "UTC", None)
    async with opened(host.location) as database, database.write(0) as db:
        for server in servers:
            layout = deal(DEFAULT_VARIANT, int(server.id))
            await dailies.insert(db, Daily(int(server.id), today, int(server.id), layout, par=90))


async def all_posted(host: Host, count: int) -> None:
    """Returns early if the posts stall."""
    posted = -1
    while posted < len(host.posts) < count:
        posted = len(host.posts)
        with suppress(TimeoutError):
            await host.until(lambda seen=posted: len(host.posts) > seen, STALLED_SECONDS)


async def measure(folder: Path, count: int, drawn: bool) -> bool:
    spells = Spells()
    async with Host(folder, settle=0, keep_files=False) as host:
        servers = [await host.add_server() for _ in range(count)]
        due_at = int(time.time()) + WARM_UP_SECONDS + count // SEEDED_PER_SECOND
        await host.make_due(servers, due_at)
        if drawn:
            await draw_deals(host, servers)
        await host.start()
        players = await seat(host, PLAYERS)
        gc.freeze()  # a long pause of this process would be counted against the bot
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(spells.play(player, SECONDS_PER_MOVE * number / PLAYERS))
                for number, player in enumerate(players)
            ]
            await asyncio.sleep(due_at - time.time())
            tasks.append(group.create_task(spells.alternate(host)))
            await all_posted(host, count)
            for task in tasks:
                task.cancel()
        await host.stop()

    times = [post.at for post in host.posts]
    busiest = max(bisect_left(times, at + 1) - number for number, at in enumerate(times))
    per_channel = Counter(post.channel_id for post in host.posts)
    missed, doubled = count - len(per_channel), len(times) - len(per_channel)
    print(f"{count:,} servers: {missed} without a post, {doubled} second posts")
    seconds = times[-1] - times[0] - spells.seconds_of_lull(times[0], times[-1])
    print(f"{seconds:.0f} s from the first post to the last, without the lulls")
    print(f"At most {busiest} posts in a second, and {host.rate_limited} answers of 429")
    print(f"Time to the answer of {len(spells.lull):,} moves in lulls, and {len(spells.rush):,}:")
    for name, figure in (("median", median), ("99th percentile", percentile_99), ("worst", max)):
        lull, rush = figure(spells.lull), figure(spells.rush)
        print(f"  {name}: {lull:.1f} ms, and {rush:.1f} ms among posts, {rush / lull:.2f} times")
    return not (missed or doubled or host.rate_limited)


def percentile_99(values: list[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[-1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("servers", type=int, nargs="?", default=10_000)
    parser.add_argument(
        "--drawn",
        action="store_true",
        help="each server has its deal already, so the rate limit and not the solver sets the pace",
    )
    args = parser.parse_args()
    if args.servers < FEWEST_SERVERS:
        parser.error(f"fewer than {FEWEST_SERVERS} servers are done before the first lull")
    with TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(measure(Path(folder), args.servers, args.drawn)))
