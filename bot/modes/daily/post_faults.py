"""Why a server's posts have stopped."""

from enum import Flag, StrEnum
from typing import NamedTuple


class Cause(StrEnum):
    """What is wrong with a post's channel. The values are stored."""

    DELETED = "deleted"
    FORBIDDEN = "forbidden"
    NOT_FOR_MESSAGES = "not_for_messages"
    LOCKED = "locked"


class Permission(Flag):
    """What the bot may need in order to post. The values are stored."""

    VIEW_CHANNEL = 1
    SEND_MESSAGES = 2
    SEND_MESSAGES_IN_THREADS = 4
    MANAGE_THREADS = 8
    ATTACH_FILES = 16


NO_PERMISSIONS = Permission(0)


class PostFault(NamedTuple):
    """A lasting reason why a channel does not take the post."""

    cause: Cause
    channel_id: int
    missing: Permission = NO_PERMISSIONS
    """The permissions that the bot was known to lack there."""
