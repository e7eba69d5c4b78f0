"""The player's own matters: /settings and /forget."""

from collections.abc import Mapping
from dataclasses import asdict

from discord import app_commands

from bot.presentation.words import SETTING_STATES
from cogs.ui import errors
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import GREEN, GREY, Button, ButtonId, Verb, button_id
from cogs.ui.cog import Cog, slash_command
from cogs.ui.reply import Reply, lines
from cogs.ui.responder import Responder
from cogs.ui.router import Handler

_SETTINGS = {
    "autoplay": "Send cards home when that can never cost anything",
    "four_colour": "A colour for each suit",
    "text_table": "The table as text, for screen readers",
    "private": "Keep your table, name, results and statistics from other members",
    "remind": "A direct message before a daily that you have not played closes",
    "coach": "Say at once when a move loses your game. A win after that is assisted",
}
_PER_ROW = 3


class AccountCog(Cog):
    """The commands and buttons that change a player's settings and delete their data."""

    def buttons(self) -> dict[Verb, Handler]:
        return {Verb.SETTING: self._switch, Verb.FORGET: self._forget}

    @slash_command("See or change how your games are played and shown")
    @app_commands.describe(**_SETTINGS)
    async def settings(
        self,
        responder: Responder,
        autoplay: bool | None = None,
        four_colour: bool | None = None,
        text_table: bool | None = None,
        private: bool | None = None,
        remind: bool | None = None,
        coach: bool | None = None,
    ) -> None:
        values = (autoplay, four_colour, text_table, private, remind, coach)
        given = zip(_SETTINGS, values, strict=True)
        await self._change(responder, {name: value for name, value in given if value is not None})

    @slash_command("Delete everything that Alleys has stored about you")
    async def forget(self, responder: Responder) -> None:
        warning = (
            "This deletes your games, settings, lessons, puzzle rating, races, daily results and "
            "streaks in every server, for good. A daily or a race that you are in now cannot "
            "be ranked again."
        )
        yes_id = button_id(Verb.FORGET)
        await responder.send(errors.question(warning, "Delete everything", yes_id, "Keep it"))

    async def _switch(self, responder: Responder, pressed: ButtonId) -> None:
        setting = pressed.one_of({name: name for name in _SETTINGS})
        values = {"0": False, "1": True} | ({"": None} if setting == "coach" else {})
        await self._change(responder, {setting: pressed.one_of(values)})

    async def _change(self, responder: Responder, changes: Mapping[str, bool | None]) -> None:
        chosen = asdict(await self.service.players.prefer(responder.caller, **changes))
        text = lines(
            *(
                f"`{name}` is **{SETTING_STATES[on]}**. {_SETTINGS[name]}."
                for name, on in chosen.items()
            ),
            "-# /table shows your game with these settings." if changes else "",
        )
        switches = [
            Button(
                f"{name.replace('_', ' ').capitalize()}: {SETTING_STATES[on]}",
                button_id(Verb.SETTING, name, _after_a_press(name, on)),
                GREY if on is False else GREEN,
            )
            for name, on in chosen.items()
        ]
        await responder.edit(Reply(text, [switches[:_PER_ROW], switches[_PER_ROW:]]))

    async def _forget(self, responder: Responder, _: ButtonId) -> None:
        await self.service.players.forget(responder.caller)
        await responder.edit(Reply("Everything about you has been deleted."))


def _after_a_press(setting: str, on: bool | None) -> bool | None:
    """Return a switch's next state. The coach's third is to speak in gentle games only."""
    return None if setting == "coach" and on else on is False


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(AccountCog(bot))
