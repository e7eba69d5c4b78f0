"""The private panel of /setup, which shows each setting and changes it."""

from collections.abc import Iterable
from typing import Literal

import discord

from bot.engine.variants import VARIANTS
from bot.i18n import N_, gettext
from bot.languages import codes
from bot.model.labels import level_name
from bot.model.levels import LADDER
from bot.modes.daily.values import Server
from bot.presentation.words import SETTING_STATES
from cogs.ui.buttons import Button, Menu, Picker, Rows
from cogs.ui.languages import AUTOMATIC, choice_name
from cogs.ui.press import OnePart, Press
from cogs.ui.reply import Reply, lines
from cogs.ui.text import bold, channel_link, role_link, small

BY_WEEKDAY = "by weekday"
CHANNEL_TYPES = (
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.news_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.public_thread,
)
Setting = Literal[
    "channel", "hour", "timezone", "variant", "difficulty", "language", "champion_role", "ping_role"
]
Switch = Literal["post", "stay_in_channel", "thread"]
_SETTINGS: dict[Setting, str] = {
    "timezone": N_("Time zone"),
    "channel": N_("Channel"),
    "hour": N_("Hour of the post"),
    "variant": N_("Game"),
    "difficulty": N_("Level"),
    "language": N_("Language"),
    "champion_role": N_("Champion's role"),
    "ping_role": N_("Role to ping"),
}
_SWITCHES: dict[Switch, str] = {
    "post": N_("Daily post"),
    "stay_in_channel": N_("Stay in channel"),
    "thread": N_("Results in a thread"),
}
_ROLE_NOTES = {
    "champion_role": N_(
        "It goes to each week's champion. Make a role with no permissions, below mine. "
        "I need Manage Roles for this and the role to ping, and for nothing else."
    ),
    "ping_role": N_(
        "The post pings it, and has a button to take or drop it. Make a role with no permissions, "
        "below mine, that anyone can mention."
    ),
}


class OfPanel(Press, command="setup"):
    """The base of the panel's presses."""


class OpenSetting(OfPanel, verb="setup"):
    """Shows the choices for a setting or, with none, the panel itself."""

    setting: Setting | None = None


class SetTo(OfPanel, verb="setup="):
    """Gives a setting a value, written as for its option. An empty one turns a role off."""

    setting: Setting
    value: OnePart


class SetAsEntered(OfPanel, verb="setup?"):
    """Gives a setting the channel or role that was picked, or the text that was typed."""

    setting: Setting


class SetSwitch(OfPanel, verb="setup!"):
    switch: Switch
    on: bool


def panel(server: Server, zone: str, notes: Iterable[str], opened: Setting | None = None) -> Reply:
    """Return the panel under any notes, with either all its controls or one setting's choices."""
    values = _values(server, zone)
    text = lines(
        *dict.fromkeys(notes),
        bold(gettext("Alleys in this server")),
        *(_labelled(_SETTINGS[setting], value) for setting, value in values.items()),
        *(_switch_label(server, switch) for switch in _SWITCHES),
        small(gettext(_ROLE_NOTES[opened]) if opened in _ROLE_NOTES else _tips()),
    )
    return Reply(text, _choices(opened) if opened else _controls(server))


def _tips() -> str:
    return gettext(
        "Stay in channel makes every answer elsewhere private. To hide the commands there too, "
        "use Server Settings, Integrations. Tournaments are under {race}, and moderation under "
        "{leaderboard}.",
        race="`/race deals`",
        leaderboard="`/leaderboard`",
    )


def _values(server: Server, zone: str) -> dict[Setting, str]:
    none = gettext("not set")
    return {
        "timezone": zone,
        "channel": channel_link(server.channel_id) if server.channel_id else none,
        "hour": _hour(server.hour),
        "variant": server.variant.name,
        "difficulty": level_name(server.level) if server.level else _by_weekday(),
        "language": choice_name(server.language),
        "champion_role": role_link(server.champion_role_id) if server.champion_role_id else none,
        "ping_role": role_link(server.ping_role_id) if server.ping_role_id else none,
    }


def _by_weekday() -> str:
    return gettext("from gentle on Monday to hard on Sunday")


def _hour(hour: int) -> str:
    return f"{hour:02}:00"


def _labelled(label: str, value: str) -> str:
    return gettext("{setting}: {state}", setting=gettext(label), state=value)


def _switch_label(server: Server, switch: Switch) -> str:
    return _labelled(_SWITCHES[switch], gettext(SETTING_STATES[getattr(server, switch)]))


def _controls(server: Server) -> Rows:
    settings = [Button(gettext(label), OpenSetting(each).id) for each, label in _SETTINGS.items()]
    switches = [
        Button(_switch_label(server, each), SetSwitch(each, not getattr(server, each)).id)
        for each in _SWITCHES
    ]
    return [Menu(gettext("Change…"), settings), switches]


def _choices(setting: Setting) -> Rows:
    title, back = gettext(_SETTINGS[setting]), Button(gettext("Back"), OpenSetting().id)
    if setting == "channel":
        return [Picker(title, SetAsEntered(setting).id, CHANNEL_TYPES), [back]]
    if setting in _ROLE_NOTES:
        off = Button(gettext("No role"), SetTo(setting, "").id)
        return [Picker(title, SetAsEntered(setting).id, "roles"), [off, back]]
    labels = {
        "hour": {str(hour): _hour(hour) for hour in range(24)},
        "variant": {key: variant.name for key, variant in VARIANTS.items()},
        "language": {AUTOMATIC: choice_name(None), **{code: choice_name(code) for code in codes()}},
        "difficulty": {
            BY_WEEKDAY: _by_weekday(),
            **{each.value: level_name(each) for each in LADDER},
        },
    }[setting]
    options = [Button(label, SetTo(setting, value).id) for value, label in labels.items()]
    return [Menu(title, options), [back]]
