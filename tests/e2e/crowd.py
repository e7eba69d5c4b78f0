"""Players who keep moving, and who remember what they were shown."""

import asyncio
import shutil
import signal
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.engine.game import Game
from tests.e2e.host import Host, damage, in_play, opened, shows
from tests.e2e.winning import DEALT, LABELS, LINE, WRITTEN
from tests.standin import Offline, Reply


class Player:
    def __init__(self, host: Host, name: str) -> None:
        self.host, self.user, self._random = host, host.user(name), Random(name)
        self.shown = self.asked = DEALT
        self.moves_shown = 0
        self._table = None

    async def sit_down(self) -> None:
        self._table = await self.host.begin(self.user)

    async def move(self) -> Reply:
        """Make one move, by command or by button. Its answer must be the table that follows."""
        reply = await self._ask()
        if reply.done_ms is None:
            self._table = None
            return reply
        assert shows(reply.message, self.asked.position), reply.text
        self.shown, self._table = self.asked, reply.message
        self.moves_shown += 1
        return reply

    async def play_until_offline(self) -> None:
        with suppress(Offline):
            while (await self.move()) and self.shown is self.asked:
                pass
        self._table = None

    def take_up(self, stored: Game) -> bool:
        """Go on from the stored game. False if it lacks a move that was shown."""
        whole = stored in (self.shown, self.asked)  # a move may be saved and not yet shown
        self.shown = self.asked = stored
        return whole and Game.from_history(stored.start, stored.done).position == stored.position

    async def _ask(self) -> Reply:
        game = self.shown
        if game.position.won:
            self.asked = game.retry()
            return await self.host.slash(self.user, "retry")
        move = LINE[game.move_count]
        self.asked = game.play((move,), autoplay=False)
        if self._table and self._random.random() < 0.7:
            return await self.host.tap(self.user, self._table, LABELS[game.move_count])
        return await self.host.slash(self.user, "move", WRITTEN[game.move_count])


async def seat(host: Host, count: int) -> list[Player]:
    players = [Player(host, f"player{number}") for number in range(count)]
    await asyncio.gather(*(player.sit_down() for player in players))
    return players


async def stop_under_load(
    host: Host, players: list[Player], moves: int, sig: int = signal.SIGKILL
) -> int | None:
    """Stop the bot once it has shown so many more moves."""
    goal = sum(player.moves_shown for player in players) + moves
    async with asyncio.TaskGroup() as group:
        for player in players:
            group.create_task(player.play_until_offline())
        await host.until(lambda: sum(player.moves_shown for player in players) >= goal)
        return await host.stop(sig)


async def audit(host: Host, players: list[Player]) -> list[str]:
    """What is wrong with the database. It reads a copy, to leave the recovery to the bot."""
    with TemporaryDirectory() as folder:
        copy = _copied(Path(host.location), Path(folder))
        faults = [f"damaged: {row}" for row in damage(copy)]
        async with opened(copy) as database, database.read() as db:
            for player in players:
                record = await in_play(db, int(player.user.id))
                if not player.take_up(record.game):
                    faults.append(f"{player.user.name} lost a move")
    return faults


def _copied(database: Path, folder: Path) -> Path:
    for file in database.parent.glob(f"{database.name}*"):
        shutil.copy(file, folder)
    return folder / database.name
