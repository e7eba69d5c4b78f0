"""A server's settings for its daily, and its post."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypedDict, Unpack

from bot.engine.variants import Variant
from bot.model.findings import Difficulty
from bot.model.outbox import SentMessage, Topic
from bot.modes.daily import calendar
from bot.modes.daily.days import Days, current_day
from bot.modes.daily.post_faults import PostFault
from bot.modes.daily.posts import MorningPost, compose_post
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.recaps import Recap, compose_recap
from bot.modes.daily.store import dailies, roles, settings
from bot.modes.daily.values import DailyKind, Day, Server
from bot.store import messages, outbox
from bot.store.database import Database


class Changes(TypedDict, total=False):
    """New values for some fields of `Server`."""

    timezone: str
    variant: Variant
    level: Difficulty | None
    channel_id: int | None
    hour: int
    post: bool
    champion_role_id: int | None
    ping_role_id: int | None
    stay_in_channel: bool
    thread: bool
    language: str | None
    setup_language: str


@dataclass(frozen=True)
class ServerSetup:
    """Keeps each server's settings, and says when its post is due."""

    database: Database
    now: Callable[[], int]
    days: Days

    async def settings(self, server_id: int) -> Server:
        async with self.database.read() as db:
            return await settings.load(db, server_id)

    async def change_waits(self, server: Server) -> bool:
        """Whether today's deal was drawn under another zone, variant or level than is set now."""
        async with self.database.read() as db:
            last = await dailies.latest(db, server.id)
        if last is None or self.now() >= last.day.closes_at:
            return False
        wanted = (server.timezone, server.variant, server.level or calendar.level(last.day))
        return (last.day.timezone, last.layout.variant, last.level) != wanted

    async def set_up(self, server_id: int, **changes: Unpack[Changes]) -> Server:
        """Change the settings. A new zone, variant or level waits for the next deal."""
        async with self.database.read() as db:
            timezone = (await settings.load(db, server_id)).timezone
            has_dealt = await dailies.latest(db, server_id) is not None
        if has_dealt and changes.get("timezone", timezone) != timezone:
            # Today is fixed under the old zone first, or the new one could step over it.
            await self.days.today(server_id)
        async with self.database.write(server_id) as db:
            before = await settings.load(db, server_id)
            server = replace(before, **changes)
            server = replace(server, fault=None) if server.post else server
            await settings.save(db, server)
            await settings.schedule_post(db, server)
            if changes.keys() & {"champion_role_id", "ping_role_id"}:
                await roles.save_fault(db, server_id, None)  # so that the same one is told again
            if before.role_ids or server.role_ids:
                await roles.schedule(db, server_id)
            for name in ("champion_role_id", "ping_role_id"):
                if (old := getattr(before, name)) and old != getattr(server, name):
                    await roles.want_only(db, server_id, old, ())
        return server

    async def prepare_post(self, server_id: int) -> MorningPost | int | None:
        """Return the post to send now, or else when to ask again, or None if posts are off.

        Today's is returned until `mark_posted`. A day that has passed is never made up for.
        """
        async with self.database.read() as db:
            server = await settings.load(db, server_id)
            day = await current_day(db, server_id, self.now())
        if not (server.post and server.channel_id):
            return None
        if self.now() < (due_at := calendar.post_time(day, server.hour)):
            return due_at
        daily = await self.days.today(server_id)
        async with self.database.read() as db:
            if daily.day != day or server != await settings.load(db, server_id):
                return self.now()  # overtaken by midnight or by an admin while the deal was drawn
            if await dailies.is_posted(db, daily):
                return day.closes_at
            return await compose_post(db, daily, server.channel_id, self.now())

    async def prepare_recap(self, server_id: int, day: Day) -> Recap | None:
        """Return the recap that is to go before a day's post: the first post of a new week."""
        sunday = calendar.day_in(Period.LAST_WEEK, day)
        async with self.database.read() as db:
            sent = await messages.load(db, Topic(DailyKind.RECAP, server_id, sunday.number))
            if sent or await dailies.any_posted(db, server_id, after=sunday.number):
                return None
            recap = await compose_recap(db, server_id, sunday)
        return recap if recap.podium else None

    async def current_recap(self, server_id: int, sunday: int) -> Recap:
        """Return what the recap of the week that ended on that day should say by now."""
        async with self.database.read() as db:
            today = await current_day(db, server_id, self.now())
            dealt = await dailies.by_day(db, server_id, sunday)
            day = dealt.day if dealt else calendar.day_before(today, today.number - sunday)
            return await compose_recap(db, server_id, day)

    async def mark_posted(self, server_id: int, day: int, sent: SentMessage) -> None:
        """Record a day's post, which is kept up to date from now on."""
        async with self.database.write(server_id) as db:
            await dailies.mark_posted(db, server_id, day)
            await messages.save(db, topic := Topic(DailyKind.POST, server_id, day), sent)
            await outbox.refresh(db, topic)  # someone may have played while it was being sent

    async def current_post(self, server_id: int, day: int, channel_id: int) -> MorningPost | None:
        """Return what a post that was sent should say by now. None if its day has been deleted."""
        async with self.database.read() as db:
            daily = await dailies.by_day(db, server_id, day)
            return await compose_post(db, daily, channel_id, self.now()) if daily else None

    async def claim_offer(self, server_id: int) -> bool:
        """Whether to offer an admin the post. True once at most, and only where none is set up."""
        async with self.database.read() as db:
            if not await settings.can_offer_post(db, server_id):
                return False
        async with self.database.write(server_id) as db:
            first = await settings.can_offer_post(db, server_id)
            await settings.mark_post_offered(db, server_id)
        return first

    async def stop_posts(self, server_id: int, fault: PostFault) -> None:
        async with self.database.write(server_id) as db:
            server = replace(await settings.load(db, server_id), post=False, fault=fault)
            await settings.save(db, server)
            await settings.schedule_post(db, server)

    async def fault_told(self, server_id: int) -> None:
        async with self.database.write(server_id) as db:
            await settings.save(db, replace(await settings.load(db, server_id), fault=None))

    async def resume_posts(self, server_id: int) -> None:
        """Look afresh at a post that may have been waiting for the bot to join its server."""
        async with self.database.write(server_id) as db:
            await settings.schedule_post(db, await settings.load(db, server_id))
