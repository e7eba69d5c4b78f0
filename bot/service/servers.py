"""A server's settings, its morning post, and deleting its data once it has gone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.model.outbox import Kind, SentMessage, Shards, Topic
from bot.modes.daily import calendar
from bot.modes.daily.dailies import Dailies, current_day
from bot.modes.daily.posts import compose_post
from bot.modes.daily.store import dailies, standings
from bot.modes.daily.values import MorningPost, Server
from bot.modes.race.store import races
from bot.store import messages, outbox, servers, spent
from bot.store.database import NOBODY, Database
from bot.store.servers import Presence

_DAY = 24 * 3600
KEPT_AFTER_REMOVAL, KEPT_UNUSED, KEPT_MESSAGES = 7 * _DAY, 400 * _DAY, 30 * _DAY


@dataclass(frozen=True)
class Servers:
    """Keeps each server's settings, says when its post is due, and tracks whether it has gone."""

    database: Database
    now: Callable[[], int]
    dailies: Dailies

    async def settings(self, server_id: int) -> Server:
        async with self.database.read() as db:
            return await servers.load(db, server_id)

    async def change_waits(self, server: Server) -> bool:
        """Whether today's deal was drawn under another zone, variant or level than is set now."""
        async with self.database.read() as db:
            last = await dailies.latest(db, server.id)
        if last is None or self.now() >= last.day.closes_at:
            return False
        wanted = (server.timezone, server.variant, server.level or calendar.level(last.day))
        return (last.day.timezone, last.layout.variant, last.level) != wanted

    async def set_up(self, server_id: int, **changes: Any) -> Server:
        """Change fields of `Server`. A new zone, variant or level waits for the next deal."""
        async with self.database.read() as db:
            timezone = (await servers.load(db, server_id)).timezone
            has_dealt = await dailies.latest(db, server_id) is not None
        if has_dealt and changes.get("timezone", timezone) != timezone:
            # Today is fixed under the old zone first, or the new one could step over it.
            await self.dailies.today(server_id)
        async with self.database.write(server_id) as db:
            server = replace(await servers.load(db, server_id), **changes)
            server = replace(server, fault=None) if server.post else server
            await servers.save(db, server)
            await servers.schedule_post(db, server)
        return server

    async def prepare_post(self, server_id: int) -> MorningPost | int | None:
        """Return the post to send now, or else when to ask again, or None if posts are off.

        Today's is returned until `mark_posted`. A day that has passed is never made up for.
        """
        async with self.database.read() as db:
            server = await servers.load(db, server_id)
            day = await current_day(db, server_id, self.now())
        if not (server.post and server.channel_id):
            return None
        if self.now() < (due_at := calendar.post_time(day, server.hour)):
            return due_at
        daily = await self.dailies.today(server_id)
        async with self.database.read() as db:
            if daily.day != day or server != await servers.load(db, server_id):
                return self.now()  # overtaken by midnight or by an admin while the deal was drawn
            if await dailies.is_posted(db, daily):
                return day.closes_at
            return await compose_post(db, daily, server.channel_id, self.now())

    async def mark_posted(self, server_id: int, day: int, sent: SentMessage) -> None:
        """Record a day's post, which is kept up to date from now on."""
        async with self.database.write(server_id) as db:
            await dailies.mark_posted(db, server_id, day)
            await messages.save(db, topic := Topic(Kind.POST, server_id, day), sent)
            await outbox.refresh(db, topic)  # someone may have played while it was being sent

    async def current_post(self, server_id: int, day: int, channel_id: int) -> MorningPost | None:
        """Return what a post that was sent should say by now. None if its day has been deleted."""
        async with self.database.read() as db:
            daily = await dailies.by_day(db, server_id, day)
            return await compose_post(db, daily, channel_id, self.now()) if daily else None

    async def claim_offer(self, server_id: int) -> bool:
        """Whether to offer an admin the post. True once at most, and only where none is set up."""
        async with self.database.read() as db:
            if not await servers.can_offer_post(db, server_id):
                return False
        async with self.database.write(server_id) as db:
            first = await servers.can_offer_post(db, server_id)
            await servers.mark_post_offered(db, server_id)
        return first

    async def stop_posts(self, server_id: int, fault: str) -> None:
        async with self.database.write(server_id) as db:
            server = replace(await servers.load(db, server_id), post=False, fault=fault)
            await servers.save(db, server)
            await servers.schedule_post(db, server)

    async def fault_told(self, server_id: int) -> None:
        async with self.database.write(server_id) as db:
            await servers.save(db, replace(await servers.load(db, server_id), fault=None))

    async def mark_seen(self, server_id: int, name: str | None) -> None:
        """Note that a server has Alleys, because a command was used there or the bot is in it."""
        async with self.database.read() as db:
            presence = await servers.presence(db, server_id)
        if presence and self._is_outdated(presence, name):
            async with self.database.write(server_id) as db:
                await servers.mark_seen(db, server_id, name, self.now())

    async def mark_joined(self, server_id: int, name: str) -> None:
        """Note that the bot has been added to a server, whose post may have been waiting for it."""
        await self.mark_seen(server_id, name)
        async with self.database.write(server_id) as db:
            await servers.schedule_post(db, await servers.load(db, server_id))

    async def mark_removed(self, server_id: int) -> None:
        async with self.database.write(server_id) as db:
            await servers.mark_removed(db, server_id, self.now())

    async def tidy(self, shards: Shards, joined: Mapping[int, str | None]) -> None:
        """Delete what has expired. `joined` has the names of the servers that the bot is in.

        A server that is not among them may still have the commands, so that alone deletes nothing.
        """
        async with self.database.write(NOBODY) as db:
            await standings.rerank_open_days(db, self.now())
            await spent.delete_old(db, self.now())
            await messages.delete_old(db, self.now() - KEPT_MESSAGES)
            await races.delete_empty(db, self.now() - KEPT_MESSAGES)
        async with self.database.read() as db:
            presences = await servers.presences(db, shards)
        for server_id, presence in presences.items():
            if server_id in joined or not (presence.seen_at or presence.removed_at):
                if self._is_outdated(presence, joined.get(server_id)):
                    await self.mark_seen(server_id, joined.get(server_id))
            elif self._has_gone(presence):
                async with self.database.write(server_id) as db:
                    if await servers.presence(db, server_id) == presence:
                        await servers.delete(db, server_id, self.now())
                await self.database.scrub()

    def _is_outdated(self, presence: Presence, name: str | None) -> bool:
        stale = (presence.seen_at or 0) + _DAY <= self.now()
        return stale or presence.removed_at is not None or name not in (None, presence.name)

    def _has_gone(self, presence: Presence) -> bool:
        if presence.removed_at is not None:
            return self.now() >= presence.removed_at + KEPT_AFTER_REMOVAL
        return self.now() >= (presence.seen_at or 0) + KEPT_UNUSED
