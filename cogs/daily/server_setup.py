"""/setup: its options, and its panel's presses, which make the same changes."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.engine.variants import VARIANTS
from bot.i18n import N_, gettext, spoken
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.setup_refusals import NotAManager, NotInAServer, PanelExpired
from bot.modes.daily.timezones import describe_timezone, read_timezone, suggest_timezones
from bot.modes.daily.values import Server
from bot.presentation.words import prose
from cogs.daily.channels import managed_server, posting_trouble, threading_trouble
from cogs.daily.presses import PostHere
from cogs.daily.role_checks import could_give, fault_words, role_fault
from cogs.daily.setup_panel import (
    BY_WEEKDAY,
    CHANNEL_TYPES,
    OpenSetting,
    SetAsEntered,
    SetSwitch,
    Setting,
    SetTo,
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
from cogs.ui.languages import AUTOMATIC, language_choices
from cogs.ui.modals import line_modal, typed_in
from cogs.ui.press import UnknownButton
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.text import plain, role_link

_LEVEL_CHOICES = [*choices({BY_WEEKDAY: N_("by weekday")}), *LEVEL_CHOICES]
_LEVELS = {BY_WEEKDAY: None, **LEVELS}
_LISTED: dict[str, dict[str, Any]] = {
    "hour": {str(hour): hour for hour in range(24)},
    "variant": {key: key for key in VARIANTS},
    "difficulty": {key: key for key in _LEVELS},
    "language": {key: key for key in language_choices()},
    "champion_role": {"": None},
    "ping_role": {"": None},
}
"""What the panel may set each setting to, by how its press writes that."""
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
            on(
                SetSwitch, lambda responder, press: self._pressed(responder, press.switch, press.on)
            ),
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
        options = {
            "channel": channel,
            "timezone": timezone,
            "hour": hour,
            "variant": variant,
            "post": post,
            "difficulty": difficulty,
            "champion_role": champion_role and champion_role.id,
            "ping_role": ping_role and ping_role.id,
            "stay_in_channel": stay_in_channel,
            "thread": thread,
            "language": language,
        }
        await self._change(responder, {name: v for name, v in options.items() if v is not None})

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
        await self._change(responder, {} if posting else {"channel": responder.caller.channel_id})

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
        await self._pressed(responder, press.setting, _LISTED[press.setting][press.value])

    async def _set_as_entered(self, responder: Responder, press: SetAsEntered) -> None:
        entered = typed_in if press.setting == "timezone" else picked_id
        await self._pressed(responder, press.setting, entered(responder.interaction))

    async def _pressed(self, responder: Responder, option: str, value: object) -> None:
        self._require_panel(responder)
        options = {option: value}
        if option == "channel":  # the post has its own switch, and the zone may not be set yet
            settings = await self.feature.setup.settings(responder.caller.server_id or 0)
            options["post"] = settings.post
        await self._change(responder, options)

    def _require_panel(self, responder: Responder) -> None:
        """Refuse an old panel to one who may have lost the use of the command since."""
        message, now = responder.interaction.message, responder.interaction.created_at
        is_fresh = message and (now - message.created_at).total_seconds() < _PANEL_SECONDS
        if not (managed_server(responder) or (is_fresh and responder.pressed_in_private)):
            raise PanelExpired

    async def _change(
        self, responder: Responder, options: dict[str, Any], opened: Setting | None = None
    ) -> None:
        """Make the changes that can work, and show the panel with what stands in the way."""
        if (server_id := responder.caller.server_id) is None:
            raise NotInAServer
        server = await self.feature.setup.settings(server_id)
        changes = self._plain_changes(options)
        placed, trouble = await self._placing(responder, server, options)
        if (placed["post"] and not server.post) or server.channel_id is None:
            changes["setup_language"] = spoken().code
        notes = [trouble]
        for option in ("champion_role", "ping_role"):
            if option in options:
                role_id = None if options[option] == server_id else options[option]  # @everyone
                without: dict[str, Any] = changes | {f"{option}_id": None}
                other = replace(server, **without)
                if role_id and (refusal := self._role_refusal(responder, other, role_id)):
                    notes.append(
                        prose(gettext("{role} is not set.", role=role_link(role_id)), refusal)
                    )
                else:
                    changes[f"{option}_id"] = role_id
        if options:
            server = await self.feature.setup.set_up(server_id, **changes, **placed)
            self.bot.only_channels[server_id] = (
                server.channel_id if server.stay_in_channel else None
            )
        if changes.get("ping_role_id") and server.post:
            notes.append(gettext("The next post pings it, and has its button."))
        of_the_deal = not options or options.keys() & {"timezone", "variant", "difficulty"}
        if of_the_deal and await self.feature.setup.change_waits(server):
            notes.append(gettext("Today's daily stays as it is. The change begins with the next."))
        zone = plain(describe_timezone(server.timezone, self.service.now()))
        await responder.edit(panel(server, zone, [*notes, *await self._warnings(server)], opened))

    def _plain_changes(self, options: dict[str, Any]) -> dict[str, Any]:
        changes: dict[str, Any] = {
            name: options[name] for name in ("hour", "stay_in_channel", "thread") if name in options
        }
        if "timezone" in options:
            changes["timezone"] = read_timezone(options["timezone"], self.service.now())
        if "variant" in options:
            changes["variant"] = VARIANTS[options["variant"]]
        if "difficulty" in options:
            changes["level"] = _LEVELS[options["difficulty"]]
        if "language" in options:
            changes["language"] = None if options["language"] == AUTOMATIC else options["language"]
        return changes

    async def _placing(
        self, responder: Responder, server: Server, options: dict[str, Any]
    ) -> tuple[dict[str, Any], str]:
        """Return the channel and whether to post there, and whatever keeps the bot from that."""
        trouble = (
            await posting_trouble(self.bot, server.id, server.channel_id) if server.post else ""
        )
        works = server.post and not trouble
        # To name a place, or a first hour, is to ask for posts.
        first_hour = "hour" in options and server.channel_id is None
        post = options.get("post", server.post or first_hour or "channel" in options)
        here = responder.caller.channel_id if post or options.get("stay_in_channel") else None
        channel_id = options.get("channel") or server.channel_id or here
        if (post, channel_id) != (server.post, server.channel_id):
            trouble = await posting_trouble(self.bot, server.id, channel_id) if post else ""
        if trouble and works:
            channel_id = server.channel_id  # a failed move must not end a post that works
        return {"channel_id": channel_id, "post": post and (works or not trouble)}, trouble

    def _role_refusal(self, responder: Responder, server: Server, role_id: int) -> str:
        guild = self.bot.get_guild(server.id)
        if role_id in server.role_ids:
            return gettext("The champion's role and the role to ping must differ.")
        role = guild and guild.get_role(role_id)
        if role and not could_give(responder.interaction, role):
            return gettext(
                "You could not give it yourself: that needs Manage Roles, and a higher role."
            )
        fault = role_fault(guild, role_id)
        return fault_words(self.bot, fault) if fault else ""

    async def _warnings(self, server: Server) -> list[str]:
        """Return what is set and cannot work as things stand."""
        guild, warnings = self.bot.get_guild(server.id), []
        for role_id in server.role_ids:
            if fault := role_fault(guild, role_id):
                warnings.append(f"{role_link(role_id)}: {fault_words(self.bot, fault)}")
        pinged = guild and guild.get_role(server.ping_role_id or 0)
        if pinged and not (
            pinged.mentionable or pinged.guild.me.guild_permissions.mention_everyone
        ):
            silent = gettext(
                "Nobody is pinged until the settings of {role} allow anyone to mention it.",
                role=pinged.mention,
            )
            warnings.append(silent)
        if (server.thread or server.ping_role_id) and not server.post:
            warnings.append(gettext("A thread and a ping both need the daily post to be on."))
        elif server.thread:
            warnings.append(threading_trouble(self.bot, server.id, server.channel_id))
        return warnings
