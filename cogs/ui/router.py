"""Routing presses and submitted modals by their ids, so that none needs a view in memory."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from cogs.ui.buttons import ButtonId, UnknownButton, Verb
from cogs.ui.reply import Reply
from cogs.ui.responder import Responder

Handler = Callable[[Responder, ButtonId], Awaitable[object]]
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class ButtonRouter:
    """Passes each press to the handler that a cog has registered for the verb in its id."""

    def __init__(self) -> None:
        self.handlers: dict[Verb, Handler] = {
            Verb.CANCEL: lambda responder, _: responder.edit(Reply("Nothing has changed.")),
            Verb.BY_NAME: self._by_name,
            Verb.IN_PUBLIC: self._in_public,
        }

    @staticmethod
    def id_of(interaction: discord.Interaction) -> str | None:
        """Return the id of the button or the modal, or None for any other interaction."""
        data = dict(interaction.data or {})
        return str(data.get("custom_id")) if interaction.type in _ROUTED else None

    @staticmethod
    def describe(custom_id: str) -> str:
        """Return what the log calls a press. The id itself can hold what a player typed."""
        try:
            return f"button {ButtonId(custom_id).verb}"
        except UnknownButton:
            return "button"

    async def route(self, responder: Responder, custom_id: str) -> None:
        pressed = ButtonId(custom_id)
        if pressed.verb not in self.handlers:
            raise UnknownButton
        responder.repeat_id = custom_id
        await self.handlers[pressed.verb](responder, pressed)

    async def _by_name(self, responder: Responder, pressed: ButtonId) -> None:
        """Repeat a private player's request, now that they have agreed to be named by it."""
        responder.caller = replace(responder.caller, by_name=True)
        await responder.edit(Reply("Your name is shown for this only."))
        await self.route(responder, pressed.inner())

    async def _in_public(self, responder: Responder, pressed: ButtonId) -> None:
        """Go on with a public request that a private question or refusal has interrupted."""
        responder.caller = replace(responder.caller, in_private=False)
        await self.route(responder, pressed.inner())
