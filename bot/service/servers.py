"""A server's set-up, its morning post, and what becomes of it when the bot is removed."""

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Any

from bot.model.dailies import MorningPost, Period, Server, Shards
from bot.service import calendar, scoring
from bot.service.dailies import Dailies
from bot.service.desk import Desk
from bot.store import dailies, servers
from bot.store.standings import Ranking

KEPT_AFTER_REMOVAL = 7 * 24 * 3600
_PODIUM_PLACES, _PODIUM_NAMES = 3, 10


@dataclass(frozen=True)
class Servers:
    desk: Desk
    dailies: Dailies

    async def settings(self, server_id: int) -> Server:
        async with self.desk.database.read() as db:
            return await servers.load(db, server_id)

    async def set_up(self, server_id: int, **changes: Any) -> Server:
        """Change fields of `Server`. A new zone or variant takes effect with the next deal."""
        async with self.desk.database.read() as db:
            timezone = (await servers.load(db, server_id)).timezone
            has_dealt = await dailies.latest(db, server_id) is not None
        if has_dealt and changes.get("timezone", timezone) != timezone:
            # Today is fixed under the old zone first, or the new one could step over it.
            await self.dailies.today(server_id)
        async with self.desk.database.write(server_id) as db:
            server = replace(await servers.load(db, server_id), **changes)
            server = replace(server, fault=None) if server.post else server
            await servers.save(db, server)
            await servers.set_due(db, server_id, self.desk.now() if server.post else None)
        return server

    async def due(self, shards: Shards) -> list[int]:
        """The servers to call `claim_post` for."""
        async with self.desk.database.read() as db:
            return await servers.due(db, shards, self.desk.now())

    async def claim_post(self, server_id: int) -> MorningPost | None:
        """Today's post, if its hour has come and it has never been claimed. It must be sent."""
        async with self.desk.database.write(server_id) as db:
            server = await servers.load(db, server_id)
            day = await scoring.current_day(db, server_id, self.desk.now())
            if self.desk.now() < (due_at := calendar.post_time(day, server.hour)):
                await servers.set_due(db, server_id, due_at if server.post else None)
                return None
        daily = await self.dailies.today(server_id)
        async with self.desk.database.write(server_id) as db:
            if daily.day != day or server != await servers.load(db, server_id):
                return None  # overtaken by midnight or by an admin, and still due
            await servers.set_due(db, server_id, day.closes_at if server.post else None)
            if not (server.post and server.channel_id and await dailies.claim_post(db, daily)):
                return None
            yesterday = await dailies.by_day(db, server_id, day.number - 1)
            key = calendar.period_key(Period.YESTERDAY, yesterday.day) if yesterday else ""
            ranking = Ranking(db, server_id, key)
            top = await ranking.page(0, _PODIUM_NAMES, day.number - 1)
            podium = tuple(standing for standing in top if standing.place <= _PODIUM_PLACES)
            unnamed = await ranking.tied_after(podium[-1]) if len(podium) == _PODIUM_NAMES else 0
            streak = await scoring.server_streak(db, server_id, day)
        return MorningPost(server.channel_id, day, daily.layout, yesterday, podium, unnamed, streak)

    async def stop_posts(self, server_id: int, fault: str) -> None:
        async with self.desk.database.write(server_id) as db:
            server = await servers.load(db, server_id)
            await servers.save(db, replace(server, post=False, fault=fault))
            await servers.set_due(db, server_id, None)

    async def fault_told(self, server_id: int) -> None:
        async with self.desk.database.write(server_id) as db:
            await servers.save(db, replace(await servers.load(db, server_id), fault=None))

    async def set_present(self, server_id: int, present: bool) -> None:
        async with self.desk.database.write(server_id) as db:
            await servers.set_removed(db, server_id, None if present else self.desk.now())

    async def tidy(self, shards: Shards, present: Set[int]) -> None:
        """Notice comings and goings that the bot was offline for, and delete what has expired."""
        now = self.desk.now()
        async with self.desk.database.read() as db:
            removals = await servers.removals(db, shards)
        for server_id, removed_at in removals.items():
            if (server_id in present) != (removed_at is None):
                await self.set_present(server_id, server_id in present)
            elif removed_at is not None and now >= removed_at + KEPT_AFTER_REMOVAL:
                async with self.desk.database.write(server_id) as db:
                    await servers.delete(db, server_id, now)
        async with self.desk.database.write_once() as db:
            await dailies.delete_spent(db, now)
