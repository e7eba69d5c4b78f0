"""The box in which a player types several moves."""

from collections.abc import Mapping
from typing import Any, cast

import discord

from cogs.buttons import UnknownButton

_LONGEST_INPUT = 4000


def moves_box(custom_id: str, title: str, text: str = "") -> discord.ui.Modal:
    """With a text to edit, the box may be handed in empty."""
    box = discord.ui.Modal(title=title, custom_id=custom_id)
    box.add_item(
        discord.ui.TextInput(
            label="From, then to. Commas or lines between moves",
            custom_id="moves",
            style=discord.TextStyle.paragraph,
            placeholder="3 f, 2 7, 6h 7c",
            default=text or None,
            required=not text,
            max_length=_LONGEST_INPUT,
        )
    )
    return box


def typed_in(interaction: discord.Interaction) -> str:
    for row in cast(Mapping[str, Any], interaction.data).get("components", ()):
        for field in row.get("components") or [row.get("component", {})]:
            if field.get("custom_id") == "moves":
                return str(field.get("value") or "")
    raise UnknownButton
