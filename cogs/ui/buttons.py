"""Buttons, as plain values. What a press does is in `press`."""

from collections.abc import Callable
from typing import NamedTuple

import discord

from bot.i18n import gettext

GREY, BLUE = discord.ButtonStyle.secondary, discord.ButtonStyle.primary
GREEN, RED = discord.ButtonStyle.success, discord.ButtonStyle.danger
PER_ROW = 5


class Button(NamedTuple):
    """The description of a button, from which `Reply` makes discord.py's own."""

    label: str
    custom_id: str
    style: discord.ButtonStyle = GREY
    disabled: bool = False
    url: str | None = None
    """Where a link button leads. Such a button has an empty `custom_id`."""


def page_buttons(page: int, pages: int, id_of: Callable[[int, str], str]) -> list[Button]:
    """Return Previous and Next. `id_of` is given the page, and a tag that keeps the ids apart."""
    turns = ((gettext("Previous"), "previous", page - 1), (gettext("Next"), "next", page + 1))
    return [
        Button(label, id_of(max(to, 0), tag), disabled=not 0 <= to < pages)
        for label, tag, to in turns
        if pages > 1
    ]
