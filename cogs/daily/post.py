"""A server's daily post and weekly recap: sending them, and keeping them up to date."""

import logging
from dataclasses import replace
from functools import partial

import discord

from bot.i18n import N_, gettext, speak
from bot.model.outbox import SentMessage, Topic
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.post_faults import NO_PERMISSIONS, Cause, PostFault
from bot.modes.daily.posts import MorningPost
from bot.modes.daily.role_values import RoleFault
from bot.modes.daily.values import DailyKind
from cogs.daily.channels import (
    LOOK_AGAIN_SECONDS,
    SETUP_CHANNEL,
    managed_server,
    missing_permissions,
    permission_names,
)
from cogs.daily.post_message import morning_post, post_text
from cogs.daily.recap_message import recap_reply
from cogs.ui.cog import Cog, FeatureCog
from cogs.ui.loops import until_stored
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply
from cogs.ui.requests import RequestFailed
from cogs.ui.responder import Responder
from cogs.ui.text import channel_link

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_EDITS = 60
# By Discord's error code. Any other lasting refusal costs only that day's post.
_CAUSES = {
    10003: Cause.DELETED,
    50001: Cause.FORBIDDEN,
    50013: Cause.FORBIDDEN,
    50008: Cause.NOT_FOR_MESSAGES,
    50083: Cause.LOCKED,
    160005: Cause.LOCKED,
}
_STOPPED = {
    Cause.DELETED: N_("The daily post has stopped: its channel has been deleted."),
    Cause.FORBIDDEN: N_("The daily post has stopped: I lack access in {channel}."),
    Cause.NOT_FOR_MESSAGES: N_("The daily post has stopped: {channel} takes no messages."),
    Cause.LOCKED: N_("The daily post has stopped: the thread {channel} is locked."),
}


class PostCog(FeatureCog[DailyFeature]):
    """The couriers that send each server's post, and edit it at most once a minute."""

    kind = DailyFeature

    def couriers(self) -> dict[str, Courier]:
        return {
            DailyKind.NEXT_POST: self._send,
            DailyKind.POST: self._edit,
            DailyKind.RECAP: self._edit_recap,
        }

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.outbox.needing_servers.add(DailyKind.NEXT_POST)
        self.bot.after_answer.append(self._tell_admin)

    async def _tell_admin(self, responder: Responder) -> None:
        if server_id := managed_server(responder):
            fault = (await self.feature.setup.settings(server_id)).fault
            if fault and await responder.try_to_send(Reply(fault_notice(fault))):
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
        guild = self.bot.get_guild(server_id)
        if (
            post.ping_role_id
            and guild
            and not (guild.unavailable or guild.get_role(post.ping_role_id))
        ):
            await self.feature.roles.report(server_id, post.ping_role_id, RoleFault.DELETED)
            post = replace(post, ping_role_id=None)
        starters = (await servers.settings(server_id)).setup_language
        speak(await self.bot.languages.of_server(server_id, starters))
        await self._send_recap(server_id, post)
        await self.bot.pacer.wait_turn()
        nonce = f"{server_id:x}-{post.day.number}"
        try:
            sent = await self.bot.editor.post(server_id, post.channel_id, morning_post(post), nonce)
        except RequestFailed as error:
            if error.code in _CAUSES:
                await self._stop(server_id, post.channel_id, _CAUSES[error.code])
            elif error.lasting:
                log.warning("server %d has no post for %s: %s", server_id, post.day.date, error)
            else:
                raise
        else:
            await until_stored(partial(servers.mark_posted, server_id, post.day.number, sent))
            log.info("server %d has its post for %s", server_id, post.day.date)
        return post.day.closes_at

    async def _send_recap(self, server_id: int, post: MorningPost) -> None:
        """Send the last week's recap, if it is due. A lasting refusal is for the post to meet."""
        if recap := await self.feature.setup.prepare_recap(server_id, post.day):
            await self.bot.pacer.wait_turn()
            topic = Topic(DailyKind.RECAP, server_id, recap.sunday.number)
            try:
                nonce = f"{server_id:x}w{topic.part}"
                sent = await self.bot.editor.post(
                    server_id, post.channel_id, recap_reply(recap), nonce
                )
            except RequestFailed as error:
                if not error.lasting:
                    raise
            else:
                await until_stored(partial(self.service.messages.record, topic, sent))
                await self._edit_recap(topic)  # someone may have gone private meanwhile

    async def _edit_recap(self, topic: Topic) -> int | None:
        async def make(sent: SentMessage) -> Reply:
            recap = await self.feature.setup.current_recap(topic.subject_id, topic.part)
            return recap_reply(recap, sent.can_attach)

        return await self.bot.kept.update(topic, make)

    async def _stop(self, server_id: int, channel_id: int, cause: Cause) -> None:
        guild = self.bot.get_guild(server_id)
        cached = guild and guild.get_channel_or_thread(channel_id)
        missing = missing_permissions(cached) if cached else NO_PERMISSIONS
        log.warning("server %d gets no more posts: channel %d is %s", server_id, channel_id, cause)
        await self.feature.setup.stop_posts(server_id, PostFault(cause, channel_id, missing))

    async def _edit(self, topic: Topic) -> int | None:
        async def text(sent: SentMessage) -> Reply | None:
            _, server_id, day = topic
            post = await self.feature.setup.current_post(server_id, day, sent.channel_id)
            return Reply(post_text(post, sent.can_attach), text_only=True) if post else None

        return await self.bot.kept.update(topic, text, _SECONDS_BETWEEN_EDITS)


def fault_notice(fault: PostFault) -> str:
    """Return what tells an admin why the posts have stopped, and how to start them."""
    channel = channel_link(fault.channel_id)
    if fault.cause is Cause.FORBIDDEN and fault.missing:
        why = gettext(
            "The daily post has stopped: I lack {permissions} in {channel}.",
            permissions=permission_names(fault.missing),
            channel=channel,
        )
    else:
        why = gettext(_STOPPED[fault.cause], channel=channel)
    # Translators: "it" is the daily post, which has stopped.
    return " ".join((why, gettext("{command} starts it again.", command=SETUP_CHANNEL)))
