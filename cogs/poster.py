"""What the bot does unasked: the morning posts, and tidying up after servers that removed it."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.ext import tasks

from bot.engine.errors import Refusal
from bot.model.dailies import MorningPost, Shards
from bot.store.database import Unavailable
from cogs.buttons import ButtonRows
from cogs.daily_messages import morning_post
from cogs.errors import UNDELIVERED
from cogs.front import Cog, Front
from cogs.reply import Reply
from cogs.server_setup import missing_permissions

log = logging.getLogger(__name__)

_POSTS_PER_SECOND = 25  # half of Discord's limit for the whole bot, which leaves room for players
_AT_ONCE = 3  # few, because a kill loses the posts that are claimed and not yet sent
_RETRY_SECONDS = 90  # well inside the minutes for which a nonce stops a second post
_RETRY_PAUSE = 2
_ARCHIVED_THREAD = 50083


class Poster(Cog):
    def __init__(self, front: Front, shards: Shards) -> None:
        super().__init__(front)
        self._shards = shards
        self._last_turn = 0.0

    async def cog_load(self) -> None:
        self.post_what_is_due.start()
        self.tidy.start()

    async def cog_unload(self) -> None:
        self.post_what_is_due.cancel()
        self.tidy.cancel()

    @tasks.loop(seconds=15)
    async def post_what_is_due(self) -> None:
        await self.front.client.wait_until_ready()
        with _surviving("the posts are put off"):
            due = deque(await self.service.servers.due(self._shards))
            await asyncio.gather(*(self._work_through(due) for _ in range(_AT_ONCE)))

    @tasks.loop(hours=1)
    async def tidy(self) -> None:
        await self.front.client.wait_until_ready()
        with _surviving("tidying is put off"):
            present = {guild.id for guild in self.front.client.guilds}
            await self.service.servers.tidy(self._shards, present)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.service.servers.set_present(guild.id, True)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.service.servers.set_present(guild.id, False)

    async def _work_through(self, due: deque[int]) -> None:
        while due:
            server_id = due.popleft()
            await self.front.answers.give_way()
            with _surviving(f"server {server_id} has no post"):
                try:
                    # A post that is claimed must be sent, so a shutdown lets it finish.
                    await asyncio.shield(self._post(server_id))
                except Unavailable:
                    due.clear()  # the rest would fail alike, and are still due at the next look
                    raise

    async def _post(self, server_id: int) -> None:
        with self.front.work.held():
            post = await self.service.servers.claim_post(server_id)
            if post is None:
                return None
            reply = morning_post(post)
            give_up_at = time.monotonic() + _RETRY_SECONDS
            while True:
                await self._take_turn()
                try:
                    return await self._send(server_id, post, reply)
                except UNDELIVERED as error:
                    if not _may_pass(error) or time.monotonic() + _RETRY_PAUSE > give_up_at:
                        raise
                    log.warning("server %d's post will be tried again: %s", server_id, error)
                await asyncio.sleep(_RETRY_PAUSE)

    async def _take_turn(self) -> None:
        """Keep to this process's share of the rate."""
        share = (self._shards.last - self._shards.first + 1) / self._shards.total
        now = time.monotonic()
        self._last_turn = max(now, self._last_turn + 1 / (_POSTS_PER_SECOND * share))
        await asyncio.sleep(self._last_turn - now)

    async def _send(self, server_id: int, post: MorningPost, reply: Reply) -> None:
        channel = self.front.client.get_partial_messageable(post.channel_id, guild_id=server_id)
        try:
            await channel.send(
                reply.content,
                files=reply.files(),
                view=ButtonRows(reply.buttons),
                nonce=f"{server_id:x}-{post.day.number}",  # a retried request is not a second post
            )
        except discord.HTTPException as error:
            fault = self._lasting_fault(server_id, post.channel_id, error)
            if fault is None:
                raise
            log.warning("server %d gets no more posts: %s", server_id, fault)
            await self.service.servers.stop_posts(server_id, fault)
        else:
            log.info("server %d has its post for %s", server_id, post.day.date)

    def _lasting_fault(
        self, server_id: int, channel_id: int, error: discord.HTTPException
    ) -> str | None:
        if isinstance(error, discord.NotFound):
            return "its channel has been deleted"
        if error.code == _ARCHIVED_THREAD:
            return f"the thread <#{channel_id}> has been archived"
        if isinstance(error, discord.Forbidden):
            missing = missing_permissions(self.front.client.get_guild(server_id), channel_id)
            return f"I lack {', '.join(missing or ['access'])} in <#{channel_id}>"
        return None


def _may_pass(error: Exception) -> bool:
    return not isinstance(error, discord.HTTPException) or error.status >= 500


@contextmanager
def _surviving(consequence: str) -> Iterator[None]:
    """discord.py would end a loop for good at its first unexpected error."""
    try:
        yield
    except (Refusal, *UNDELIVERED) as error:
        log.warning("%s: %s", consequence, error)
    except Exception:
        log.exception("%s", consequence)
