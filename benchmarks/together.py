"""A shared move beside a solo one, and a race of 50: `python -m benchmarks.together`.

The two kinds of move alternate on the same deals, so that a busy machine weighs on both alike.
"""

import argparse
import asyncio
import time
from bisect import bisect_left
from contextlib import AsyncExitStack
from itertools import cycle, islice, pairwise
from random import Random
from statistics import median

from benchmarks.moves import start
from benchmarks.regulars import wins
from tests.e2e.channel import public, quarter_of_an_hour_passes
from tests.e2e.host import Host, choices, shows
from tests.standin import Reply

RACERS, GLOBAL_LIMIT, THINKING_SECONDS = 50, 50, (0.5, 2.5)
_PAUSE_SECONDS = 0.01  # for what follows an answer, such as deleting the table before it


async def shared_against_solo(host: Host, deals: int) -> None:
    """Print the median time from a typed move to its table, as Discord sees it."""
    team, loner = cycle(("ann", "bob", "cy")), host.user("di", channel_id=await host.add_channel())
    solo: list[float] = []
    shared: list[float] = []
    for played, (number, decisions) in enumerate(islice(wins(deals + 1), deals + 1)):
        await host.slash(loner, "new", deal=str(number))
        for _ in range(3):
            await host.slash(next(team), "together", deal=str(number))
        await asyncio.sleep(0.5)  # while the deal's par is found
        for move, game in decisions:
            for who, times in ((loner, solo), (next(team), shared)):
                reply = await host.slash(who, "move", str(move))
                assert shows(reply.message, game.position), reply.text
                if played:  # the first deal warms up
                    times.append(reply.done_ms)
                await asyncio.sleep(_PAUSE_SECONDS)
    assert not host.errors, host.errors[0]
    print(f"solo move    {median(solo):5.2f} ms at the median of {len(solo):,}")
    print(f"shared move  {median(shared):5.2f} ms  {median(shared) / median(solo):4.2f} times")


async def crowded_race(host: Host, seconds: float) -> None:
    """Print what a race asks of Discord, when all join at once and then press at random."""
    channel = await host.add_channel()
    board = (await host.slash(host.user("ann", channel_id=channel), "race")).message
    await asyncio.sleep(1)  # for the bot to store its token
    await quarter_of_an_hour_passes(host)  # from then on, edits count against the rate limit
    requests: list[tuple[float, str]] = []
    answers: list[Reply] = []
    timing = asyncio.create_task(_time_requests(host, requests))
    ends = time.monotonic() + seconds

    async def race(name: str) -> None:
        chance = Random(name)
        answers.append(joined := await host.tap(name, board, "Join"))
        table = joined.followups[-1] if joined.followups else joined.message
        while time.monotonic() < ends:
            await asyncio.sleep(chance.uniform(*THINKING_SECONDS))
            live = choices(table) or [*table.controls]
            answers.append(await host.press(name, table, chance.choice(live)))

    await asyncio.gather(*(race(f"racer{number}") for number in range(RACERS)))
    timing.cancel()
    assert public(host, channel) == [board]
    edits = [at for at, line in requests if line.startswith("PATCH") and board.id in line]
    counted = [at for at, line in requests if "/channels/" in line]
    print(f"race of {RACERS}   {len(answers):,} presses in {seconds:.0f} s")
    print(f"unanswered   {sum(reply.kind is None for reply in answers)}")
    print(f"429s         {host.rate_limited}, and {len(host.errors)} other refusals")
    print(f"in a second  {_busiest([at for at, _ in requests])} requests at most")
    print(f"             {_busiest(counted) / GLOBAL_LIMIT:4.2f} of the limit, without replies")
    gap = min(later - earlier for earlier, later in pairwise(edits))
    print(f"scoreboard   {len(edits)} edits, at least {gap:.2f} s apart")


async def _time_requests(host: Host, timed: list[tuple[float, str]]) -> None:
    while True:
        host.requests.clear()
        await asyncio.sleep(0.002)
        timed += [(time.monotonic(), line) for line in host.requests]


def _busiest(times: list[float]) -> int:
    return max((bisect_left(times, at + 1) - first for first, at in enumerate(times)), default=0)


async def main(deals: int, seconds: float) -> None:
    async with AsyncExitStack() as opened:
        host = await start(opened)
        await shared_against_solo(host, deals)
        await crowded_race(host, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=12)
    parser.add_argument("--seconds", type=float, default=45, help="how long the race is played")
    options = parser.parse_args()
    asyncio.run(main(options.deals, options.seconds))
