"""A server whose days a test turns, with the service beside the real process to play them fast."""

import asyncio
import os
from datetime import UTC, datetime, timedelta
from functools import partial

from bot.model.players import Caller
from bot.modes.daily.values import DailyKind
from tests.dailies import reach
from tests.e2e.unhurried import start_unhurried
from tests.standin import PATIENCE_SECONDS

SUNDAY = datetime(2026, 3, 1, 12, tzinfo=UTC)


class FileClock:
    """The time for every process: when a file was last changed. It moves only if it is told to."""

    def __init__(self, path):
        path.touch()
        self._path, self.read = path, partial(os.path.getmtime, path)
        os.utime(path, (0, SUNDAY.timestamp()))

    def advance(self, **by):
        os.utime(self._path, (0, self.read() + timedelta(**by).total_seconds()))


class Club:
    def __init__(self, host, service, clock, monkeypatch):
        self.host, self.service, self.clock = host, service, clock
        self._monkeypatch = monkeypatch

    async def start(self):
        replaced = {"bot.client.clock": self.clock.read, "cogs.ui.outbox.POLL_SECONDS": 0.05}
        await start_unhurried(self.host, self._monkeypatch, replaced)

    async def play(self, **cards_home):
        """Have each of these members bring so many cards home in today's deal."""
        for name, cards in cards_home.items():
            caller = Caller(int(self.host.user(name).id), name, int(self.host.guild_id))
            await reach(self.service, caller, cards)

    def posted(self, words):
        return [post.message for post in self.host.posts if words in post.message.content]

    async def held_by(self, role, *names):
        """Wait until just these members hold a role, and the bot has no more to do about it."""
        wanted = {self.host.user(name).id for name in names}
        await self.host.until(lambda: role.holders == wanted)
        await self.delivered(DailyKind.ROLES)
        assert role.holders == wanted

    async def has_no_champions_role(self):
        settings = partial(self.service.setup.settings, int(self.host.guild_id))
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (await settings()).champion_role_id:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def delivered(self, kind):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while await self.host.due(kind, self.clock.read()):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
