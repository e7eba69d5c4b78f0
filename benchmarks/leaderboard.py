"""A leaderboard with a million results stored: `python -m benchmarks.leaderboard`.

All of them are in one server, which is the worst case, beside a server with a thousand.
The caller is ranked last but one, so nearly everyone is counted to find them and their neighbours.
"""

import asyncio
import time
from collections import defaultdict
from datetime import date, timedelta
from heapq import nlargest
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.stored import insert, store_players
from bot.engine.deals import deal
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.players import Caller
from bot.modes.daily import calendar
from bot.modes.daily.outcomes import PUZZLES, Outcome, Outcomes
from bot.modes.daily.ranking_values import BEST_DAYS, Period
from bot.modes.daily.store import dailies, settings
from bot.modes.daily.values import Daily, Day, Server
from cogs.daily.leaderboard_messages import leaderboard_reply
from tests.e2e.host import opened
from tests.whole import Service

SERVER, LAYOUT, PAR = 5, deal(DEFAULT_VARIANT, 7), 90
SHAPES = ((10, 100), (1_000, 1_000), (50_000, 20))  # players, and the days that each has played
NOW = 1_772_971_200  # Sunday 8 March 2026, so that twenty days reach into last week and last month
LONGER = (Period.WEEK, Period.MONTH, Period.ALL_TIME)


async def fill(location: str, players: int, days: int) -> None:
    chance, today = Random(players), calendar.day_at(NOW, "UTC", None)
    scores, worths = {}, defaultdict(list)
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
            await dailies.mark_kept(db, daily)
            keys = {period: calendar.period_key(period, day) for period in LONGER}
            for player in ids:
                home, helped = min(chance.randrange(120), 52), chance.random() < 0.2
                moves, won = home + chance.randrange(40, 90), home == 52
                beside = [52, 150] if helped and not won else [None, None]
                outcomes = Outcomes("".join(chance.choices(list(Outcome), k=PUZZLES)))
                points, parts = home + outcomes.points, [*beside, home, moves, str(outcomes)]
                scores[when.isoformat(), player] = [points, 1, moves, 1, *parts]
                worth = (points, int(won), won * (moves - PAR))
                for period, key in keys.items():
                    worths[period, key, player].append(worth)
        for (period, key, player), each in worths.items():
            counted = nlargest(BEST_DAYS, each) if period is Period.WEEK else each
            totals = map(sum, zip(*counted, strict=True))
            scores[key, player] = [*totals, len(each), None, None, None, None, ""]
        columns = ("server_id", "period", "player_id", "achieved", "unassisted", "moves", "days")
        columns += ("helped_home", "helped_moves", "alone_home", "alone_moves", "outcomes")
        rows = ((SERVER, *key, *score) for key, score in scores.items())
        await insert(db, "standings", (dict(zip(columns, row, strict=True)) for row in rows))


async def measure(location: str, players: int) -> list[float]:
    """Milliseconds to the finished message, for the first and last page of every period."""
    times = []
    async with Service.open(location, clock=lambda: NOW) as service:
        for period in Period:
            last = await service.leaderboards.page(Caller(10, "P", SERVER), period, players)
            caller = Caller(last.standings[-2].player_id, "P", SERVER)
            for _ in range(20):
                for page in (0, players):
                    began = time.perf_counter()
                    board = await service.leaderboards.page(caller, period, page)
                    leaderboard_reply(board)
                    times.append(1000 * (time.perf_counter() - began))
                    assert board.own and board.standings
                    assert len(board.around) == (3 if board.page < last.page else 0)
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
