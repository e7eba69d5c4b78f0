"""Whom a message pings."""

import re

from . import permissions
from .limits import need
from .records import Json, Server

MENTIONS = {"users": r"<@!?(\d+)>", "roles": r"<@&(\d+)>", "everyone": r"@(everyone|here)"}


def pinged(content: str, allowed: Json | None, *, by_token: bool) -> frozenset[str]:
    """The mentions that `allowed` lets through, as if the bot had Mention Everyone."""
    if allowed is None:
        allowed = {"parse": ["users"] if by_token else list(MENTIONS)}
    found: set[str] = set()
    for kind, pattern in MENTIONS.items():
        parsed = kind in (allowed.get("parse") or ())
        listed = [str(each) for each in allowed.get(kind) or ()]
        need(not (parsed and listed), f"allowed_mentions: {kind} both parsed and listed")
        need(len(listed) <= 100, f"allowed_mentions: over 100 {kind}")
        found.update(each for each in re.findall(pattern, content) if parsed or each in listed)
    return frozenset(found)


def silent_roles(server: Server | None) -> set[str]:
    """The roles that the bot's mention does not notify, whatever `allowed_mentions` says."""
    if server is None or permissions.of_app(server) & permissions.MENTION_EVERYONE:
        return set()
    return {role.id for role in server.roles.values() if not role.mentionable}
