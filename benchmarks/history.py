"""A long history beside a short one: `python -m benchmarks.history`.

Times `/stats` and the first and last page of `/history` through the real process, from the
interaction to its answer. Each player has a database and a process, and the two take turns.
The first `/stats`, which stores a subtotal, is timed apart.
"""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.stored import store_games
from bot.solver.pool import Solver
from cogs.stats import HistoryPage
from cogs.ui.buttons import PER_ROW
from tests.e2e.host import Host, button

FEW, MANY = 200, 20_000
ROUNDS, LIMIT = 30, 3


async def look_back(host: Host, games: int) -> dict[str, float]:
    """Milliseconds to each answer."""
    player, pages = host.user("regular", id="10"), games // PER_ROW
    stats = await host.slash(player, "stats")
    assert f"{games:,} games" in stats.text
    first = await host.slash(player, "history")
    assert f"page 1 of {pages}" in first.text.replace(",", "")
    # Next is given the id that it has on the page before the last.
    to_last = HistoryPage(pages - 1, "next").id
    first.message.controls[button(first.message, "Next")]["custom_id"] = to_last
    last = await host.press(player, first.message, to_last)
    assert f"page {pages} of {pages}" in last.text.replace(",", "")
    answers = {"/stats": stats, "/history, first page": first, "/history, last page": last}
    return {name: answer.done_ms for name, answer in answers.items()}


async def main() -> None:
    solver = Solver()
    await solver.ready()  # so that neither process spends the run compiling it
    await solver.close()
    times = defaultdict(lambda: defaultdict(list))
    async with AsyncExitStack() as stack:
        hosts = {}
        for games in (FEW, MANY):
            folder = Path(stack.enter_context(TemporaryDirectory()))
            hosts[games] = host = await stack.enter_async_context(Host(folder, settle=0))
            await store_games(host.location, games, games_each=games)
            await host.start()
            await host.slash(host.user("new"), "stats")  # the first picture loads the fonts
            times["/stats, first time"][games].append((await look_back(host, games))["/stats"])
        for _ in range(ROUNDS):
            for games, host in hosts.items():
                for name, milliseconds in (await look_back(host, games)).items():
                    times[name][games].append(milliseconds)
    for name, by_games in times.items():
        few, many = median(by_games[FEW]), median(by_games[MANY])
        print(
            f"{name:21} median {few:5.1f} ms at {FEW} games, {many:5.1f} ms at {MANY:,}:"
            f" {many / few:.1f} times{'' if many <= LIMIT * few else f', which is over {LIMIT}'}"
        )


if __name__ == "__main__":
    asyncio.run(main())
