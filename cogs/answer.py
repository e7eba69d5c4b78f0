"""The bot's side of one interaction: whatever it is given to say reaches the player in time."""

import asyncio
from collections.abc import Container
from contextlib import suppress

import discord

from bot.model.players import Caller, Posted
from cogs.buttons import ButtonRows
from cogs.errors import UNDELIVERED
from cogs.reply import Reply

PUBLIC_ANSWER_FOLLOWS = "Here it is."
_DEFER_AFTER = 1.5  # of the three seconds that Discord allows
_UNKNOWN_MESSAGE = 10008


class Answer:
    def __init__(self, interaction: discord.Interaction, now: int, leaving: Container[int]) -> None:
        """Nothing is written into a message that is `leaving`, since it would be lost with it."""
        self.interaction, self._now, self._leaving = interaction, now, leaving
        self.outdated: list[Posted] = []
        """The messages to remove afterwards, once no player is kept waiting by it."""
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, self._begin_deferral)
        self._thinking = False

    @property
    def caller(self) -> Caller:
        """A server counts only if it has added the bot, not where a user brought it along."""
        interaction, user = self.interaction, self.interaction.user
        brought = interaction.is_user_integration() and not interaction.is_guild_integration()
        return Caller(user.id, user.display_name, None if brought else interaction.guild_id)

    @property
    def can_attach(self) -> bool:
        return self.interaction.app_permissions.attach_files

    @property
    def pressed_in_private(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    async def send(self, reply: Reply) -> Posted:
        """Answer with a new message."""
        await self.settle()
        interaction = self.interaction
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(
                reply.content,
                files=reply.files(),
                view=ButtonRows(reply.buttons),
                ephemeral=reply.private,
            )
            return self._posted(sent.message_id or 0, reply.private)
        if not self._thinking:
            return await self._follow_up(reply)
        self._thinking = False
        if reply.private:
            return self._posted((await self._edit_original(reply)).id, private=True)
        # The first follow-up would fill in the private placeholder, and stay private.
        with suppress(discord.NotFound):
            await interaction.edit_original_response(content=PUBLIC_ANSWER_FOLLOWS)
        return await self._instead_of_original(reply)

    async def edit(self, reply: Reply) -> Posted:
        """Answer by changing the message that was pressed. A private reply never goes in public."""
        await self.settle()
        interaction, message = self.interaction, self.interaction.message
        if message is None or message.id in self._leaving:
            return await self.send(reply)
        if reply.private and not self.pressed_in_private:
            return await self.replace(reply)
        try:
            if interaction.response.is_done():
                await self._edit_original(reply)
            else:
                await interaction.response.edit_message(
                    content=reply.content, attachments=reply.files(), view=ButtonRows(reply.buttons)
                )
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            return await self.send(reply)
        return self._posted(message.id, self.pressed_in_private)

    async def replace(self, reply: Reply) -> Posted:
        """Answer with a message that takes the place of the one that was pressed."""
        if reply.private and self.pressed_in_private:
            return await self.edit(reply)
        await self.settle()
        if not self.interaction.response.is_done():
            await self.interaction.response.defer()
        return await self._instead_of_original(reply)

    async def open_box(self, box: discord.ui.Modal) -> None:
        await self.settle()
        if self.interaction.response.is_done():  # no box can follow a deferral
            await self.send(Reply("Sorry, that took too long. Please press it again."))
        else:
            box.stop()  # its answer is routed by its id, like a button's
            await self.interaction.response.send_modal(box)

    async def settle(self) -> None:
        """Call off the deferral or, if it is under way, wait for it."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    def _begin_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Private, because nobody knows yet whether the answer may be seen. If it fails, so will
        # the answer, and that is where the failure is reported.
        with suppress(*UNDELIVERED):
            await self.interaction.response.defer(ephemeral=True)
            self._thinking = self.interaction.message is None

    async def _edit_original(self, reply: Reply) -> discord.InteractionMessage:
        return await self.interaction.edit_original_response(
            content=reply.content, attachments=reply.files(), view=ButtonRows(reply.buttons)
        )

    async def _instead_of_original(self, reply: Reply) -> Posted:
        posted = await self._follow_up(reply)
        with suppress(*UNDELIVERED):  # the player has the answer, whether or not this goes
            await self.interaction.delete_original_response()
        return posted

    async def _follow_up(self, reply: Reply) -> Posted:
        message = await self.interaction.followup.send(
            reply.content,
            files=reply.files(),
            view=ButtonRows(reply.buttons),
            ephemeral=reply.private,
            wait=True,
        )
        return self._posted(message.id, reply.private, followup=True)

    def _posted(self, message_id: int, private: bool, followup: bool = False) -> Posted:
        channel_id, token = self.interaction.channel_id or 0, self.interaction.token
        return Posted(channel_id, message_id, private, token, self._now, followup)
