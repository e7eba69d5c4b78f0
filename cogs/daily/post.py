"""A server's daily post: sending it, and keeping it up to date."""

import logging
from functools import partial

import discord

from bot.model.outbox import Kind, SentMessage, Topic
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.values import MorningPost
from cogs.daily.channels import LOOK_AGAIN_SECONDS, managed_server, missing_permissions
from cogs.daily.messages import morning_post, post_text
from cogs.ui.cog import Cog, FeatureCog
from cogs.ui.loops import until_stored
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply
from cogs.ui.requests import RequestFailed
from cogs.ui.responder import Responder

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_EDITS = 60
# By Discord's error code. Any other lasting refusal costs only that day's post.
_FAULTS = {
    10003: "its channel has been deleted",
    50001: "I lack {missing} in <#{channel}>",
    50013: "I lack {missing} in <#{channel}>",
    50008: "<#{channel}> takes no messages",
    50083: "the thread <#{channel}> is locked",
    160005: "the thread <#{channel}> is locked",
}


class PostCog(FeatureCog[DailyFeature]):
    """The couriers that send each server's post, and edit it at most once a minute."""

    kind = DailyFeature

    def couriers(self) -> dict[Kind, Courier]:
        return {Kind.NEXT_POST: self._send, Kind.POST: self._edit}

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.after_answer.append(self._tell_admin)

    async def _tell_admin(self, responder: Responder) -> None:
        if server_id := managed_server(responder):
            fault = (await self.feature.setup.settings(server_id)).fault
            notice = f"The daily post has stopped: {fault}. `/setup channel` starts it again."
            if fault and await responder.try_to_send(Reply(notice)):
                await self.feature.setup.fault_told(server_id)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.feature.setup.resume_posts(guild.id)

    async def _send(self, topic: Topic) -> int | None:
        server_id, servers = topic.subject_id, self.feature.setup
        if not self.bot.get_guild(server_id):  # without its bot user, a post is known to fail
            return self.service.now() + LOOK_AGAIN_SECONDS
        post = await servers.prepare_post(server_id)
        if not isinstance(post, MorningPost):
            return post
        await self.bot.pacer.wait_turn()
        nonce = f"{server_id:x}-{post.day.number}"
        try:
            sent = await self.bot.editor.post(server_id, post.channel_id, morning_post(post), nonce)
        except RequestFailed as error:
            if error.code in _FAULTS:
                await self._stop(server_id, post.channel_id, error.code)
            elif error.lasting:
                log.warning("server %d has no post for %s: %s", server_id, post.day.date, error)
            else:
                raise
        else:
            await until_stored(partial(servers.mark_posted, server_id, post.day.number, sent))
            log.info("server %d has its post for %s", server_id, post.day.date)
        return post.day.closes_at

    async def _stop(self, server_id: int, channel_id: int, code: int) -> None:
        guild = self.bot.get_guild(server_id)
        cached = guild and guild.get_channel_or_thread(channel_id)
        missing = ", ".join(missing_permissions(cached) if cached else ()) or "access"
        fault = _FAULTS[code].format(missing=missing, channel=channel_id)
        log.warning("server %d gets no more posts: %s", server_id, fault)
        await self.feature.setup.stop_posts(server_id, fault)

    async def _edit(self, topic: Topic) -> int | None:
        async def text(sent: SentMessage) -> Reply | None:
            _, server_id, day = topic
            post = await self.feature.setup.current_post(server_id, day, sent.channel_id)
            return Reply(post_text(post, sent.can_attach), text_only=True) if post else None

        return await self.bot.kept.update(topic, text, _SECONDS_BETWEEN_EDITS)
