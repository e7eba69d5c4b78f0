"""Whether a role is safe for the bot to give, and within its reach."""

import discord

from bot.i18n import N_, gettext
from bot.modes.daily.role_values import RoleFault
from cogs.daily.channels import FOR_ROLES, FOR_THREADS
from cogs.ui.bot import AlleysBot

_FAULTS = {
    RoleFault.NO_BOT_USER: N_(
        "This server has my commands but not my bot user, which giving a role needs. "
        "[Add it with this link](<{url}>)."
    ),
    RoleFault.UNSEEN: N_("I cannot see the roles just now. Try again soon."),
    RoleFault.DELETED: N_("The role has been deleted."),
    RoleFault.NO_PERMISSION: N_(
        "To give a role I need Manage Roles, which I use for nothing else. "
        "[This link](<{url}>) asks for it."
    ),
    RoleFault.TOO_HIGH: N_(
        "The role is not below my own. Drag mine above it, under Server Settings, Roles."
    ),
    RoleFault.SPECIAL: N_("That role belongs to an integration, so nobody can give it."),
    RoleFault.HAS_POWER: N_(
        "The role has permissions of its own, and I give no role that grants a power."
    ),
    RoleFault.OPENS_CHANNEL: N_(
        "A channel allows the role something of its own, and I give no role that grants a power."
    ),
    RoleFault.REFUSED: N_(
        "Discord refused to change the role. If this server requires two-factor authentication of "
        "its moderators, the owner of this bot needs it too."
    ),
}


def fault_words(bot: AlleysBot, fault: RoleFault) -> str:
    """Return what is wrong with a role, and how to mend it."""
    # To follow a link replaces the bot's permissions, so it must not lose those for threads.
    return gettext(_FAULTS[fault], url=bot.invite_url_with(FOR_ROLES | FOR_THREADS))


def role_fault(
    guild: discord.Guild | None, role_id: int, *, giving: bool = True
) -> RoleFault | None:
    """Return why the bot cannot give a role or, if it is not `giving`, take it back."""
    if guild is None:
        return RoleFault.NO_BOT_USER
    if guild.unavailable:  # as just after a start, when every role would seem deleted
        return RoleFault.UNSEEN
    role = guild.get_role(role_id)
    if role is None:
        return RoleFault.DELETED
    if role.managed or role.is_default():
        return RoleFault.SPECIAL
    if giving and not role.permissions <= guild.default_role.permissions:
        return RoleFault.HAS_POWER
    if giving and any(channel.overwrites_for(role).pair()[0].value for channel in guild.channels):
        return RoleFault.OPENS_CHANNEL
    if not guild.me.guild_permissions.manage_roles:
        return RoleFault.NO_PERMISSION
    return None if role < guild.me.top_role else RoleFault.TOO_HIGH


def could_give(interaction: discord.Interaction, role: discord.Role) -> bool:
    """Whether the member who acts could give that role by hand."""
    member = interaction.user
    if member.id == role.guild.owner_id:
        return True
    # Not the interaction's permissions, to which a channel's Manage Permissions adds the same bit.
    return (
        isinstance(member, discord.Member)
        and member.guild_permissions.manage_roles
        and role < member.top_role
    )
