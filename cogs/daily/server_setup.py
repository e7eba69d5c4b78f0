"""/setup: where, when and what a server's daily is."""

from typing import Any

import discord
from discord import app_commands

from bot.engine.variants import VARIANTS
from bot.i18n import N_, gettext
from bot.model.labels import level_name
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.setup_refusals import NotAManager, NotInAServer
from bot.modes.daily.timezones import describe_timezone, read_timezone, suggest_timezones
from bot.modes.daily.values import Server
from cogs.daily.channels import managed_server, posting_trouble
from cogs.daily.presses import PostHere
from cogs.ui.cog import LEVEL_CHOICES, LEVELS, VARIANT_CHOICES, FeatureCog, choices, slash_command
from cogs.ui.reply import Reply, lines
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.text import channel_link, plain, small

_BY_WEEKDAY = "by weekday"
_LEVEL_CHOICES = [*choices({_BY_WEEKDAY: N_("by weekday")}), *LEVEL_CHOICES]
_LEVELS = {_BY_WEEKDAY: None, **LEVELS}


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

    def routes(self) -> list[Route]:
        return [on(PostHere, self._post_here)]

    # Discord enforces who may use this, so that an admin can allow others under Integrations.
    @slash_command(N_("Set up this server's daily, or see how it is set up"))
    @app_commands.describe(
        channel=N_("Where to post each day's deal and yesterday's podium"),
        timezone=N_(
            "Whose midnight turns the day. Type a city, a country, or an offset such as UTC+2"
        ),
        hour=N_("When to post, from 0 to 23"),
        variant=N_("Which game the daily is"),
        post=N_("Whether to post at all"),
        difficulty=N_("One level for every day, or gentle on Monday and hard on Sunday"),
    )
    @app_commands.choices(variant=VARIANT_CHOICES, difficulty=_LEVEL_CHOICES)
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
            raise NotInAServer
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

    async def _post_here(self, responder: Responder, _: PostHere) -> None:
        server_id, servers = managed_server(responder), self.feature.setup
        if server_id is None:
            raise NotAManager
        server, here = await servers.settings(server_id), responder.interaction.channel_id
        if not server.post:  # one that has been set up since the offer stays where it is
            if trouble := await posting_trouble(self.bot, server_id, here):
                await responder.send(Reply(trouble))
                return
            server = await servers.set_up(server_id, channel_id=here, post=True)
        change = gettext("{command} changes this.", command="`/setup`")
        await responder.edit(Reply(lines(await self._describe(server), small(change))))

    async def _describe(self, server: Server) -> str:
        zone = plain(describe_timezone(server.timezone, self.service.now()))
        if await self.feature.setup.change_waits(server):
            daily = N_(
                "From the next deal, the daily is {variant}, and turns at midnight in {zone}."
            )
        else:
            daily = N_("The daily is {variant}, and turns at midnight in {zone}.")
        return lines(
            gettext(daily, variant=server.variant.name, zone=zone),
            _describe_level(server),
            _describe_post(server),
        )


def _describe_level(server: Server) -> str:
    if server.level:
        return gettext("Every deal is {level}.", level=level_name(server.level))
    return gettext(
        "It is gentle on Monday, easy until Thursday, medium until Saturday and hard on Sunday."
    )


def _describe_post(server: Server) -> str:
    hour = f"{server.hour:02}:00"
    if server.post and server.channel_id:
        channel = channel_link(server.channel_id)
        return gettext("Its post is set for {hour} in {channel}.", hour=hour, channel=channel)
    return gettext(
        "It is not posted (the hour would be {hour}), and {command} still works.",
        hour=hour,
        command="`/daily`",
    )
