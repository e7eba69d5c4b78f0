"""Many servers due a post in the same minute, while people play: `python -m benchmarks.posts`."""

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

PLAYERS = 20
SECONDS_PER_MOVE = 1.0
WARM_UP_SECONDS, CALM_SECONDS, STALLED_SECONDS = 5, 45, 60
SEEDED_PER_SECOND = 250


async def play(player: Player, delay: float, answers: list[tuple[float, float]]) -> None:
    """Notes when each move was made, and the milliseconds to its answer."""
    await asyncio.sleep(delay)
    while True:
        reply = await player.move()
        assert reply.done_ms is not None, "a move went unanswered"
        answers.append((reply.born, reply.done_ms))
        await asyncio.sleep(SECONDS_PER_MOVE - reply.age)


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
    answers: list[tuple[float, float]] = []
    async with Host(folder, settle=0, keep_files=False) as host:
        servers = [await host.add_server() for _ in range(count)]
        due_at = int(time.time()) + CALM_SECONDS + count // SEEDED_PER_SECOND
        await host.make_due(servers, due_at)
        if drawn:
            await draw_deals(host, servers)
        await host.start()
        players = await seat(host, PLAYERS)
        gc.freeze()  # a long pause of this process would be counted against the bot
        await asyncio.sleep(WARM_UP_SECONDS)
        async with asyncio.TaskGroup() as group:
            playing = [
                group.create_task(play(player, SECONDS_PER_MOVE * number / PLAYERS, answers))
                for number, player in enumerate(players)
            ]
            await asyncio.sleep(due_at - time.time())
            calm_until = time.monotonic()
            await all_posted(host, count)
            for task in playing:
                task.cancel()
        await host.stop()

    times = [post.at for post in host.posts]
    busiest = max(bisect_left(times, at + 1) - number for number, at in enumerate(times))
    per_channel = Counter(post.channel_id for post in host.posts)
    missed, doubled = count - len(per_channel), len(times) - len(per_channel)
    print(f"{count:,} servers: {missed} without a post, {doubled} second posts")
    print(f"{times[-1] - times[0]:.0f} s from the first post to the last")
    print(f"At most {busiest} posts in a second, and {host.rate_limited} answers of 429")
    calm = [ms for at, ms in answers if at < calm_until]
    rush = [ms for at, ms in answers if at >= times[0]]
    print(f"Time to a move's answer, {len(calm):,} moves before and {len(rush):,} in the rush:")
    for name, figure in (("median", median), ("99th percentile", percentile_99), ("worst", max)):
        before, during = figure(calm), figure(rush)
        print(f"  {name}: {before:.1f} ms, then {during:.1f} ms, {during / before:.2f} times")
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
    with TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(measure(Path(folder), args.servers, args.drawn)))
