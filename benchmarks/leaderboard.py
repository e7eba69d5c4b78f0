"""A leaderboard with a million results stored: `python -m benchmarks.leaderboard`.

All of them are in one server, which is the worst case, beside a server with a thousand.
"""

import asyncio
import time
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.stored import insert, store_players
from bot.engine.deals import deal
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.players import Caller
from bot.modes.daily import calendar
from bot.modes.daily.store import dailies, settings
from bot.modes.daily.values import Daily, Day, Period, Server
from cogs.daily.leaderboard_messages import leaderboard_reply
from tests.e2e.host import opened
from tests.whole import Service

SERVER, LAYOUT, PAR = 5, deal(DEFAULT_VARIANT, 7), 90
SHAPES = ((10, 100), (1_000, 1_000), (50_000, 20))  # players, and the days that each has played
NOW = 1_772_971_200  # Sunday 8 March 2026, so that twenty days reach into last week and last month
LONGER = (Period.WEEK, Period.MONTH, Period.ALL_TIME)


async def fill(location: str, players: int, days: int) -> None:
    chance, today = Random(players), calendar.day_at(NOW, "UTC", None)
    scores = defaultdict(lambda: [0, 0, 0, 0, None, None, None, None])
    async with opened(location) as database, database.write(0) as db:
        await settings.save(db, Server(SERVER))
        await store_players(db, players)
        ids = range(10, 10 + players)
        await insert(
            db, "members", ({"server_id": SERVER, "player_id": i, "name": "P"} for i in ids)
        )
        for ago in range(days):
            when: date = today.date - timedelta(ago)
            day = Day(days - ago, when, "UTC", today.closes_at - ago * 86400)
            await dailies.insert(
                db, daily := Daily(SERVER, day, 7, LAYOUT, PAR, calendar.level(day))
            )
            await dailies.mark_won(db, daily)
            keys = [calendar.period_key(period, day) for period in LONGER]
            for player in ids:
                home, helped = min(chance.randrange(120), 52), chance.random() < 0.2
                moves, won = home + chance.randrange(40, 90), home == 52
                beside = [52, 150] if helped and not won else [None, None]
                scores[when.isoformat(), player] = [home, 1, moves, 1, *beside, home, moves]
                for key in keys:
                    for at, gain in enumerate((home, won, won * (moves - PAR), 1)):
                        scores[key, player][at] += gain
        columns = ("server_id", "period", "player_id", "achieved", "unassisted", "moves", "days")
        columns += ("helped_home", "helped_moves", "alone_home", "alone_moves")
        rows = ((SERVER, *key, *score) for key, score in scores.items())
        await insert(db, "standings", (dict(zip(columns, row, strict=True)) for row in rows))


async def measure(location: str, players: int) -> list[float]:
    """Milliseconds to the finished message, for the first and last page of every period."""
    times, chance = [], Random(0)
    async with Service.open(location, clock=lambda: NOW) as service:
        for _ in range(20):
            for period in Period:
                for page in (0, players):
                    caller = Caller(10 + chance.randrange(players), "P", SERVER)
                    began = time.perf_counter()
                    board = await service.leaderboards.page(caller, period, page)
                    leaderboard_reply(board)
                    times.append(1000 * (time.perf_counter() - began))
                    assert board.own and board.standings
    return times


async def main() -> None:
    smallest = None
    for players, days in SHAPES:
        with TemporaryDirectory() as folder:
            await fill(location := str(Path(folder, "alleys.db")), players, days)
            times = await measure(location, players)
        smallest = smallest or median(times)
        print(
            f"{players:6,} players, {days:5,} days: median {median(times):5.1f} ms"
            f" ({median(times) / smallest:.1f} times the first), slowest {max(times):5.1f} ms"
        )


if __name__ == "__main__":
    asyncio.run(main())
