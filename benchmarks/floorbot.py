"""The floor for the cost of a move: a bot that shows a fixed picture and does nothing else.

It answers `/move` and each of its 13 buttons with the same 25 KB PNG, as a real table would be
sent, so what it spends is what discord.py alone costs.
"""

import io
import os
import random
import re
import struct
import zlib
from logging import WARNING
from typing import Self

import discord
from discord import app_commands, ui

BUTTONS = 13
SIDE = 159  # this many rows of this many grey pixels come to 25 KB, since noise does not compress


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def noise_png() -> bytes:
    """Written without Pillow, whose memory is not part of the floor."""
    rows = b"".join(b"\0" + random.Random(row).randbytes(SIDE) for row in range(SIDE))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", SIDE, SIDE, 8, 0, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(rows))
        + chunk(b"IEND", b"")
    )


PNG = noise_png()


class Key(ui.DynamicItem[ui.Button], template=r"k:(?P<number>\d+)"):
    def __init__(self, number: int) -> None:
        super().__init__(ui.Button(label=str(number), custom_id=f"k:{number}"))

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item, match: re.Match[str]
    ) -> Self:
        return cls(int(match["number"]))

    async def callback(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(attachments=[picture()], view=keys())


def picture() -> discord.File:
    return discord.File(io.BytesIO(PNG), "table.png", description="table")


def keys() -> ui.View:
    view = ui.View(timeout=None)
    for number in range(BUTTONS):
        view.add_item(Key(number))
    view.stop()  # or discord.py keeps every view that it sends
    return view


@app_commands.command(name="move", description="Show the picture")
async def move_command(interaction: discord.Interaction, move: str) -> None:
    await interaction.response.send_message(file=picture(), view=keys())


class FloorBot(discord.Client):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(move_command)

    async def setup_hook(self) -> None:
        self.add_dynamic_items(Key)
        await self.tree.sync()


if __name__ == "__main__":
    FloorBot().run(os.environ["DISCORD_TOKEN"], log_level=WARNING)
