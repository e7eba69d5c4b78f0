"""Which changes to a server's settings can work on Discord, and what stands in the others' way."""

from dataclasses import dataclass, field, replace
from typing import Literal

from bot.i18n import gettext, spoken
from bot.modes.daily.server_setup import Changes
from bot.modes.daily.values import Server
from bot.presentation.words import prose
from cogs.daily.channels import posting_trouble, threading_trouble
from cogs.daily.role_checks import could_give, fault_words, role_fault
from cogs.ui.bot import AlleysBot
from cogs.ui.responder import Responder
from cogs.ui.text import role_link

_ROLES: tuple[Literal["champion_role_id", "ping_role_id"], ...] = (
    "champion_role_id",
    "ping_role_id",
)


@dataclass
class SetupCheck:
    """Checks what one admin asks for against the server as it is."""

    bot: AlleysBot
    responder: Responder
    server: Server
    obstacles: list[str] = field(default_factory=list)
    """What `workable` found in the way."""

    async def workable(self, asked: Changes) -> Changes:
        """Return the changes that can be made, with those that follow from them."""
        server, changes = self.server, asked | await self._placing(asked)
        if (changes["post"] and not server.post) or server.channel_id is None:
            changes["setup_language"] = spoken().code
        for role in _ROLES:
            changes.pop(role, None)
        for role in filter(asked.__contains__, _ROLES):
            role_id = None if asked[role] == server.id else asked[role]  # @everyone
            others = changes.copy()
            others[role] = None
            if role_id and (refusal := self._role_refusal(replace(server, **others), role_id)):
                unset = gettext("{role} is not set.", role=role_link(role_id))
                self.obstacles.append(prose(unset, refusal))
            else:
                changes[role] = role_id
        return changes

    async def _placing(self, asked: Changes) -> Changes:
        """Return the channel, and whether to post there."""
        bot, server = self.bot, self.server
        trouble = await posting_trouble(bot, server.id, server.channel_id) if server.post else ""
        works = server.post and not trouble
        # To name a place, or a first hour, is to ask for posts.
        first_hour = "hour" in asked and server.channel_id is None
        post = asked.get("post", server.post or first_hour or "channel_id" in asked)
        here = self.responder.caller.channel_id if post or asked.get("stay_in_channel") else None
        channel_id = asked.get("channel_id") or server.channel_id or here
        if (post, channel_id) != (server.post, server.channel_id):
            trouble = await posting_trouble(bot, server.id, channel_id) if post else ""
        if trouble and works:
            channel_id = server.channel_id  # a failed move must not end a post that works
        self.obstacles.append(trouble)
        return Changes(channel_id=channel_id, post=post and (works or not trouble))

    def _role_refusal(self, server: Server, role_id: int) -> str:
        guild = self.bot.get_guild(server.id)
        if role_id in server.role_ids:
            return gettext("The champion's role and the role to ping must differ.")
        role = guild and guild.get_role(role_id)
        if role and not could_give(self.responder.interaction, role):
            return gettext(
                "You could not give it yourself: that needs Manage Roles, and a higher role."
            )
        fault = role_fault(guild, role_id)
        return fault_words(self.bot, fault) if fault else ""


def warnings(bot: AlleysBot, server: Server) -> list[str]:
    """Return what is set and cannot work as things stand."""
    guild, found = bot.get_guild(server.id), []
    for role_id in server.role_ids:
        if fault := role_fault(guild, role_id):
            found.append(f"{role_link(role_id)}: {fault_words(bot, fault)}")
    pinged = guild and guild.get_role(server.ping_role_id or 0)
    if pinged and not (pinged.mentionable or pinged.guild.me.guild_permissions.mention_everyone):
        silent = gettext(
            "Nobody is pinged until the settings of {role} allow anyone to mention it.",
            role=pinged.mention,
        )
        found.append(silent)
    if (server.thread or server.ping_role_id) and not server.post:
        found.append(gettext("A thread and a ping both need the daily post to be on."))
    elif server.thread:
        found.append(threading_trouble(bot, server.id, server.channel_id))
    return found
