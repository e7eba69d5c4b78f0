"""What the bot does unasked: the morning posts, and tidying up after servers that removed it."""

import asyncio
import logging

import discord
from discord.ext import tasks

from bot.engine.errors import Refusal
from bot.model.dailies import MorningPost, Shards
from cogs.buttons import view_of
from cogs.daily_messages import morning_post
from cogs.front import Cog, Front
from cogs.server_setup import missing_permissions

log = logging.getLogger(__name__)

_POSTS_PER_SECOND = 25  # half of Discord's limit for the whole bot, which leaves room for players
_AT_ONCE = 3
_ARCHIVED_THREAD = 50083


class Poster(Cog):
    def __init__(self, front: Front, shards: Shards) -> None:
        super().__init__(front)
        self._shards = shards

    async def cog_load(self) -> None:
        self.post_what_is_due.start()
        self.tidy.start()

    async def cog_unload(self) -> None:
        self.post_what_is_due.cancel()
        self.tidy.cancel()

    @tasks.loop(seconds=15)
    async def post_what_is_due(self) -> None:
        await self.front.client.wait_until_ready()
        try:
            due = await self.service.servers.due(self._shards)
        except Refusal as error:
            log.error("the posts are put off: %s", error)
            return
        share = (self._shards.last - self._shards.first + 1) / self._shards.total
        # A post that is claimed must be sent, so few are under way, and a shutdown waits for them.
        under_way: set[asyncio.Task[None]] = set()
        for server_id in due:
            while len(under_way) >= _AT_ONCE:
                _, under_way = await asyncio.wait(under_way, return_when=asyncio.FIRST_COMPLETED)
            under_way.add(
                asyncio.create_task(self._post(server_id, _AT_ONCE / (_POSTS_PER_SECOND * share)))
            )
        if under_way:
            await asyncio.wait(under_way)

    @tasks.loop(hours=1)
    async def tidy(self) -> None:
        await self.front.client.wait_until_ready()
        try:
            present = {guild.id for guild in self.front.client.guilds}
            await self.service.servers.tidy(self._shards, present)
        except Refusal as error:
            log.error("tidying is put off: %s", error)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.service.servers.set_present(guild.id, True)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.service.servers.set_present(guild.id, False)

    async def _post(self, server_id: int, pause: float) -> None:
        post = None
        try:
            with self.front.busy():
                if post := await self.service.servers.claim_post(server_id):
                    await self._send(server_id, post)
        except (Refusal, discord.HTTPException, OSError) as error:
            log.warning("server %d has no post: %s", server_id, error)
        except Exception:
            log.exception("server %d has no post", server_id)
        if post:
            await asyncio.sleep(pause)

    async def _send(self, server_id: int, post: MorningPost) -> None:
        reply = morning_post(post)
        channel = self.front.client.get_partial_messageable(post.channel_id, guild_id=server_id)
        try:
            await channel.send(
                reply.content,
                files=reply.files(),
                view=view_of(reply.buttons),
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
