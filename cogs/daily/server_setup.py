"""/setup: its options, and its panel's presses, which make the same changes."""

from typing import Any

import discord
from discord import app_commands

from bot.engine.variants import VARIANTS
from bot.i18n import N_, gettext
from bot.languages import codes
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.server_setup import Changes
from bot.modes.daily.setup_refusals import NotAManager, NotInAServer, PanelExpired
from bot.modes.daily.timezones import describe_timezone, read_timezone, suggest_timezones
from cogs.daily.channels import managed_server
from cogs.daily.presses import PostHere
from cogs.daily.setup_checks import SetupCheck, warnings
from cogs.daily.setup_panel import (
    BY_WEEKDAY,
    CHANNEL_TYPES,
    OpenSetting,
    SetAsEntered,
    SetSwitch,
    Setting,
    SetTo,
    Switch,
    panel,
)
from cogs.ui.buttons import picked_id
from cogs.ui.cog import (
    LANGUAGE_CHOICES,
    LEVEL_CHOICES,
    LEVELS,
    VARIANT_CHOICES,
    Cog,
    FeatureCog,
    choices,
    slash_command,
)
from cogs.ui.languages import AUTOMATIC
from cogs.ui.modals import line_modal, typed_in
from cogs.ui.press import UnknownButton
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.text import plain

_LEVEL_CHOICES = [*choices({BY_WEEKDAY: N_("by weekday")}), *LEVEL_CHOICES]
_LISTED: dict[Setting, dict[str, Changes]] = {
    "hour": {str(hour): {"hour": hour} for hour in range(24)},
    "variant": {key: {"variant": variant} for key, variant in VARIANTS.items()},
    "difficulty": {key: {"level": level} for key, level in {BY_WEEKDAY: None, **LEVELS}.items()},
    "language": {AUTOMATIC: {"language": None}, **{code: {"language": code} for code in codes()}},
    "champion_role": {"": {"champion_role_id": None}},
    "ping_role": {"": {"ping_role_id": None}},
}
"""The change that each choice of a setting asks for, by how its option or press writes that."""
_PANEL_SECONDS = 15 * 60


