"""/setup: where, when and what a server's daily is."""

from typing import Any

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.engine.variants import VARIANTS
from bot.model.findings import Difficulty
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.timezones import describe_timezone, read_timezone, suggest_timezones
from bot.modes.daily.values import Server
from cogs.daily.channels import managed_server, posting_trouble
from cogs.ui.buttons import ButtonId, Verb
from cogs.ui.cog import VARIANT_CHOICES, FeatureCog, choices, slash_command
from cogs.ui.reply import Reply, lines
from cogs.ui.responder import Responder
from cogs.ui.router import Handler
from cogs.ui.text import plain

_LEVELS: dict[str, Difficulty | None] = {
    "by weekday": None,
    **{level.value: level for level in Difficulty if level is not Difficulty.ANY},
}
_THE_WEEK = "It is gentle on Monday, easy until Thursday, medium on Friday and hard at the weekend."


class ChannelId(app_commands.Transformer):
    """An option for a text channel or a thread, read as its id: archived threads are not cached."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kind = discord.ChannelType
        return [kind.text, kind.news, kind.news_thread, kind.private_thread, kind.public_thread]

    async def transform(self, interaction: discord.Interaction, value: Any) -> int:
        return int(value.id)


class SetupCog(FeatureCog[DailyFeature]):
    """The command with which a server's admins set up its daily and the morning post."""

    kind = DailyFeature

    def buttons(self) -> dict[Verb, Handler]:
        return {Verb.POST_HERE: self._post_here}

    # Discord enforces who may use this, so that an admin can allow others under Integrations.
    @slash_command("Set up this server's daily, or see how it is set up")
    @app_commands.describe(
        channel="Where to post each day's deal and yesterday's podium",
        timezone="Whose midnight turns the day. Type a city, a country, or an offset such as UTC+2",
        hour="When to post, from 0 to 23",
        variant="Which game the daily is",
        post="Whether to post at all",
        difficulty="One level for every day, or gentle on Monday and hard at the weekend",
    )
    @app_commands.choices(variant=VARIANT_CHOICES, difficulty=choices({n: n for n in _LEVELS}))
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def setup(
        self,
        responder: Responder,
        channel: app_commands.Transform[int | None, ChannelId] = None,
        timezone: str | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        variant: str | None = None,
        post: bool | None = None,
        difficulty: str | None = None,
    ) -> None:
        server_id, servers = responder.caller.server_id, self.feature.setup
        if server_id is None:
            raise Refusal("/setup is for a server that has added Alleys.")
        server = await servers.settings(server_id)
        trouble = (
            await posting_trouble(self.bot, server_id, server.channel_id) if server.post else ""
        )
        if all(option is None for option in (channel, timezone, hour, variant, post, difficulty)):
            await responder.send(Reply(lines(trouble, await self._describe(server))))
            return
        zone = server.timezone if timezone is None else read_timezone(timezone, self.service.now())
        works = server.post and not trouble
        if post is None:  # to name a place, or a first hour, is to ask for posts
            first_hour = hour is not None and server.channel_id is None
            post = server.post or first_hour or channel is not None
        here = responder.interaction.channel_id if post else None
        channel_id = channel or server.channel_id or here
        trouble = await posting_trouble(self.bot, server_id, channel_id) if post else ""
        if trouble and works:
            channel_id = server.channel_id  # a failed move must not end a post that works
        server = await servers.set_up(
            server_id,
            channel_id=channel_id,
            timezone=zone,
            hour=server.hour if hour is None else hour,
            variant=server.variant if variant is None else VARIANTS[variant],
            post=post and (works or not trouble),
            level=server.level if difficulty is None else _LEVELS[difficulty],
        )
        await responder.send(Reply(lines(trouble, await self._describe(server))))

    @setup.autocomplete("timezone")
    async def _zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        now = self.service.now()
        return choices(
            {zone: describe_timezone(zone, now) for zone in suggest_timezones(typed, now)}
        )

    async def _post_here(self, responder: Responder, _: ButtonId) -> None:
        server_id, servers = managed_server(responder), self.feature.setup
        if server_id is None:
            raise Refusal("Setting up the post needs Manage Server.")
        server, here = await servers.settings(server_id), responder.interaction.channel_id
        if not server.post:  # one that has been set up since the offer stays where it is
            if trouble := await posting_trouble(self.bot, server_id, here):
                await responder.send(Reply(trouble))
                return
            server = await servers.set_up(server_id, channel_id=here, post=True)
        await responder.edit(
            Reply(lines(await self._describe(server), "-# `/setup` changes this."))
        )

    async def _describe(self, server: Server) -> str:
        hour = f"{server.hour:02}:00"
        zone = plain(describe_timezone(server.timezone, self.service.now()))
        waits = await self.feature.setup.change_waits(server)
        daily = "From the next deal, the daily" if waits else "The daily"
        return lines(
            f"{daily} is {server.variant.name}, and turns at midnight in {zone}.",
            f"Every deal is {server.level}." if server.level else _THE_WEEK,
            f"Its post is set for {hour} in <#{server.channel_id}>."
            if server.post
            else f"It is not posted (the hour would be {hour}), and `/daily` still works.",
        )
