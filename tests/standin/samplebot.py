"""A bot that does what it is told, mistakes included, for the stand-in's own tests.

Arguments: the number of shards, and the one that this process holds.
"""

import asyncio
import io
import logging
import os
import sys

import discord
from discord import Interaction, app_commands, ui


class Bot(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        await tree.sync()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Skip the five seconds that discord.py would wait."""


bot = Bot(
    intents=discord.Intents(guilds=True), shard_count=int(sys.argv[1]), shard_ids=[int(sys.argv[2])]
)
tree = app_commands.CommandTree(
    bot, allowed_installs=app_commands.AppInstallationType(guild=True, user=True)
)


class Form(ui.Modal, title="Form"):
    words = ui.TextInput(label="Words")

    async def on_submit(self, interaction: Interaction) -> None:
        await interaction.response.send_message(self.words.value)


@tree.command()
async def status(interaction: Interaction) -> None:
    await interaction.response.send_message(f"pid {os.getpid()}, servers {len(bot.guilds)}")


@tree.command()
async def form(interaction: Interaction) -> None:
    await interaction.response.send_modal(Form())


@tree.command()
async def hang(interaction: Interaction) -> None:
    await asyncio.Event().wait()


@tree.command()
async def say(interaction: Interaction, letters: int = 1, alt: int = 1, times: int = 1) -> None:
    for _ in range(times):
        file = discord.File(io.BytesIO(b"picture"), "table.png", description="a" * alt)
        interaction.response._response_type = None  # let Discord be the one to refuse a second
        await interaction.response.send_message("x" * letters, file=file)


@tree.command()
async def post(interaction: Interaction, channels: str) -> None:
    await interaction.response.defer(ephemeral=True)
    sends = [bot.get_partial_messageable(int(each)).send("hello") for each in channels.split()]
    await asyncio.gather(*sends, return_exceptions=True)
    await interaction.followup.send("done")


@post.autocomplete("channels")
async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=letter, value=letter) for letter in typed]


bot.run(os.environ["DISCORD_TOKEN"], log_level=logging.CRITICAL)
