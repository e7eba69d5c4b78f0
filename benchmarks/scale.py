"""Every command and button, with many games stored and with few: `python -m benchmarks.scale`.

Each database has a real process. The two take turns at each step of one tour, so that a busy
machine weighs on both alike. A time runs from the interaction to its answer, and is the median of
the rounds. A command that the tour uses several times is given by its worst ratio.
"""

import argparse
import asyncio
import sys
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.clubs import GAMES_IN_A_SERVER, MEMBERS
from benchmarks.tour import TOUR, Visit, every_command_name, every_press_name, furnish
from bot.solver.pool import Solver
from tests.e2e.host import Host

FEW, LIMIT = GAMES_IN_A_SERVER, 2
# Each round uses up two regulars, and the first only warms up. The last regular won yesterday.
MOST_ROUNDS = (MEMBERS - 1) // 2 - 1


async def take_tours(hosts: dict[int, Host], rounds: int):
    """Milliseconds by step and its name, then by the number of games stored."""
    times = defaultdict(lambda: defaultdict(list))
    for number in range(1 + rounds):
        visits = [(games, await Visit.begin(host, number)) for games, host in hosts.items()]
        for index, step in enumerate(TOUR):
            for games, visit in visits[:: -1 if number % 2 else 1]:
                name = await visit.take(step)
                if number:
                    times[index, name][games].append(visit.last.done_ms or visit.last.ack_ms)
    return times


def report(times, many: int, expected: set[str]) -> list[str]:
    """Print the ratios, and return what is wrong."""
    medians = defaultdict(list)
    for (_, name), by_games in times.items():
        medians[name].append((median(by_games[FEW]), median(by_games[many])))
    wrong = [f"{name} is not in the tour" for name in sorted(expected - medians.keys())]
    print(f"{'':24}{FEW:>10,}{many:>13,} games")
    for name, pairs in sorted(medians.items()):
        few_ms, many_ms = max(pairs, key=lambda pair: pair[1] / pair[0])
        print(f"{name:24}{few_ms:7.1f} ms{many_ms:10.1f} ms{many_ms / few_ms:6.2f} times")
        if many_ms > LIMIT * few_ms:
            wrong.append(f"{name} takes over {LIMIT} times as long")
    return wrong


async def main(many: int, rounds: int) -> list[str]:
    presses = every_press_name()
    solver = Solver()
    await solver.ready()  # so that neither process spends the run compiling it
    await solver.close()
    async with AsyncExitStack() as stack:
        hosts = {}
        for games in (many, FEW):
            folder = Path(stack.enter_context(TemporaryDirectory()))
            hosts[games] = host = await stack.enter_async_context(Host(folder, keep_files=False))
            await furnish(host, games, 1 + rounds)
            await host.start()
        times = await take_tours(hosts, rounds)
        commands = every_command_name(hosts[FEW])
    return report(times, many, commands | presses)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=1_000_000)
    parser.add_argument(
        "--rounds", type=int, choices=range(1, MOST_ROUNDS + 1), default=MOST_ROUNDS
    )
    arguments = parser.parse_args()
    if arguments.games < 2 * FEW:
        parser.error(f"games must be at least {2 * FEW:,}")
    sys.exit("\n".join(asyncio.run(main(arguments.games, arguments.rounds))) or None)
