"""A bot that does what it is told, mistakes included, for the stand-in's own tests.

Arguments: the number of shards, and the one that this process holds.
"""

import asyncio
import io
import json
import logging
import os
import sys

import discord
from discord import Interaction, app_commands, ui


class Bot(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        self.add_view(Owner(timeout=None))
        await tree.sync()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Skip the five seconds that discord.py would wait."""


bot = Bot(
    intents=discord.Intents(guilds=True), shard_count=int(sys.argv[1]), shard_ids=[int(sys.argv[2])]
)
tree = app_commands.CommandTree(bot)


class Form(ui.Modal, title="Form"):
    words = ui.Label(text="Words", component=ui.TextInput())

    async def on_submit(self, interaction: Interaction) -> None:
        await interaction.response.send_message(self.words.component.value)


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


@tree.command()
async def greet(interaction: Interaction, member: discord.User, defer: bool = False) -> None:
    """Mention someone in an answer, and then in a follow-up that tells how the answer came back."""
    if defer:
        await interaction.response.defer()
        private = (await interaction.followup.send(member.mention, wait=True)).flags.ephemeral
    else:
        private = (await interaction.response.send_message(member.mention)).is_ephemeral()
    await interaction.followup.send(f"{member.mention} private: {private}")


@tree.command()
async def picture(interaction: Interaction) -> None:
    try:
        await interaction.response.send_message(file=discord.File(io.BytesIO(b"x"), "table.png"))
    except discord.HTTPException as error:
        await interaction.response.send_message(str(error.code))


class Owner(ui.View):
    """A button that answers with the owner of the user install, and with another such button."""

    @ui.button(label="Whose?", custom_id="whose")
    async def whose(self, interaction: Interaction, _: ui.Button) -> None:
        owner = interaction._integration_owners.get(1)  # discord.py has no public way to it
        await interaction.response.send_message(str(owner), view=Owner(timeout=None))


@tree.command()
async def owner(interaction: Interaction) -> None:
    await interaction.response.send_message(view=Owner(timeout=None))


@tree.command()
async def look(
    interaction: Interaction,
    place: app_commands.AppCommandChannel | app_commands.AppCommandThread | None = None,
) -> None:
    """Tell what discord.py makes of the application and the interaction."""
    seen = {
        "user_install": bot.application.user_integration_config is not None,
        "server_install": interaction.is_guild_integration(),
        "servers": [str(guild.id) for guild in bot.guilds],
        "threads": [str(thread.id) for guild in bot.guilds for thread in guild.threads],
        "in_thread": isinstance(interaction.channel, discord.Thread),
        "name": interaction.user.display_name,
        "permissions": interaction.permissions.value,
        "app_permissions": interaction.app_permissions.value,
        "picked": place and interaction.data["resolved"]["channels"][str(place.id)],
    }
    await interaction.response.send_message(json.dumps(seen), ephemeral=True)


@tree.command()
@app_commands.default_permissions(manage_messages=True)
async def moderate(interaction: Interaction) -> None:
    view = ui.View().add_item(ui.Button(label="Rules", url="https://rules.invalid/"))
    await interaction.response.send_message(view=view)


@post.autocomplete("channels")
async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=letter, value=letter) for letter in typed]


bot.run(os.environ["DISCORD_TOKEN"], log_level=logging.CRITICAL)
