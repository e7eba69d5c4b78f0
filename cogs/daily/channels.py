"""Permissions: whether the bot can post in a channel, and whether a member manages the server."""

import discord

from cogs.ui.bot import AlleysBot
from cogs.ui.requests import UNKNOWN_CHANNEL, RequestFailed, discord_request
from cogs.ui.responder import Responder

LOOK_AGAIN_SECONDS = 600
"""How long a post or a reminder waits while its server does not have the bot's user."""
_MISSING_ACCESS = 50001
_PICK_ANOTHER = "I cannot find the channel for the post. Pick another with `/setup channel`."


def managed_server(responder: Responder) -> int | None:
    """Return the id of the caller's server, if they have Manage Server there."""
    return responder.caller.server_id if responder.interaction.permissions.manage_guild else None


async def posting_trouble(bot: AlleysBot, server_id: int, channel_id: int | None) -> str:
    """Return what keeps the bot from posting there, and how to mend it. Empty if nothing does."""
    guild = bot.get_guild(server_id)
    if guild is None:
        return (
            "This server has my commands but not my bot user, which a daily post needs. "
            f"[Add it with this link](<{bot.invite_url}>), then use `/setup channel` again."
        )
    if channel_id is None:
        return _PICK_ANOTHER
    try:
        with discord_request():  # an archived thread is not cached
            channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(
                channel_id
            )
    except RequestFailed as error:
        if error.code not in (UNKNOWN_CHANNEL, _MISSING_ACCESS):
            raise
        return _PICK_ANOTHER
    if missing := missing_permissions(channel):
        return (
            f"I cannot post in <#{channel_id}> without: **{', '.join(missing)}**. "
            "Allow that, then pick it again with `/setup channel`."
        )
    return ""


def missing_permissions(channel: discord.abc.GuildChannel | discord.Thread) -> list[str]:
    """Return the permissions that the bot lacks for a post there, as Discord names them."""
    needed = ["View Channel", "Send Messages", "Attach Files"]
    if isinstance(channel, discord.Thread):
        needed[1:2] = ["Send Messages in Threads", *["Manage Threads"] * channel.locked]
    held = channel.permissions_for(channel.guild.me)
    return [name for name in needed if not getattr(held, name.lower().replace(" ", "_"))]
