"""Hosting the real `alleys run` behind the stand-in, and looking at what it has stored."""

import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from bot.engine.variants import DEFAULT_VARIANT
from bot.model.findings import Difficulty
from bot.model.outbox import Shards, Topic, shard_key
from bot.modes.daily.store import settings
from bot.modes.daily.values import DailyKind, Server
from bot.render.text import alt_text
from bot.store import games, is_postgres, open_database, outbox, seats
from cogs.ui.presses import Choose
from cogs.ui.responder import ANSWER_FOLLOWS
from tests.e2e.winning import DEAL
from tests.standin import StandIn

ALLEYS = [sys.executable, "-m", "bot"]


class Host(StandIn):
    """A stand-in that knows how to start the bot, whose folder holds its log."""

    def __init__(self, folder: Path, location: str | None = None, **options) -> None:
        super().__init__(**options)
        self.folder = folder
        self.location = location or str(folder / "alleys.db")
        self._log = folder / "log.txt"
        self._log.touch()

    @property
    def log(self) -> str:
        return self._log.read_text()

    async def start(self, *, shard: int | None = None, env=None, **options):
        """With `shard`, one of two processes."""
        settings = {
            "ALLEYS_DATABASE": self.location,
            "ALLEYS_LOG_LEVEL": "DEBUG",
            "ALLEYS_SHARDS": "" if shard is None else f"{shard}/2",
        }
        with self._log.open("ab") as log:
            return await self.launch(
                [*ALLEYS, "run"],
                env=settings | (env or {}),
                shards=None if shard is None else [shard],
                ports=[urlsplit(self.location).port or 5432] if is_postgres(self.location) else [],
                cwd=self.folder,
                stdout=log,
                stderr=log,
                **options,
            )

    async def exit_status(self) -> int:
        await self.until(lambda: self.process.returncode is not None)
        return self.process.returncode

    async def slash(self, who, name, /, *positional, **options):
        """Also waits for the public answer that follows a deferral, as on a busy machine."""
        reply = await super().slash(who, name, *positional, **options)
        if reply.original and reply.original.content == ANSWER_FOLLOWS:
            await self.until(lambda: reply.followups or not self.online)
            reply.done_ms = reply.age * 1000 if reply.followups else None
        return reply

    async def begin(self, who):
        """Deal the game that `winning` wins, and return its table."""
        await self.slash(who, "settings", autoplay=False)
        return (await self.slash(who, "new", deal=DEAL)).message

    async def stored(self, who):
        """The game that the user has in play."""
        async with opened(self.location) as database, database.read() as db:
            return await in_play(db, int(self.user(who).id))

    async def is_stored(self, who, message) -> bool:
        """Whether the message has one picture, of the position in the database."""
        return shows(message, (await self.stored(who)).game.position)

    def tables(self):
        return [message for message in self.messages.values() if message.files]

    async def tap(self, who, message, label):
        return await self.press(who, message, button(message, label))

    async def due(self, kind=DailyKind.NEXT_POST, now: float | None = None) -> list[int]:
        """The subjects of the outbox's items of one kind whose time has come."""
        async with opened(self.location) as database, database.read() as db:
            items = await outbox.due(db, kind, Shards(), int(now or time.time()))
        return [item.topic.subject_id for item in items]

    async def make_due(self, due_servers, due_at: int = 0) -> None:
        """Set servers up for a post at midnight, which has always passed.

        Their deals are easy ones, or a test would take far longer on a Monday.
        """
        async with opened(self.location) as database, database.write(0) as db:
            for each in due_servers:
                server = Server(
                    int(each.id), "UTC", DEFAULT_VARIANT, int(each.channel_id), hour=0, post=True
                )
                await settings.save(db, replace(server, level=Difficulty.EASY))
                topic = Topic(DailyKind.NEXT_POST, server.id)
                await outbox.schedule(db, topic, due_at, server.id, shard_key(server.id))


@asynccontextmanager
async def opened(location):
    database = await open_database(str(location))
    try:
        yield database
    finally:
        await database.close()


async def in_play(db, player_id):
    game_id = (await seats.in_play(db, player_id)).game_id
    return (await games.load(db, game_id, player_id))[0]


def button(message, label):
    """The id of the first button whose label begins so."""
    found = [key for key, b in message.controls.items() if b["label"].startswith(label)]
    assert found, f"no button {label!r} under: {message.content}"
    return found[0]


def choices(message) -> list[str]:
    """The ids of the controls that move cards."""
    return [key for key in message.controls if key.split(":")[1] == Choose.verb]


def shows(message, position) -> bool:
    return [file.description for file in message.files] == [alt_text(position)]


def damage(path) -> list:
    """What SQLite's own checks find wrong with a file."""
    with closing(sqlite3.connect(path)) as db:
        found = [*db.execute("PRAGMA integrity_check"), *db.execute("PRAGMA foreign_key_check")]
    return [row for row in found if row != ("ok",)]
