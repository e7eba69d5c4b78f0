"""The player's own matters: /settings and /forget."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Literal

from discord import app_commands

from bot.i18n import N_, gettext, speak
from bot.languages import codes
from bot.presentation.words import SETTING_STATES
from cogs.ui import errors
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import Button, Menu, Rows
from cogs.ui.cog import LANGUAGE_CHOICES, Cog, slash_command
from cogs.ui.languages import AUTOMATIC, choice_name, player_language
from cogs.ui.press import OnePart, Press, UnknownButton
from cogs.ui.reply import Reply, lines
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.text import bold, small

Setting = Literal["autoplay", "four_colour", "text_table", "private", "remind", "coach"]
_LABELS: dict[Setting, str] = {
    "autoplay": N_("Autoplay"),
    "four_colour": N_("Four colour"),
    "text_table": N_("Text table"),
    "private": N_("Private"),
    "remind": N_("Remind"),
    "coach": N_("Coach"),
}
_DESCRIPTIONS: dict[str, str] = {
    "autoplay": N_("Send cards home when that can never cost anything"),
    "four_colour": N_("A colour for each suit"),
    "text_table": N_("The table as text, for screen readers"),
    "private": N_("Keep your table, name, results and statistics from other members"),
    "remind": N_("A direct message if you have not played the daily by your usual time"),
    "coach": N_("Say at once when a move loses your game. A win after that is assisted"),
}
_PER_ROW = 3


class Switch(Press, verb="set", command="settings"):
    setting: Setting
    state: bool | None
    """None is the coach's third state, in which it keeps to gentle games and new levels."""


class SetLanguage(Press, verb="speak", command="settings"):
    code: OnePart


class Forget(Press, verb="forget", command="forget"):
    """Yes, to deleting everything."""


class AccountCog(Cog):
    """The commands and buttons that change a player's settings and delete their data."""

    def routes(self) -> list[Route]:
        return [
            on(Switch, self._switch),
            on(SetLanguage, self._set_language),
            on(Forget, self._forget),
        ]

    @slash_command(N_("See or change how your games are played and shown"))
    @app_commands.describe(**_DESCRIPTIONS, language=N_("That of your Discord unless you say"))
    @app_commands.choices(language=LANGUAGE_CHOICES)
    async def settings(
        self,
        responder: Responder,
        autoplay: bool | None = None,
        four_colour: bool | None = None,
        text_table: bool | None = None,
        private: bool | None = None,
        remind: bool | None = None,
        coach: bool | None = None,
        language: str | None = None,
    ) -> None:
        values = (autoplay, four_colour, text_table, private, remind, coach)
        given = zip(_DESCRIPTIONS, values, strict=True)
        changes: dict[str, object] = {name: value for name, value in given if value is not None}
        if language:
            changes |= _language_change(language)
        await self._change(responder, changes)

    @slash_command(N_("Delete everything that Alleys has stored about you"))
    async def forget(self, responder: Responder) -> None:
        warning = gettext(
            "This deletes your games, settings, lessons, puzzle rating, races, daily results and "
            "streaks in every server, for good. A daily or a race that you are in now cannot "
            "be ranked again."
        )
        yes, no = gettext("Delete everything"), gettext("Keep it")
        await responder.send(errors.question(warning, yes, Forget().id, no))

    async def _switch(self, responder: Responder, press: Switch) -> None:
        if press.state is None and press.setting != "coach":
            raise UnknownButton(press.id)
        await self._change(responder, {press.setting: press.state})

    async def _set_language(self, responder: Responder, press: SetLanguage) -> None:
        if press.code not in (AUTOMATIC, *codes()):
            raise UnknownButton(press.id)
        await self._change(responder, _language_change(press.code))

    async def _change(self, responder: Responder, changes: Mapping[str, object]) -> None:
        chosen = asdict(await self.service.players.prefer(responder.caller, **changes))
        speak(player_language(responder.interaction, chosen["language"]))
        text = lines(
            *(_line(setting, chosen[setting]) for setting in _LABELS),
            small(gettext("/table shows your game with these settings.")) if changes else "",
        )
        switches = [_button(setting, chosen[setting]) for setting in _LABELS]
        rows: Rows = [switches[:_PER_ROW], switches[_PER_ROW:], _language_menu(chosen["language"])]
        await responder.edit(Reply(text, rows))

    async def _forget(self, responder: Responder, _: Forget) -> None:
        await self.service.players.forget(responder.caller)
        await responder.edit(Reply(gettext("Everything about you has been deleted.")))


def _language_change(value: str) -> dict[str, object]:
    return {"language": None if value == AUTOMATIC else value}


def _language_menu(chosen: str | None) -> Menu:
    title = gettext("{setting}: {state}", setting=gettext("Language"), state=choice_name(chosen))
    options = [Button(choice_name(c), SetLanguage(c or AUTOMATIC).id) for c in (None, *codes())]
    return Menu(f"🌐 {title}", options)


def _line(setting: Setting, state: bool | None) -> str:
    return gettext(
        # Translators: a setting's label, whether it is on, and its description.
        "{option} is {state}. {description}.",
        option=gettext(_LABELS[setting]),
        state=bold(gettext(SETTING_STATES[state])),
        description=gettext(_DESCRIPTIONS[setting]),
    )


def _button(setting: Setting, state: bool | None) -> Button:
    """Return the button that shows a setting, and turns it to its next state."""
    label = gettext(
        "{setting}: {state}",
        setting=gettext(_LABELS[setting]),
        state=gettext(SETTING_STATES[state]),
    )
    following = None if setting == "coach" and state else state is False
    return Button(label, Switch(setting, following).id)


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(AccountCog(bot))
