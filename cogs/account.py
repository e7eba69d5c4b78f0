"""The player's own matters: /settings, /help and /forget."""

from dataclasses import asdict
from functools import cache

import discord
from discord import app_commands

from bot.presentation import rules
from bot.render.help import HELP_ALT, draw_help
from cogs import errors
from cogs.answer import Answer
from cogs.buttons import Press, Verb, button_id
from cogs.front import Cog, Handler
from cogs.reply import Attachment, Reply, lines
from cogs.table_buttons import new_game_button

_SETTINGS = {
    "autoplay": "Send cards home when that can never cost anything",
    "four_colour": "A colour for each suit",
    "text_table": "The table as text, for screen readers",
    "private": "Only you see your table",
}
_HELP = lines(
    "**How to play**",
    rules.RULES,
    "**Moving**",
    "Tap a card under the table, then a green destination if it has several. Or type:",
    *(f"`/move {typed}` {meaning}" for typed, meaning in rules.NOTATION),
    "**Advice**",
    rules.ADVICE,
    "**Variants**",
    *rules.VARIANT_RULES,
    "**Commands**",
    "Play: /new /table /undo /redo /retry /resign /hint",
    "With your server: /daily /leaderboard /resume /setup",
    "Afterwards: /review /replay /stats /history",
    "You: /settings /forget",
)
_help_picture = cache(draw_help)


class Account(Cog):
    def presses(self) -> dict[Verb, Handler]:
        return {Verb.FORGET: self._forget}

    @app_commands.command(description="See or change how your games are played and shown")
    @app_commands.describe(**_SETTINGS)
    async def settings(
        self,
        interaction: discord.Interaction,
        autoplay: bool | None = None,
        four_colour: bool | None = None,
        text_table: bool | None = None,
        private: bool | None = None,
    ) -> None:
        async with self.front.answering(interaction) as answer:
            given = zip(_SETTINGS, (autoplay, four_colour, text_table, private), strict=True)
            changes = {setting: value for setting, value in given if value is not None}
            preferences, hidden = await self.service.players.prefer(answer.caller, **changes)
            text = lines(
                *(
                    f"`{setting}` is **{'on' if value else 'off'}**. {_SETTINGS[setting]}."
                    for setting, value in asdict(preferences).items()
                ),
                "-# /table shows your game with these settings." if changes else "",
            )
            await answer.send(Reply(text))
            await self.front.old_messages.remove(hidden)

    @app_commands.command(description="The rules, with a picture")
    async def help(self, interaction: discord.Interaction) -> None:
        async with self.front.answering(interaction) as answer:
            preferences = await self.service.players.preferences(answer.caller)
            png = _help_picture(four_colour=preferences.four_colour)
            picture = Attachment("help.png", png, HELP_ALT) if answer.can_attach else None
            await answer.send(Reply(_HELP, [[new_game_button()]], picture))

    @app_commands.command(description="Delete everything that Alleys has stored about you")
    async def forget(self, interaction: discord.Interaction) -> None:
        async with self.front.answering(interaction) as answer:
            warning = (
                "This deletes your games, settings, daily results and streaks in every server, for "
                "good. A daily that you have opened today cannot be ranked again."
            )
            yes_id = button_id(Verb.FORGET)
            await answer.send(errors.question(warning, "Delete everything", yes_id, "Keep it"))

    async def _forget(self, answer: Answer, press: Press) -> None:
        messages = await self.service.players.forget(answer.caller)
        await answer.edit(Reply("Everything about you has been deleted."))
        for posted in messages:
            await self.front.old_messages.remove(posted)
