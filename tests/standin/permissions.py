"""Permission bits, and which of them a member or the app holds."""

from .records import Server, User

ADMIN = 1 << 3
MANAGE_SERVER = 1 << 5
VIEW = 1 << 10
SEND = 1 << 11
MANAGE_MESSAGES = 1 << 13
EMBED = 1 << 14
ATTACH = 1 << 15
HISTORY = 1 << 16
MENTION_EVERYONE = 1 << 17
EXTERNAL_EMOJIS = 1 << 18
MANAGE_ROLES = 1 << 28
COMMANDS = 1 << 31
MANAGE_THREADS = 1 << 34
START_THREADS = 1 << 35
SEND_IN_THREADS = 1 << 38

USUAL = VIEW | SEND | SEND_IN_THREADS | EMBED | ATTACH | HISTORY | COMMANDS
FOR_ANSWERS = EMBED | ATTACH | MENTION_EVERYONE | EXTERNAL_EMOJIS
ALL = (1 << 53) - 1


def of_member(user: User, server: Server) -> int:
    bits = server.everyone_permissions | user.permissions
    for role in server.roles_of(user.id):
        bits |= role.permissions
    return ALL if user.admin or bits & ADMIN else bits


def of_app(server: Server | None) -> int:
    """`app_permissions` in a server or, with None, in a DM with the bot."""
    if server is None:
        return FOR_ANSWERS
    if not server.bot_user:
        return server.everyone_permissions & FOR_ANSWERS
    return ALL if server.bot_permissions & ADMIN else server.bot_permissions
