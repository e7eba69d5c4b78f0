"""The modals, in which a player types several moves or an admin one line."""

from typing import Any

import discord

from bot.i18n import gettext

_LONGEST_INPUT = 4000


def moves_modal(custom_id: str, title: str, text: str = "") -> discord.ui.Modal:
    """Return the modal. With a text to edit, it may be submitted empty."""
    moves: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="moves",
        style=discord.TextStyle.paragraph,
        placeholder="3 f, 2 7, 6h 7c",
        default=text or None,
        required=not text,
        max_length=_LONGEST_INPUT,
    )
    modal = discord.ui.Modal(title=title, custom_id=custom_id)
    how = gettext("Where from, then where to. Put commas or new lines between moves.")
    modal.add_item(discord.ui.Label(text=gettext("Moves"), description=how, component=moves))
    modal.stop()  # its answer is routed by its id, like a button's
    return modal


def line_modal(custom_id: str, title: str, label: str) -> discord.ui.Modal:
    line: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="line", max_length=100
    )
    modal = discord.ui.Modal(title=title, custom_id=custom_id)
    modal.add_item(discord.ui.Label(text=label, component=line))
    modal.stop()
    return modal


def typed_in(interaction: discord.Interaction) -> str:
    """Return the text of a submitted modal."""
    data: Any = interaction.data
    return str(data["components"][0]["component"]["value"] or "")
