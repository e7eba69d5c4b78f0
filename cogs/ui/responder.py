"""Answering one interaction."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.engine.errors import Refusal
from bot.i18n import N_, gettext, spoken
from bot.model.outbox import SentMessage, shard_key
from bot.model.players import Caller
from cogs.ui.message_editor import MessageEditor
from cogs.ui.press import Press
from cogs.ui.reply import Reply
from cogs.ui.requests import UNKNOWN_MESSAGE, RequestFailed, discord_request
from cogs.ui.text import channel_link

log = logging.getLogger(__name__)

Deliver = Callable[[Reply], Awaitable[SentMessage]]
"""One of a `Responder`'s ways to answer: `send`, `edit` or `replace`."""

ANSWER_FOLLOWS = N_("One moment…")
_DEFER_AFTER = 1.5  # of the three seconds that Discord allows


class ForcedPrivate(Refusal):
    """Discord has made private an answer that is of use only if the channel sees it."""

    message = N_(
        "Discord shows my answers here to you alone, as it does where you lack the Use External "
        "Apps permission. Nobody else would see that, so it is withdrawn."
    )


class NotHere(ForcedPrivate):
    """The server keeps public answers to another channel."""

    message = N_("In this server, that is for {channel}.")

    def __init__(self, channel_id: int) -> None:
        super().__init__(channel=channel_link(channel_id))


def caller_of(interaction: discord.Interaction) -> Caller:
    """Return who is asking. A server counts only if it has added the app, and not just a user."""
    guild_id, message = interaction.guild_id, interaction.message
    added = interaction.is_guild_integration() or interaction.client.get_guild(guild_id or 0)
    return Caller(
        id=interaction.user.id,
        name=interaction.user.display_name,
        server_id=guild_id if added else None,
        channel_id=interaction.channel_id,
        moderator=interaction.permissions.manage_messages,
        username=interaction.user.name,
        shard_key=shard_key(guild_id),
        in_private=bool(message and message.flags.ephemeral) and not interaction.context.dm_channel,
    )


