"""/setup: where, when and what a server's daily is."""

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.engine.variants import VARIANTS
from bot.model.dailies import Server
from bot.service.calendar import read_timezone, timezones_like
from cogs.dealing import VARIANT_CHOICES
from cogs.front import Cog
from cogs.reply import Reply, lines
from cogs.suggestions import MOST_CHOICES
from cogs.text import plain

POST_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


def missing_permissions(guild: discord.Guild | None, channel_id: int) -> list[str] | None:
    """What the bot lacks for a post there, as Discord names it; None if it cannot see the place."""
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if guild is None or channel is None:
        return None
    sending = "Send Messages in Threads" if isinstance(channel, discord.Thread) else "Send Messages"
    held = channel.permissions_for(guild.me)
    needed = ("View Channel", sending, "Attach Files", "Embed Links")
    return [name for name in needed if not getattr(held, name.lower().replace(" ", "_"))]


class ServerSetup(Cog):
    @app_commands.command(description="Set up this server's daily, or see how it is set up")
    @app_commands.describe(
        channel="Where to post each day's deal and yesterday's podium",
        timezone="Whose midnight turns the day. Type a city",
        hour="When to post, from 0 to 23",
        variant="Which game the daily is",
        post="Whether to post at all",
    )
    @app_commands.choices(variant=VARIANT_CHOICES)
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def setup(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | discord.Thread | None = None,
        timezone: str | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        variant: str | None = None,
        post: bool | None = None,
    ) -> None:
        async with self.front.answering(interaction) as answer:
            server_id = answer.caller.server_id
            if server_id is None or not interaction.permissions.manage_guild:
                raise Refusal("/setup needs the Manage Server permission.")
            server = await self.service.servers.settings(server_id)
            if all(option is None for option in (channel, timezone, hour, variant, post)):
                trouble = _trouble(interaction.guild, server.channel_id) if server.post else ""
                await answer.send(Reply(lines(trouble, _describe(server))))
                return
            if post is None:  # to name a place, or a first hour, is to ask for posts
                first_hour = hour is not None and server.channel_id is None
                post = server.post or first_hour or channel is not None
            here = interaction.channel_id if post else None
            channel_id = channel.id if channel else server.channel_id or here
            trouble = _trouble(interaction.guild, channel_id) if post else ""
            if trouble and server.post and not _trouble(interaction.guild, server.channel_id):
                channel_id = server.channel_id  # a failed move must not end a post that works
            elif trouble:
                post = False
            server = await self.service.servers.set_up(
                server_id,
                channel_id=channel_id,
                timezone=server.timezone if timezone is None else read_timezone(timezone),
                hour=server.hour if hour is None else hour,
                variant=server.variant if variant is None else VARIANTS[variant],
                post=post,
            )
            described = _describe(server, changed=bool(timezone or variant))
            await answer.send(Reply(lines(trouble, described)))

    @setup.autocomplete("timezone")
    async def _zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        zones = timezones_like(typed)[:MOST_CHOICES]
        return [app_commands.Choice(name=zone, value=zone) for zone in zones]


def _trouble(guild: discord.Guild | None, channel_id: int | None) -> str:
    missing = missing_permissions(guild, channel_id) if channel_id else None
    if missing is None:
        return "I cannot find the channel for the post. Pick another with `/setup channel`."
    if missing:
        return (
            f"I cannot post in <#{channel_id}> without: **{', '.join(missing)}**. "
            "Allow that, then pick it again with `/setup channel`."
        )
    return ""


def _describe(server: Server, changed: bool = False) -> str:
    posting = (
        f"Its post is set for {server.hour:02}:00 in <#{server.channel_id}>."
        if server.post
        else f"It is not posted (the hour would be {server.hour:02}:00), and `/daily` still works."
    )
    zone = plain(server.timezone)
    daily = "From the next deal, the daily" if changed else "The daily"
    return f"{daily} is {server.variant.name}, and turns at midnight in {zone}. {posting}"
