"""The bot's CPU time for a move, beside a bot that does nothing: `python -m benchmarks.moves`.

What is compared runs in alternating rounds, so that a busy machine weighs on both sides alike.
"""

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.regulars import Regular, wins
from benchmarks.stored import store_games
from tests.e2e.host import Host
from tests.standin import Reply, StandIn

ROUNDS, PER_ROUND, WARM_UP = 10, 300, 600
QUIET = {"settle": 0, "history": 5000, "keep_files": False, "update_wait": 30}
Act = Callable[[], Awaitable[list[Reply]]]


async def compare(*sides: tuple[str, StandIn, Act]) -> None:
    """Print each side's CPU time per interaction, and its ratio to the first side's."""
    seconds, replies, requests = ([0] * len(sides) for _ in range(3))
    for turn in range(ROUNDS + 1):
        for side, (_, host, act) in enumerate(sides):
            before, sent = host.usage().cpu_seconds, []
            while len(sent) < (PER_ROUND if turn else WARM_UP):
                sent += await act()
            await asyncio.sleep(0.1)  # for what follows the answer
            if turn:
                seconds[side] += host.usage().cpu_seconds - before
                replies[side] += len(sent)
                requests[side] += sum(len(reply.calls) for reply in sent)
    costs = [1000 * spent / count for spent, count in zip(seconds, replies, strict=True)]
    for side, (name, host, _) in enumerate(sides):
        assert not host.errors, host.errors[0]
        print(
            f"{name:34} {costs[side]:5.2f} ms  {costs[side] / costs[0]:4.2f} times"
            f"  {requests[side] / replies[side]:4.2f} requests"
        )
    print()


async def start(opened: AsyncExitStack, stored_games: int = 0) -> Host:
    folder = Path(opened.enter_context(TemporaryDirectory()))
    host = await opened.enter_async_context(Host(folder, **QUIET))
    await store_games(host.location, stored_games)
    await host.start(env={"ALLEYS_LOG_LEVEL": "INFO"})
    return host


async def start_floor(opened: AsyncExitStack) -> StandIn:
    floor = await opened.enter_async_context(StandIn(**QUIET))
    await floor.launch([sys.executable, str(Path(__file__).with_name("floorbot.py"))])
    return floor


async def floor_move(floor: StandIn) -> list[Reply]:
    return [await floor.slash("bob", "move", "3 f")]


async def against_the_floor(opened: AsyncExitStack) -> None:
    floor = await start_floor(opened)
    table = (await floor.slash("ann", "move", "3 f")).message

    async def floor_press() -> list[Reply]:
        nonlocal table
        if table.id not in floor.messages:
            table = (await floor.slash("ann", "move", "3 f")).message
        return [await floor.press("ann", table, "k:0")]

    host, games = await start(opened), wins(160)
    typist, tapper = Regular(host, "ann", games), Regular(host, "bob", games)
    await compare(
        ("floor, /move", floor, partial(floor_move, floor)), ("/move", host, typist.type_move)
    )
    await compare(("floor, press", floor, floor_press), ("press", host, tapper.tap_move))


async def beside(opened: AsyncExitStack, checkout: Path) -> None:
    """Set this tree's /move beside another's, such as the last release's."""
    floor = await start_floor(opened)
    other = await opened.enter_async_context(
        Host(Path(opened.enter_context(TemporaryDirectory())), **QUIET)
    )
    await other.start(env={"ALLEYS_LOG_LEVEL": "INFO", "PYTHONPATH": str(checkout)})
    hosts = {checkout.name: other, "this tree": await start(opened)}
    await compare(
        ("floor, /move", floor, partial(floor_move, floor)),
        *((f"/move, {n}", h, Regular(h, "ann", wins(80)).type_move) for n, h in hosts.items()),
    )


async def late_in_a_game(opened: AsyncExitStack) -> None:
    host = await start(opened)

    async def shuttle(name: str, moves_before: int) -> Act:
        """The same move at the same depth each time, taken back by an undo that is counted too."""
        await host.slash(name, "new", deal="100024")
        await host.slash(name, "move", "3 f, 4 f, 2 1")
        for number in range(moves_before - 3):
            await host.slash(name, "move", ("1 7", "7 1")[number % 2])

        async def act() -> list[Reply]:
            replies = [await host.slash(name, "move", "1 7"), await host.slash(name, "undo")]
            assert f"{moves_before:,} moves" in replies[1].text
            return replies

        return act

    early, late = await shuttle("ann", 9), await shuttle("bob", 1999)
    await compare(("move 10", host, early), ("move 2,000", host, late))


async def in_other_languages(opened: AsyncExitStack) -> None:
    host = await start(opened)
    players = {
        locale: Regular(host, host.user(locale, locale=locale), wins(80))
        for locale in ("en-US", "de", "ru", "ja")
    }
    await compare(*((f"/move, {locale}", host, p.type_move) for locale, p in players.items()))


async def among_many_games(opened: AsyncExitStack) -> None:
    sides = []
    for stored in (1_000, 1_000_000):
        host = await start(opened, stored)
        sides.append((f"{stored:,} games stored", host, Regular(host, "ann", wins(80)).type_move))
    await compare(*sides)


PARTS = {
    "floor": against_the_floor,
    "late": late_in_a_game,
    "many": among_many_games,
    "languages": in_other_languages,
}


async def main(parts: list[Callable[[AsyncExitStack], Awaitable[None]]]) -> None:
    for part in parts:
        async with AsyncExitStack() as opened:
            await part(opened)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help=beside.__doc__)
    options = parser.parse_args()
    if options.beside:
        asyncio.run(main([partial(beside, checkout=options.beside.resolve())]))
    else:
        asyncio.run(main([PARTS[options.only]] if options.only else list(PARTS.values())))
