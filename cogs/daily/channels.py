"""Permissions: whether the bot can post in a channel, and whether a member manages the server."""

from functools import reduce
from operator import or_

import discord

from bot.i18n import N_, gettext, listing, pgettext
from bot.modes.daily.post_faults import NO_PERMISSIONS, Permission
from cogs.ui.bot import AlleysBot
from cogs.ui.requests import UNKNOWN_CHANNEL, RequestFailed, discord_request
from cogs.ui.responder import Responder
from cogs.ui.text import bold, channel_link

LOOK_AGAIN_SECONDS = 600
"""How long a post or a reminder waits while its server does not have the bot's user."""
FOR_ROLES = discord.Permissions(manage_roles=True)
FOR_THREADS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)
_MISSING_ACCESS = 50001
SETUP_CHANNEL = "`/setup channel`"
_PICK_ANOTHER = N_("I cannot find the channel for the post. Pick another with {command}.")


def managed_server(responder: Responder) -> int | None:
    """Return the id of the caller's server, if they have Manage Server there."""
    return responder.caller.server_id if responder.interaction.permissions.manage_guild else None


def moderated_server(responder: Responder) -> int | None:
    """Return the id of the caller's server, if they can manage it or its messages."""
    return responder.caller.server_id if responder.caller.moderator else managed_server(responder)


def threading_trouble(bot: AlleysBot, server_id: int, channel_id: int | None) -> str:
    """Return what keeps the bot from a thread under the post. Empty if nothing is known to."""
    guild = bot.get_guild(server_id)
    channel = guild and guild.get_channel_or_thread(channel_id or 0)
    if isinstance(channel, discord.Thread):
        return gettext("The post is in a thread, which can have none under it. Results go there.")
    if channel and not channel.permissions_for(channel.guild.me) >= FOR_THREADS:
        return gettext(
            "For a thread I need Create Public Threads and Send Messages in Threads in {channel}. "
            "[This link](<{url}>) asks for them. Until then results go to the channel.",
            channel=channel_link(channel.id),
            url=bot.invite_url_with(FOR_THREADS | (channel.guild.me.guild_permissions & FOR_ROLES)),
        )
    return ""


async def posting_trouble(bot: AlleysBot, server_id: int, channel_id: int | None) -> str:
    """Return what keeps the bot from posting there, and how to mend it. Empty if nothing does."""
    guild = bot.get_guild(server_id)
    if guild is None:
        return gettext(
            "This server has my commands but not my bot user, which a daily post needs. "
            "[Add it with this link](<{url}>), then use {command} again.",
            url=bot.invite_url,
            command=SETUP_CHANNEL,
        )
    if channel_id is None:
        return gettext(_PICK_ANOTHER, command=SETUP_CHANNEL)
    try:
        with discord_request():  # an archived thread is not cached
            channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(
                channel_id
            )
    except RequestFailed as error:
        if error.code not in (UNKNOWN_CHANNEL, _MISSING_ACCESS):
            raise
        return gettext(_PICK_ANOTHER, command=SETUP_CHANNEL)
    if missing := missing_permissions(channel):
        return gettext(
            "I cannot post in {channel} without: {permissions}. "
            "Allow that, then pick it again with {command}.",
            channel=channel_link(channel_id),
            permissions=bold(permission_names(missing)),
            command=SETUP_CHANNEL,
        )
    return ""


def missing_permissions(channel: discord.abc.GuildChannel | discord.Thread) -> Permission:
    """Return the permissions that the bot lacks for a post there."""
    ours = channel.permissions_for(channel.guild.me)
    held = {Permission.VIEW_CHANNEL: ours.view_channel, Permission.ATTACH_FILES: ours.attach_files}
    if isinstance(channel, discord.Thread):
        held[Permission.SEND_MESSAGES_IN_THREADS] = ours.send_messages_in_threads
        if channel.locked:
            held[Permission.MANAGE_THREADS] = ours.manage_threads
    else:
        held[Permission.SEND_MESSAGES] = ours.send_messages
    return reduce(or_, (needed for needed in held if not held[needed]), NO_PERMISSIONS)


def permission_names(permissions: Permission) -> str:
    """Return a list of permissions, as Discord's settings name them."""
    names = {
        Permission.VIEW_CHANNEL: pgettext("Discord permission", "View Channel"),
        Permission.SEND_MESSAGES: pgettext("Discord permission", "Send Messages"),
        Permission.SEND_MESSAGES_IN_THREADS: pgettext(
            "Discord permission", "Send Messages in Threads"
        ),
        Permission.MANAGE_THREADS: pgettext("Discord permission", "Manage Threads"),
        Permission.ATTACH_FILES: pgettext("Discord permission", "Attach Files"),
    }
    return listing([names[permission] for permission in permissions], "unit")
