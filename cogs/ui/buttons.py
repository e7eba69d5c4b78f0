"""Buttons and menus, as plain values. What a press does is in `press`."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import discord

from bot.i18n import gettext
from bot.model.players import Caller

GREY = discord.ButtonStyle.secondary
BLUE = discord.ButtonStyle.primary
"""A move, as in the picture."""
GREEN = discord.ButtonStyle.success
"""What is recommended, as a hint is in the picture."""
RED = discord.ButtonStyle.danger
"""What cannot be taken back."""
PER_ROW, PER_MENU = 5, 25
ACROSS_A_PHONE = 3
"""How many buttons of a few words a phone shows side by side."""


class Button(NamedTuple):
    """The description of a button, from which `Reply` makes discord.py's own."""

    label: str
    custom_id: str
    style: discord.ButtonStyle = GREY
    disabled: bool = False
    url: str | None = None
    """Where a link button leads. Such a button has an empty `custom_id`."""


class Menu(NamedTuple):
    """A list to pick from, which takes a whole row. To pick an option is to press it."""

    placeholder: str
    options: Sequence[Button]


class Picker(NamedTuple):
    """Discord's own list of a server's channels, roles or members."""

    placeholder: str
    custom_id: str
    of: Literal["roles", "members"] | tuple[discord.ChannelType, ...]


Row = Sequence[Button] | Menu | Picker
Rows = list[Row]


def picked_id(interaction: discord.Interaction) -> int:
    data: Any = interaction.data
    return int(data["values"][0])


def picked_member(interaction: discord.Interaction) -> Caller:
    data: Any = interaction.data
    picked, resolved = data["values"][0], data["resolved"]
    user, member = resolved["users"][picked], resolved.get("members", {}).get(picked, {})
    name = member.get("nick") or user.get("global_name") or user["username"]
    return Caller(int(picked), name, username=user["username"])


def leading(buttons: Sequence[Button]) -> list[Button]:
    """Return buttons of which the first, and no other, is recommended."""
    return [each._replace(style=GREY if at else GREEN) for at, each in enumerate(buttons)]


def page_buttons(page: int, pages: int, id_of: Callable[[int, str], str]) -> list[Button]:
    """Return Previous and Next. `id_of` is given the page, and a tag that keeps the ids apart."""
    turns = ((gettext("Previous"), "previous", page - 1), (gettext("Next"), "next", page + 1))
    return [
        Button(label, id_of(max(to, 0), tag), disabled=not 0 <= to < pages)
        for label, tag, to in turns
        if pages > 1
    ]
