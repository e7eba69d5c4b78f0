"""How the default daily treats players of mixed skill: `python -m benchmarks.fortnight`.

First the player of `tests/fallible.py`, at sight 100, has one try at many deals of each weekday.
Then nine members of one server play for a fortnight, with no help and no undo. The deals are
drawn as a server's are, so every run has others.
"""

import argparse
import asyncio
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.solver_players import aimless, greedy
from bot.engine.cards import DECK
from bot.engine.goals import Goal, lower_bound
from bot.engine.position import Move, Position, write_moves
from bot.engine.rules import legal_moves
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.model.players import Caller
from bot.model.views import TableView
from bot.modes.daily.outcomes import PUZZLES
from bot.modes.daily.ranking_values import Period
from tests.fallible import play
from tests.whole import Service

MONDAY, SIGHT = datetime(2026, 3, 2, 12, tzinfo=UTC), 100
WEEK, WEEKS, SERVER = 7, 2, 1
_MISJUDGMENT = 0.5


class Member(NamedTuple):
    name: str
    lines: int
    """How many lines they imagine at each try of a puzzle."""
    on_the_deal: Callable[[Position, Random], tuple[Move, ...]] | None
    away: tuple[int, ...] = ()
    """The weekdays that they skip. Monday is 0."""


MEMBERS = (
    Member("sight 400", 100, partial(play, sight=400)),
    Member("sight 400, no weekends", 100, partial(play, sight=400), away=(5, 6)),
    Member("sight 100", 30, partial(play, sight=100)),
    Member("sight 100, no Wednesdays", 30, partial(play, sight=100), away=(2,)),
    Member("sight 25", 10, partial(play, sight=25)),
    Member("greedy", 3, greedy),
    Member("aimless, three days", 1, aimless, away=(1, 3, 5, 6)),
    Member("puzzles only, keen", 100, None),
    Member("puzzles only, hasty", 3, None),
)


class Clock:
    def __init__(self) -> None:
        self.now = MONDAY

    def __call__(self) -> float:
        return self.now.timestamp()

    def next_day(self) -> None:
        self.now += timedelta(days=1)


def imagine(position: Position, goal: Goal, chance: Random) -> tuple[Move, ...]:
    """One line, in which each move is the one that seems to leave least in the goal's way."""
    line: tuple[Move, ...] = ()
    while len(line) < goal.moves and not goal.reached(position):
        seeming = {
            move: chance.gauss(lower_bound(position.after(move), goal), _MISJUDGMENT)
            for move in legal_moves(position)
        }
        if not seeming:
            break
        line += (move := min(seeming, key=seeming.get),)
        position = position.after(move)
    return line


def best_imagined(start: Position, goal: Goal, lines: int, chance: Random) -> tuple[Move, ...]:
    imagined = (imagine(start, goal, chance) for _ in range(lines))
    return min(imagined, key=lambda line: lower_bound(start.after(*line), goal))


async def play_puzzles(service: Service, caller: Caller, lines: int, chance: Random) -> None:
    async def attempt(table: TableView) -> bool:
        line = best_imagined(table.position, table.details.puzzle.goal, lines, chance)
        return (await service.moves.play(caller, write_moves(line))).record.status.succeeded

    for _ in range(PUZZLES):
        if not await attempt(await service.daily_puzzles.open(caller)):
            await attempt(await service.moves.retry(caller))


async def play_day(service: Service, caller: Caller, member: Member, chance: Random) -> None:
    await play_puzzles(service, caller, member.lines, chance)
    if member.on_the_deal:
        table = await service.dailies.play(caller)
        for move in member.on_the_deal(table.position, chance):
            if (await service.moves.play(caller, write_moves([move]))).record.status.over:
                break


async def weekdays(service: Service, clock: Clock, variant: Variant, count: int) -> None:
    chance, servers, won = Random(0), range(SERVER + 1, SERVER + 1 + count), 0
    for server_id in servers:
        await service.setup.set_up(server_id, variant=variant)
    for _ in range(WEEK):
        drawn = [await service.days.today(server_id) for server_id in servers]
        home = [d.layout.after(*play(d.layout, chance, SIGHT)).cards_home for d in drawn]
        won += home.count(len(DECK))
        print(
            f"{clock.now:%A}, {drawn[0].level}: {home.count(len(DECK))} of {count} won, "
            f"median {median(home):g} cards home",
            flush=True,
        )
        clock.next_day()
    print(f"In all: {won} of {WEEK * count} won, {won / (WEEK * count):.0%}\n", flush=True)


async def fortnight(service: Service, clock: Clock, variant: Variant) -> None:
    chance, cells, streaks = Random(0), defaultdict(list), {}
    callers = {member: Caller(id, member.name, SERVER) for id, member in enumerate(MEMBERS, 1)}
    await service.setup.set_up(SERVER, variant=variant)
    for caller in callers.values():
        await service.players.prefer(caller, autoplay=False)  # their lines hold every move
    for day in range(WEEKS * WEEK):
        for member, caller in callers.items():
            if day % WEEK not in member.away:
                await play_day(service, caller, member, chance)
            own = (await service.leaderboards.page(caller, Period.TODAY)).own
            cells[member].append(f"{own.points if own else '-':>4}")
            if day % WEEK == WEEK - 1:
                week = (await service.leaderboards.page(caller, Period.WEEK)).own
                cells[member].append(f"{week.points:6} ")
                streaks[member] = week.streak
        clock.next_day()
    days = "".join(f"{MONDAY + timedelta(day):%a}".rjust(4) for day in range(WEEK))
    print(f"{'':24}{f'{days}  week ' * WEEKS} streak")
    for member in MEMBERS:
        print(f"{member.name:24}{''.join(cells[member])}{streaks[member]:7}")


async def measure(location: str, variant: Variant, count: int) -> None:
    async with Service.open(location, clock=(clock := Clock())) as service:
        await service.solver.ready()
        await weekdays(service, clock, variant, count)
        await fortnight(service, clock, variant)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", type=int, nargs="?", default=100, help="for each weekday")
    parser.add_argument("--variant", choices=VARIANTS, default=DEFAULT_VARIANT.key)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        asyncio.run(measure(str(Path(folder, "alleys.db")), VARIANTS[args.variant], args.deals))