class ChannelId(app_commands.Transformer):
    """An option for a text channel or a thread, read as its id: archived threads are not cached."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return list(CHANNEL_TYPES)

    async def transform(self, interaction: discord.Interaction, value: Any) -> int:
        return int(value.id)


class SetupCog(FeatureCog[DailyFeature]):
    """The command and the panel with which a server's admins set Alleys up."""

    kind = DailyFeature

    def routes(self) -> list[Route]:
        return [
            on(PostHere, self._post_here),
            on(OpenSetting, self._open_setting),
            on(SetTo, self._set_to),
            on(SetAsEntered, self._set_as_entered),
            on(SetSwitch, self._set_switch),
        ]

    # Discord enforces who may use this, so that an admin can allow others under Integrations.
    @slash_command(N_("Set up Alleys in this server. With no options, it opens a panel"))
    @app_commands.describe(
        channel=N_("The game's channel, for the daily post and shared results"),
        timezone=N_(
            "Whose midnight turns the day. Type a city, a country, or an offset such as UTC+2"
        ),
        hour=N_("When to post, from 0 to 23"),
        variant=N_("Which game the daily is"),
        post=N_("Whether to post at all"),
        difficulty=N_("One level for every day, or gentle on Monday and hard on Sunday"),
        champion_role=N_("A role for each week's champion. @everyone turns it off"),
        ping_role=N_("A role that the post pings, and members can take. @everyone turns it off"),
        stay_in_channel=N_("Whether answers outside the game's channel are private"),
        thread=N_("Whether shared results go into a thread under the day's post"),
        language=N_("The language of the post, shared tables and scoreboards"),
    )
    @app_commands.choices(
        variant=VARIANT_CHOICES, difficulty=_LEVEL_CHOICES, language=LANGUAGE_CHOICES
    )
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
        champion_role: discord.Role | None = None,
        ping_role: discord.Role | None = None,
        stay_in_channel: bool | None = None,
        thread: bool | None = None,
        language: str | None = None,
    ) -> None:
        asked = Changes()
        listed: dict[Setting, str | int | None] = {
            "hour": hour,
            "variant": variant,
            "difficulty": difficulty,
            "language": language,
        }
        for setting, value in listed.items():
            if value is not None:
                asked |= _LISTED[setting][str(value)]
        switches: dict[Switch, bool | None] = {
            "post": post,
            "stay_in_channel": stay_in_channel,
            "thread": thread,
        }
        for switch, state in switches.items():
            if state is not None:
                asked[switch] = state
        if channel:
            asked["channel_id"] = channel
        if timezone is not None:
            asked["timezone"] = read_timezone(timezone, self.service.now())
        if champion_role:
            asked["champion_role_id"] = champion_role.id
        if ping_role:
            asked["ping_role_id"] = ping_role.id
        await self._change(responder, asked)

    @setup.autocomplete("timezone")
    async def _zones(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        await self.bot.languages.speak_to(interaction)
        now = self.service.now()
        return choices(
            {zone: describe_timezone(zone, now) for zone in suggest_timezones(typed, now)}
        )

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Stop keeping the game to a channel that has gone, or no answer would be public."""
        if await self.service.servers.only_channel(server_id := channel.guild.id) == channel.id:
            await self.feature.setup.set_up(server_id, stay_in_channel=False)
            self.bot.only_channels[server_id] = None

    async def _post_here(self, responder: Responder, _: PostHere) -> None:
        server_id = managed_server(responder)
        if server_id is None:
            raise NotAManager
        # One that has been set up since the offer stays where it is.
        posting = (await self.feature.setup.settings(server_id)).post
        await self._change(
            responder, {} if posting else {"channel_id": responder.caller.channel_id}
        )

    async def _open_setting(self, responder: Responder, press: OpenSetting) -> None:
        self._require_panel(responder)
        if press.setting == "timezone":
            label = gettext("A city, a country, or an offset such as UTC+2")
            modal = line_modal(SetAsEntered("timezone").id, gettext("Time zone"), label)
            await responder.open_modal(modal)
        else:
            await self._change(responder, {}, press.setting)

    async def _set_to(self, responder: Responder, press: SetTo) -> None:
        if press.value not in _LISTED.get(press.setting, ()):
            raise UnknownButton(press.id)
        self._require_panel(responder)
        await self._change(responder, _LISTED[press.setting][press.value])

    async def _set_switch(self, responder: Responder, press: SetSwitch) -> None:
        self._require_panel(responder)
        asked = Changes()
        asked[press.switch] = press.on
        await self._change(responder, asked)

    async def _set_as_entered(self, responder: Responder, press: SetAsEntered) -> None:
        self._require_panel(responder)
        interaction = responder.interaction
        match press.setting:
            case "timezone":
                asked = Changes(timezone=read_timezone(typed_in(interaction), self.service.now()))
            case "channel":  # the post has its own switch, and the zone may not be set yet
                server = await self.feature.setup.settings(responder.caller.server_id or 0)
                asked = Changes(channel_id=picked_id(interaction), post=server.post)
            case "champion_role":
                asked = Changes(champion_role_id=picked_id(interaction))
            case "ping_role":
                asked = Changes(ping_role_id=picked_id(interaction))
            case _:
                raise UnknownButton(press.id)
        await self._change(responder, asked)

    def _require_panel(self, responder: Responder) -> None:
        """Refuse an old panel to one who may have lost the use of the command since."""
        message, now = responder.interaction.message, responder.interaction.created_at
        is_fresh = message and (now - message.created_at).total_seconds() < _PANEL_SECONDS
        if not (managed_server(responder) or (is_fresh and responder.pressed_in_private)):
            raise PanelExpired

    async def _change(
        self, responder: Responder, asked: Changes, opened: Setting | None = None
    ) -> None:
        """Make the changes that can work, and show the panel with what stands in the way."""
        if (server_id := responder.caller.server_id) is None:
            raise NotInAServer
        server = await self.feature.setup.settings(server_id)
        check = SetupCheck(self.bot, responder, server)
        changes, notes = await check.workable(asked), check.obstacles
        if asked:
            server = await self.feature.setup.set_up(server_id, **changes)
            self.bot.only_channels[server_id] = (
                server.channel_id if server.stay_in_channel else None
            )
        if changes.get("ping_role_id") and server.post:
            notes.append(gettext("The next post pings it, and has its button."))
        of_the_deal = not asked or asked.keys() & {"timezone", "variant", "level"}
        if of_the_deal and await self.feature.setup.change_waits(server):
            notes.append(gettext("Today's daily stays as it is. The change begins with the next."))
        zone = plain(describe_timezone(server.timezone, self.service.now()))
        await responder.edit(panel(server, zone, [*notes, *warnings(self.bot, server)], opened))
