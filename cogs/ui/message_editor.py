"""Sending to a channel, and editing or deleting a message, as far as Discord allows."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.i18n import spoken
from bot.model.outbox import SentMessage, shard_key
from cogs.ui.reply import Reply
from cogs.ui.requests import HAS_A_THREAD, THREAD_ARCHIVED, RequestFailed, discord_request
from cogs.ui.uploads import Uploads

log = logging.getLogger(__name__)

_TOKEN_LIFE = 15 * 60 - 20  # with a margin, since every refused request counts against the bot


class MessageEditor:
    """Reaches a sent message by its interaction's token while that lasts, then by its channel.

    Where neither can work, it sends no request. Every request may raise `RequestFailed`.
    """

    def __init__(self, client: discord.Client, now: Callable[[], int]) -> None:
        self._client, self._now = client, now
        self.uploads = Uploads(now)
        self.doomed: set[int] = set()
        """The ids of the messages whose deletion is decided and not yet done."""

    def can_reach(self, message: SentMessage) -> bool:
        return bool(self._webhook(message) or self._in_channel(message))

    async def delete(self, message: SentMessage) -> None:
        self.doomed.add(message.message_id)
        try:
            with discord_request():
                if webhook := self._webhook(message):
                    await webhook.delete_message(message.message_id)
                elif in_channel := self._in_channel(message):
                    await self._even_if_archived(message, in_channel.delete)
        finally:
            self.doomed.discard(message.message_id)

    async def discard(self, message: SentMessage) -> None:
        """Delete a message that does no harm if it stays."""
        try:
            await self.delete(message)
        except RequestFailed as error:
            log.debug("message %d was not removed: %s", message.message_id, error)

    async def edit(self, message: SentMessage, reply: Reply) -> None:
        await self.uploads.send(message.channel_id, reply, partial(self._edit, message))

    async def post(
        self, server_id: int | None, channel_id: int, reply: Reply, nonce: str
    ) -> SentMessage:
        """Send a new message. For some minutes, another with the same nonce is the same one."""
        channel = self._client.get_partial_messageable(channel_id, guild_id=server_id)

        async def send(reply: Reply) -> SentMessage:
            with discord_request():
                message = await channel.send(
                    reply.content,
                    files=reply.files(),
                    view=reply.view(),
                    nonce=nonce,
                    allowed_mentions=reply.mentions(),
                )
            return SentMessage(
                channel_id=channel_id,
                message_id=message.id,
                ephemeral=False,
                token="",
                token_at=0,
                can_attach=reply.attachment is not None,
                can_reach=True,
                server_id=server_id,
                shard_key=shard_key(server_id),
                # If Discord knew the nonce, what it shows is an earlier try's text.
                digest=reply.digest if message.content == reply.content else "",
                shown_at=self._now(),
                language=spoken().code,
            )

        return await self.uploads.send(channel_id, reply, send)

    async def open_thread(self, message: SentMessage, name: str) -> int:
        """Return the id of the thread under a message, which is started if it has none."""
        channel = self._client.get_partial_messageable(
            message.channel_id, guild_id=message.server_id
        )
        if self._client.get_channel(message.message_id) is None:  # a thread has its message's id
            try:
                with discord_request():
                    await channel.get_partial_message(message.message_id).create_thread(name=name)
            except RequestFailed as error:
                if error.code != HAS_A_THREAD:
                    raise
        return message.message_id

    async def post_beside(self, message: SentMessage, reply: Reply, nonce: str) -> SentMessage:
        """Send a new public message where one stands that is within reach."""
        webhook = self._webhook(message)
        if message.can_reach or webhook is None:
            try:
                return await self.post(message.server_id, message.channel_id, reply, nonce)
            except RequestFailed as error:
                if error.status != 403 or webhook is None:
                    raise

        async def follow_up(reply: Reply) -> SentMessage:
            with discord_request():
                sent = await webhook.send(
                    reply.content, files=reply.files(), view=reply.view(), wait=True
                )
            now, language = self._now(), spoken().code
            shown = replace(message, digest=reply.digest, shown_at=now, language=language)
            return replace(shown, message_id=sent.id, ephemeral=sent.flags.ephemeral)

        return await self.uploads.send(message.channel_id, reply, follow_up)

    async def _edit(self, message: SentMessage, reply: Reply) -> None:
        def changes() -> dict[str, Any]:  # anew for each try, since a request uses its files up
            rest = {} if reply.text_only else {"attachments": reply.files(), "view": reply.view()}
            return {"content": reply.content, **rest}

        with discord_request():
            if webhook := self._webhook(message):
                await webhook.edit_message(message.message_id, **changes())
            elif in_channel := self._in_channel(message):
                await self._even_if_archived(message, lambda: in_channel.edit(**changes()))

    async def _even_if_archived(
        self, message: SentMessage, request: Callable[[], Awaitable[object]]
    ) -> None:
        """Make a request about a message, and open its thread again if that stands in the way."""
        try:
            await request()
        except discord.HTTPException as error:
            if error.code != THREAD_ARCHIVED:
                raise
            thread = await self._client.fetch_channel(message.channel_id)
            assert isinstance(thread, discord.Thread)
            await thread.edit(archived=False)
            await request()

    def _webhook(self, message: SentMessage) -> discord.Webhook | None:
        # A token needs no permission, and is outside the global rate limit.
        application_id = self._client.application_id
        if not (application_id and message.token) or self._now() >= message.token_at + _TOKEN_LIFE:
            return None
        return discord.Webhook.partial(application_id, message.token, client=self._client)

    def _in_channel(self, message: SentMessage) -> discord.PartialMessage | None:
        if message.ephemeral or not message.can_reach:
            return None
        channel = self._client.get_partial_messageable(message.channel_id)
        return channel.get_partial_message(message.message_id)
