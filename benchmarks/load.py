"""500 players at once, with hints and replays mixed in: `python -m benchmarks.load`.

First the time to each answer in spells at a steady rate, beside the floor bot. Then the
bot's memory, with its child processes, over 50,000 moves made as fast as they are answered.
"""

import argparse
import asyncio
import gc
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.moves import QUIET
from benchmarks.regulars import Regular, wins
from tests.e2e.host import Host
from tests.standin import Reply, StandIn

PLAYERS = 500
HINTS_PER_MOVE, REPLAYS_PER_MOVE = 0.05, 0.005
WARM_UP_MOVES, AT_ONCE = 10_000, 4
Turn = Callable[[], Awaitable[list[tuple[str, Reply]]]]


def turn_of(player: Regular, chance: Random, replays: float = REPLAYS_PER_MOVE) -> Turn:
    async def turn() -> list[tuple[str, Reply]]:
        replies = await (player.tap_move if chance.random() < 0.5 else player.type_move)()
        answers = [("move", reply) for reply in replies]
        if chance.random() < HINTS_PER_MOVE and not player.has_won:
            answers.append(("hint", await player.hint()))
        if chance.random() < replays:
            answers.append(("replay", await player.command("replay")))
        return answers

    return turn


async def at_a_steady_rate(turns: list[Turn], seconds: int, rate: int) -> dict[str, list[Reply]]:
    """Moves arrive at random, whether or not earlier ones have been answered."""
    answers, chance, tasks = defaultdict(list), Random(1), []
    gc.disable()  # a pause of this process would be counted against the bot
    due = time.monotonic()
    for _, turn in zip(range(seconds * rate), cycle(turns)):
        due += chance.expovariate(rate)
        await asyncio.sleep(due - time.monotonic())
        tasks.append(asyncio.create_task(turn()))
    for replies in await asyncio.gather(*tasks):
        for kind, reply in replies:
            answers[kind].append(reply)
            answers["all"].append(reply)
    gc.enable()
    return answers


def report(name: str, replies: list[Reply], floor: float | None = None) -> float:
    times = [reply.done_ms for reply in replies]
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    ratio = f"  {p99 / floor:.1f} times the floor's p99" if floor else ""
    print(
        f"{name:7} {len(times):5} answers  median {median(times):6.1f} ms  p99 {p99:6.1f} ms"
        f"  slowest {max(times):6.0f} ms{ratio}"
    )
    return p99


async def floor_latency(seconds: int, rate: int) -> float:
    async with StandIn(**QUIET) as floor:
        await floor.launch([sys.executable, str(Path(__file__).with_name("floorbot.py"))])

        async def turn() -> list[tuple[str, Reply]]:
            return [("move", await floor.slash("ann", "move", "3 f"))]

        return report("floor", (await at_a_steady_rate([turn], seconds, rate))["all"])


async def flat_out(turns: list[Turn], moves: int) -> None:
    async def take_turns(share: list[Turn]) -> None:
        for _, turn in zip(range(moves // AT_ONCE), cycle(share)):
            await turn()

    await asyncio.gather(*(take_turns(turns[start::AT_ONCE]) for start in range(AT_ONCE)))


async def warm_up(players: list[Regular], chance: Random) -> None:
    """Replays one win, and leaves the players at every stage of a game."""
    await players[0].deal()
    while not players[0].has_won:
        await players[0].type_move()
    await players[0].command("replay")
    for player in players:
        for _ in range(chance.randrange(1, 2 * WARM_UP_MOVES // PLAYERS)):
            await player.type_move()


async def main(seconds: int, rates: list[int], moves: int) -> None:
    games, chance = wins(PLAYERS + (WARM_UP_MOVES + moves) // 45), Random(2)
    floor = await floor_latency(seconds // 4, max(rates))
    with TemporaryDirectory() as folder:
        async with Host(Path(folder), **QUIET | {"history": 3 * WARM_UP_MOVES}) as host:
            await host.start(env={"ALLEYS_LOG_LEVEL": "INFO"})
            players = [Regular(host, f"player{number}", games) for number in range(PLAYERS)]
            await warm_up(players, chance)
            turns = [turn_of(player, chance) for player in players]
            for rate in rates:
                before = host.usage().cpu_seconds
                answers = await at_a_steady_rate(turns, seconds, rate)
                busy = (host.usage().cpu_seconds - before) / seconds
                print(f"{rate} moves a second, on {busy:.2f} of a core:")
                for kind, replies in answers.items():
                    report(kind, replies, floor)
            turns = [turn_of(player, chance, REPLAYS_PER_MOVE / 5) for player in players]
            start = host.usage()
            print(f"after warm-up: {start.rss_bytes / 1e6:.0f} MB in {start.processes} processes")
            for fifth in range(1, 6 if moves else 0):
                await flat_out(turns, moves // 5)
                grown = (host.usage().rss_bytes - start.rss_bytes) / 1e6
                print(f"after {moves * fifth // 5:,} more moves: {grown:+.1f} MB")
            assert not host.errors, host.errors[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--rates", type=int, nargs="+", default=[40, 50], help="moves a second")
    parser.add_argument("--moves", type=int, default=50_000)
    arguments = parser.parse_args()
    asyncio.run(main(arguments.seconds, arguments.rates, arguments.moves))
