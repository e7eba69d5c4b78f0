"""Many servers due a post in the same minute, while people play: `python -m benchmarks.posts`.

In a tenth of the servers a member is due a reminder in that minute, and in those the post is edited
too, since that member's friend plays as soon as it is there.

Unless `--drawn`, no deal has been drawn ahead. All are easy, as on most days.

Every so often the stand-in keeps the posts waiting, which idles the bot's work on them. Moves in
those lulls are the yardstick, so that a slow spell of the machine falls on both sides alike.
"""

import argparse
import asyncio
import gc
import itertools
import sys
import time
from bisect import bisect_left
from collections import Counter
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bot.engine.deals import deal
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.players import Caller, Preferences
from bot.modes.daily.calendar import day_at, level
from bot.modes.daily.store import dailies, members, reminders
from bot.modes.daily.values import Daily
from bot.store import players
from tests.e2e.crowd import Player, seat
from tests.e2e.evening import evening_zone
from tests.e2e.host import Host, opened
from tests.standin import Server

PLAYERS, FEWEST_SERVERS = 20, 300
SECONDS_PER_MOVE = 1.0
WARM_UP_SECONDS, STALLED_SECONDS = 20, 100  # a post is first edited after a minute
RUSH_SECONDS, WINDING_DOWN_SECONDS, LULL_SECONDS = 6.0, 0.5, 2.5
SEEDED_PER_SECOND = 250
LIVELY_EVERY = 10
REMINDED_AFTER = 3600


class Spells:
    """The milliseconds to each move's answer, by the kind of spell in which it was made."""

    def __init__(self) -> None:
        self.rush: list[float] = []
        self.lull: list[float] = []
        self._lulls_began: list[float] = []
        self._now: list[float] = []

    async def play(self, player: Player, delay: float) -> None:
        # By the clock and not after each answer, or in some minutes all would move at one instant.
        for due_at in itertools.count(time.monotonic() + delay, SECONDS_PER_MOVE):
            await asyncio.sleep(due_at - time.monotonic())
            spell = self._now
            reply = await player.move()
            assert reply.done_ms is not None, "a move went unanswered"
            if spell is self.rush or spell is self._now:  # a lull counts only moves wholly in it
                spell.append(reply.done_ms)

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


async def seed_members(host: Host, servers: list[Server], due_at: int) -> None:
    """Give each server a member who is due a reminder at that time."""
    async with opened(host.location) as database, database.write(0) as db:
        for server in servers:
            user = host.user(f"member of {server.id}")
            member = Caller(int(user.id), "Member", int(server.id))
            await players.save(db, member, Preferences(remind=True))
            await members.save(db, member)
            membership = reminders.Membership(member.id, int(server.id))
            await reminders.mark_active(db, membership, due_at - REMINDED_AFTER)
            await reminders.schedule(db, membership, due_at)
            await reminders.save_dm_channel(db, member.id, int(host.open_dm(user)))


async def play_when_posted(host: Host, servers: list[Server]) -> None:
    """Have someone give a result to each of these servers' dailies, once its post is there."""
    waiting, seen = {server.channel_id: server for server in servers}, 0
    while waiting:
        await host.until(lambda seen=seen: len(host.posts) > seen, 24 * 3600)
        if server := waiting.pop(host.posts[seen].channel_id, None):
            friend = host.user(f"friend of {server.id}", server=server)
            await host.slash(friend, "daily")
            await host.slash(friend, "resign")
        seen += 1


async def draw_deals(host: Host, servers: list[Server], zone: str) -> None:
    today = day_at(int(time.time()), zone, None)
    async with opened(host.location) as database, database.write(0) as db:
        for server in servers:
            layout = deal(DEFAULT_VARIANT, int(server.id))
            await dailies.insert(
                db, Daily(int(server.id), today, int(server.id), layout, 90, level(today))
            )


async def all_sent(host: Host, messages: int, edits: int) -> None:
    """Wait for so many posts and reminders, and so many edits. Returns early if they stall."""
    sent, at = 0, time.monotonic()
    while sent < messages + edits and time.monotonic() < at + STALLED_SECONDS:
        await asyncio.sleep(1)
        if (now_sent := len(host.posts) + sum(bool(p.message.edited) for p in host.posts)) > sent:
            sent, at = now_sent, time.monotonic()
            print(f"{sent:,} of {messages + edits:,} sent", end="\r", file=sys.stderr)


async def measure(folder: Path, count: int, drawn: bool) -> bool:
    spells = Spells()
    async with Host(folder, settle=0, keep_files=False) as host:
        servers = [await host.add_server() for _ in range(count)]
        due_at = int(time.time()) + WARM_UP_SECONDS + count // SEEDED_PER_SECOND
        lively, zone = servers[::LIVELY_EVERY], evening_zone()
        await host.make_due(servers, due_at)
        async with opened(host.location) as database, database.write(0) as db:
            await db.run("UPDATE servers SET timezone = :zone", zone=zone)
        await seed_members(host, lively, due_at)
        if drawn:
            await draw_deals(host, servers, zone)
        await host.start()
        seated = await seat(host, PLAYERS)
        gc.freeze()  # a long pause of this process would be counted against the bot
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(spells.play(player, SECONDS_PER_MOVE * number / PLAYERS))
                for number, player in enumerate(seated)
            ]
            await asyncio.sleep(due_at - time.time())
            tasks.append(group.create_task(spells.alternate(host)))
            tasks.append(group.create_task(play_when_posted(host, lively)))
            await all_sent(host, count + len(lively), len(lively))
            for task in tasks:
                task.cancel()
        await host.stop()

    channels = {server.channel_id for server in servers}
    posts = [post for post in host.posts if post.channel_id in channels]
    reminded = Counter(post.channel_id for post in host.posts if post.channel_id not in channels)
    edited = sum("**Today** · 1 player" in post.message.content for post in posts)
    edits = sum(request.startswith("PATCH /channels") for request in host.requests)
    times = [post.at for post in posts]
    busiest = max(bisect_left(times, at + 1) - number for number, at in enumerate(times))
    per_channel = Counter(post.channel_id for post in posts)
    missed, doubled = count - len(per_channel), len(times) - len(per_channel)
    print(f"{count:,} servers: {missed} without a post, {doubled} second posts")
    print(
        f"Of {len(lively):,} each: {edited:,} posts brought up to date by {edits:,} edits, "
        f"and {len(reminded):,} members reminded by {reminded.total():,} messages"
    )
    seconds = times[-1] - times[0] - spells.seconds_of_lull(times[0], times[-1])
    print(f"{seconds:.0f} s from the first post to the last, without the lulls")
    print(f"At most {busiest} posts in a second, and {host.rate_limited} answers of 429")
    print(f"Time to the answer of {len(spells.lull):,} moves in lulls, and {len(spells.rush):,}:")
    for name, figure in (("median", median), ("99th percentile", percentile_99), ("worst", max)):
        lull, rush = figure(spells.lull), figure(spells.rush)
        print(f"  {name}: {lull:.1f} ms, and {rush:.1f} ms among posts, {rush / lull:.2f} times")
    exact = len(lively) == edited == edits == len(reminded) == reminded.total()
    return exact and not (missed or doubled or host.rate_limited)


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
