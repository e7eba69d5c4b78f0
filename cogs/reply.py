"""A message, ready to be sent or to replace another."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import discord

from bot.model.players import Preferences
from bot.presentation.scene import Scene
from bot.render.text import alt_text, text_table
from cogs.buttons import Button
from cogs.text import code_block

LONGEST_CONTENT, _LONGEST_ALT_TEXT = 2000, 1024


class Attachment(NamedTuple):
    filename: str
    data: bytes
    alt_text: str


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    buttons: Sequence[Sequence[Button]] = ()
    attachment: Attachment | None = None
    private: bool = True

    @property
    def content(self) -> str:
        if len(self.text) <= LONGEST_CONTENT:
            return self.text
        return self.text[: LONGEST_CONTENT - 1] + "…"

    def files(self) -> list[discord.File]:
        if self.attachment is None:
            return []
        filename, data, alt = self.attachment
        return [discord.File(io.BytesIO(data), filename, description=alt[:_LONGEST_ALT_TEXT])]


def illustrate(
    scene: Scene, preferences: Preferences, can_attach: bool
) -> tuple[str, Attachment | None]:
    """A scene as a text table or as a picture, whichever the player and the channel call for."""
    if preferences.text_table or not can_attach:
        return code_block(text_table(scene.position)), None
    png = scene.png(four_colour=preferences.four_colour)
    return "", Attachment("table.png", png, alt_text(scene.position))


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)
