"""The roles that the bot gives, and why it sometimes cannot."""

from enum import StrEnum
from typing import NamedTuple


class Grant(NamedTuple):
    """A role that a member is to have, or to lose."""

    server_id: int
    player_id: int
    role_id: int
    wanted: bool
    ours: bool
    """Whether the bot gave it, or was about to. It takes no other back."""


class RoleFault(StrEnum):
    """Why a role cannot be given. The values are stored."""

    NO_BOT_USER = "no bot user"
    UNSEEN = "unseen"
    """Discord has yet to tell the bot of the server's roles. It is never stored."""
    DELETED = "deleted"
    NO_PERMISSION = "no permission"
    TOO_HIGH = "too high"
    SPECIAL = "special"
    """It belongs to an integration, or to everyone."""
    HAS_POWER = "has power"
    OPENS_CHANNEL = "opens channel"
    REFUSED = "refused"
    """Discord refused, though all looked well."""
