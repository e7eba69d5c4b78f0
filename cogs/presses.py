"""Routes every press and every filled-in box by its id, so that none needs a view in memory."""

import discord

from cogs.answer import Answer
from cogs.buttons import Press, UnknownButton, Verb
from cogs.front import Cog, Front, Handler
from cogs.reply import Reply

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Presses(Cog):
    def __init__(self, front: Front, handlers: dict[Verb, Handler]) -> None:
        super().__init__(front)
        self._handlers = handlers | {Verb.CANCEL: self._cancel}

    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _ROUTED:
            return
        custom_id = str(dict(interaction.data or {}).get("custom_id", ""))
        try:
            press = Press(custom_id)
            handler = self._handlers[press.verb]
        except (UnknownButton, KeyError):
            async with self.front.answering(interaction, "button"):
                raise UnknownButton from None
        else:
            async with self.front.answering(interaction, f"button {press.verb}") as answer:
                await handler(answer, press)

    async def _cancel(self, answer: Answer, press: Press) -> None:
        await answer.edit(Reply("Nothing has changed."))
