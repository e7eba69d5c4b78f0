"""A message, ready to be sent or to replace another."""

import hashlib
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import discord

from bot.engine.position import Position
from bot.i18n import gettext
from bot.model.players import Preferences
from bot.presentation.scene import Scene
from bot.render.text import alt_text, text_table
from cogs.ui.buttons import Menu, Picker, Row
from cogs.ui.presses import Nothing
from cogs.ui.text import code_block, small

LONGEST_CONTENT, LONGEST_ALT_TEXT = 2000, 1024
_FENCE = "```"


class Attachment(NamedTuple):
    """A file to send with a message."""

    filename: str
    data: bytes
    alt_text: str


@dataclass(frozen=True, slots=True)
class Reply:
    """The content of a message: its text, its rows of buttons, its file, and who may see it."""

    text: str
    buttons: Sequence[Row] = ()
    attachment: Attachment | None = None
    private: bool = True
    pings: Sequence[int] = ()
    """The ids of the only users whom a mention in it notifies."""
    pinged_role_id: int | None = None
    in_text: Callable[[], "Reply"] | None = None
    """Makes the same reply for a place that takes no files. It may raise a `Refusal` instead."""
    text_only: bool = False
    """Whether an edit leaves the message's file and buttons as they are."""
    news_in_picture: bool = False
    """Whether its picture can have news that its text does not."""

    @property
    def content(self) -> str:
        if len(self.text) <= LONGEST_CONTENT:
            return self.text
        kept = self.text[: LONGEST_CONTENT - len(f"…\n{_FENCE}")].rstrip("`")
        return f"{kept}…\n{_FENCE}" if kept.count(_FENCE) % 2 else f"{kept}…"

    @property
    def digest(self) -> str:
        """A hash that changes whenever the message does."""
        alt_text = self.attachment.alt_text if self.attachment and self.news_in_picture else ""
        return hashlib.sha256(f"{self.text}{alt_text}".encode()).hexdigest()[:16]

    def without_file(self) -> "Reply":
        if self.in_text:
            return replace(self.in_text(), private=self.private, pings=self.pings)
        why = small(gettext("Discord is taking no files in this server just now."))
        return replace(self, text=lines(self.text, why), attachment=None)

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(filter(None, self.buttons)):
            for item in _items(row, number):
                view.add_item(item)
        view.stop()  # the router answers its buttons, so discord.py need not keep it
        return view

    def mentions(self) -> discord.AllowedMentions:
        users = [discord.Object(id) for id in self.pings]
        roles = [discord.Object(self.pinged_role_id)] if self.pinged_role_id else []
        return discord.AllowedMentions(users=users or False, roles=roles or False)

    def files(self) -> list[discord.File]:
        if self.attachment is None:
            return []
        filename, data, alt = self.attachment
        return [discord.File(io.BytesIO(data), filename, description=alt[:LONGEST_ALT_TEXT])]


def _items(row: Row, number: int) -> list[discord.ui.Item[discord.ui.View]]:
    if isinstance(row, Picker):
        shared: dict[str, Any] = {
            "custom_id": row.custom_id,
            "placeholder": row.placeholder,
            "row": number,
        }
        if isinstance(row.of, tuple):
            return [discord.ui.ChannelSelect(channel_types=list(row.of), **shared)]
        return [(discord.ui.RoleSelect if row.of == "roles" else discord.ui.UserSelect)(**shared)]
    if isinstance(row, Menu):
        options = [
            discord.SelectOption(label=each.label, value=each.custom_id) for each in row.options
        ]
        menu_id = Nothing(f"menu {number}").id
        return [
            discord.ui.Select(
                custom_id=menu_id, placeholder=row.placeholder, options=options, row=number
            )
        ]
    return [
        discord.ui.Button(
            label=label,
            custom_id=custom_id or None,
            style=style,
            disabled=disabled,
            url=url,
            row=number,
        )
        for label, custom_id, style, disabled, url in row
    ]


def picture(scene: Scene, preferences: Preferences) -> Attachment:
    png = scene.png(four_colour=preferences.four_colour)
    return Attachment("table.png", png, alt_text(scene.position))


def as_text(position: Position) -> str:
    return code_block(text_table(position))


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)