class Responder:
    """Sends the answers to one interaction: in time, and as public or private as each must be.

    If no answer is ready in time it defers by itself. Every method raises `RequestFailed`.
    """

    def __init__(self, interaction: discord.Interaction, now: int, editor: MessageEditor) -> None:
        self.interaction, self._now, self._editor = interaction, now, editor
        self.caller = caller_of(interaction)
        self.repeat: Press | None = None
        """A press that makes this request again, for a question to lead back to it."""
        self.game_channel_id: int | None = None
        """Set where the server keeps the game to another channel: new answers are private."""
        self.superseded: list[SentMessage] = []
        """Messages to delete afterwards, once that keeps no player waiting."""
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, self._start_deferral)
        self._placeholder_is_private: bool | None = None
        """None unless Discord is showing "thinking…" for this interaction."""

    @property
    def can_attach(self) -> bool:
        barred = self._editor.uploads.barred(self._channel_id)
        return self.interaction.app_permissions.attach_files and not barred

    @property
    def can_reach_channel(self) -> bool:
        """Whether the bot's own user is in this channel, which a user install never gives."""
        interaction = self.interaction
        if interaction.guild_id is None:
            return interaction.context.dm_channel
        joined = interaction.client.get_guild(interaction.guild_id) is not None
        return joined and interaction.app_permissions.view_channel

    @property
    def pressed_in_private(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    def require_public(self) -> None:
        """Raise `NotHere` if the server allows no public answer in this channel."""
        if self.game_channel_id:
            raise NotHere(self.game_channel_id)

    async def defer(self, *, private: bool) -> None:
        """Show "thinking…" now, for a new message that will be slow to make or to upload."""
        await self.stop_timer()
        private = private or bool(self.game_channel_id)
        if not self.interaction.response.is_done():
            with discord_request():
                await self.interaction.response.defer(ephemeral=private, thinking=True)
            self._placeholder_is_private = private

    async def defer_edit(self) -> None:
        """Acknowledge a press now, for an edit that will be slow to make or to upload."""
        await self.stop_timer()
        if not self.interaction.response.is_done():
            with discord_request():
                await self.interaction.response.defer()

    async def send(self, reply: Reply) -> SentMessage:
        """Answer with a new message."""
        return await self._editor.uploads.send(self._channel_id, reply, self._send)

    async def edit(self, reply: Reply) -> SentMessage:
        """Answer by changing the message that was pressed, or with a new one if there is none."""
        return await self._editor.uploads.send(self._channel_id, reply, self._edit)

    async def replace(self, reply: Reply) -> SentMessage:
        """Answer with a message that takes the place of the one that was pressed."""
        return await self._editor.uploads.send(self._channel_id, reply, self._replace)

    async def try_to_send(self, reply: Reply) -> bool:
        """Send a new message, and return whether Discord took it."""
        try:
            await self.send(reply)
        except RequestFailed as error:
            log.warning("no answer could be sent: %s", error)
            return False
        return True

    async def publish(self, reply: Reply, deliver: Deliver | None = None) -> SentMessage:
        """Answer with a message for others to see. If they cannot, raise `ForcedPrivate`."""
        if self.interaction.message is None or self.pressed_in_private:
            self.require_public()
        sent = await (deliver or self.send)(reply)
        if sent.ephemeral:
            await self._editor.discard(sent)
            self.require_public()
            raise ForcedPrivate
        return sent

    async def adopt_pressed(self) -> SentMessage:
        """Acknowledge a press, and return its message, which this token now reaches."""
        assert self.interaction.message is not None
        await self.defer_edit()
        return self._sent(self.interaction.message.id, self.pressed_in_private)

    async def dismiss(self) -> None:
        """Answer with nothing. A private question that was pressed is deleted."""
        typed = self.interaction.message is None
        await (self.defer(private=True) if typed else self.defer_edit())
        if typed or self.pressed_in_private:
            with suppress(RequestFailed), discord_request():
                await self.interaction.delete_original_response()

    async def open_modal(self, modal: discord.ui.Modal) -> None:
        await self.stop_timer()
        if self.interaction.response.is_done():  # no modal can follow a deferral
            await self.send(Reply(gettext("Sorry, that took too long. Please press it again.")))
        else:
            with discord_request():
                await self.interaction.response.send_modal(modal)

    async def stop_timer(self) -> None:
        """Call off the automatic deferral or, if it is under way, wait for it."""
        self._timer.cancel()
        if self._deferral:
            await asyncio.shield(self._deferral)

    async def _send(self, reply: Reply) -> SentMessage:
        await self.stop_timer()
        interaction, placeholder = self.interaction, self._placeholder_is_private
        reply = self._as_allowed(reply)
        if not interaction.response.is_done():
            with discord_request():
                sent = await interaction.response.send_message(
                    reply.content,
                    files=reply.files(),
                    view=reply.view(),
                    ephemeral=reply.private,
                    allowed_mentions=reply.mentions(),
                )
            return self._sent(sent.message_id or 0, reply.private or sent.is_ephemeral(), reply)
        if placeholder is None:
            return await self._follow_up(reply)
        if placeholder == reply.private:
            message = await self._edit_original(reply)
            self._placeholder_is_private = None
            return self._sent(message.id, reply.private or message.flags.ephemeral, reply)
        # The first follow-up would fill in the placeholder, and keep its visibility.
        with discord_request(), suppress(discord.NotFound):
            await interaction.edit_original_response(content=gettext(ANSWER_FOLLOWS))
        self._placeholder_is_private = None
        return await self._instead_of_original(reply)

    async def _edit(self, reply: Reply) -> SentMessage:
        await self.stop_timer()
        interaction, message = self.interaction, self.interaction.message
        if message is None or message.id in self._editor.doomed:
            return await self._send(reply)
        if reply.private and not self.pressed_in_private:
            return await self._replace(reply)
        try:
            if interaction.response.is_done():
                await self._edit_original(reply)
            else:
                with discord_request():
                    await interaction.response.edit_message(
                        content=reply.content, attachments=reply.files(), view=reply.view()
                    )
        except RequestFailed as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            return await self._send(reply)
        return self._sent(message.id, self.pressed_in_private, reply)

    async def _replace(self, reply: Reply) -> SentMessage:
        reply = self._as_allowed(reply)
        if reply.private and self.pressed_in_private:
            return await self._edit(reply)
        await self.defer_edit()
        return await self._instead_of_original(reply)

    def _as_allowed(self, reply: Reply) -> Reply:
        return replace(reply, private=True, pings=()) if self.game_channel_id else reply

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer_unasked())

    async def _defer_unasked(self) -> None:
        # Private, because nobody knows yet whether the answer may be seen. If it fails, so will
        # the answer, and that is where the failure is reported.
        with suppress(RequestFailed), discord_request():
            await self.interaction.response.defer(ephemeral=True)
            self._placeholder_is_private = True if self.interaction.message is None else None

    async def _edit_original(self, reply: Reply) -> discord.InteractionMessage:
        with discord_request():
            return await self.interaction.edit_original_response(
                content=reply.content, attachments=reply.files(), view=reply.view()
            )

    async def _instead_of_original(self, reply: Reply) -> SentMessage:
        sent = await self._follow_up(reply)
        with suppress(RequestFailed), discord_request():  # the player has the answer either way
            await self.interaction.delete_original_response()
        return sent

    async def _follow_up(self, reply: Reply) -> SentMessage:
        with discord_request():
            message = await self.interaction.followup.send(
                reply.content,
                files=reply.files(),
                view=reply.view(),
                ephemeral=reply.private,
                allowed_mentions=reply.mentions(),
                wait=True,
            )
        return self._sent(message.id, reply.private or message.flags.ephemeral, reply)

    @property
    def _channel_id(self) -> int:
        return self.interaction.channel_id or 0

    def _sent(self, message_id: int, private: bool, shown: Reply | None = None) -> SentMessage:
        return SentMessage(
            channel_id=self._channel_id,
            message_id=message_id,
            ephemeral=private,
            token=self.interaction.token,
            token_at=self._now,
            can_attach=self.can_attach,
            can_reach=self.can_reach_channel and not private,
            server_id=self.caller.server_id,
            shard_key=self.caller.shard_key,
            digest=shown.digest if shown else "",
            shown_at=self._now,
            place_id=self.caller.place_id,
            language=spoken().code,
        )
