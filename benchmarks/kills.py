"""Kills the bot at random under load, and looks for lost moves: `python -m benchmarks.kills`."""

import argparse
import asyncio
import sys
from pathlib import Path
from random import randint
from tempfile import TemporaryDirectory

from tests.e2e.crowd import audit, seat, stop_under_load
from tests.e2e.host import Host

PLAYERS = 20
MOVES_OF_LOAD = (10, 200)


async def measure(folder: Path, kills: int) -> bool:
    faults: list[str] = []
    cut_off = 0
    async with Host(folder, settle=0, history=5000, keep_files=False) as host:
        await host.start()
        players = await seat(host, PLAYERS)
        for kill in range(1, kills + 1):
            await stop_under_load(host, players, randint(*MOVES_OF_LOAD))
            cut_off += sum(player.asked is not player.shown for player in players)
            faults += [f"kill {kill}: {fault}" for fault in await audit(host, players)]
            await host.start()
        await asyncio.gather(*(player.move() for player in players))
    shown = sum(player.moves_shown for player in players)
    print(
        f"{kills} kills, {PLAYERS} players, {shown:,} moves shown, {cut_off:,} cut off unanswered"
    )
    print("\n".join(faults) or "No shown move was lost, and the database was sound every time.")
    return not faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=100)
    with TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(measure(Path(folder), parser.parse_args().kills)))
