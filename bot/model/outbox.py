"""What the bot has yet to send or edit unasked, and the messages that it has sent."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.i18n import ENGLISH


class Kind(StrEnum):
    """The kinds of message that any game can have. A feature has its own. The values are stored."""

    TABLE = "table"
    """A game's live table, by the id of the game."""
    PERSONAL = "personal"
    """A player's statistics or replay that a channel was shown, by the id of its message."""
    UNWANTED = "unwanted"
    """A message that is to be deleted, by its id."""


class Topic(NamedTuple):
    """What one message is about."""

    kind: str
    subject_id: int
    part: int = 0


class Item(NamedTuple):
    """A topic whose message is to be sent, or brought up to date.

    It holds no text. That is made when it is sent, so it says what is true, and allowed, by then.
    """

    topic: Topic
    stamp: int
    """Changes whenever the item is asked for again, so that news during a delivery is not lost."""
    failures: int


@dataclass(frozen=True, slots=True)
class SentMessage:
    """A message that the bot has sent, with what is needed to edit or delete it later."""

    channel_id: int
    message_id: int
    ephemeral: bool
    token: str
    """The token of the last interaction that sent or edited it."""
    token_at: int
    can_attach: bool
    """Whether pictures are allowed where it stands."""
    can_reach: bool
    """Whether the bot can reach its channel without the token."""
    server_id: int | None = None
    shard_key: int = 0
    digest: str = ""
    """A hash of what it shows, if that is known."""
    shown_at: int = 0
    detail: str = ""
    """Whatever its kind needs to make it again, beyond its topic."""
    place_id: int | None = None
    """The place whose names it may show, as in `Caller`."""
    language: str = ENGLISH.code
    """The one that it was sent in, which its edits keep."""


class Shards(NamedTuple):
    """The share of all servers that one process looks after."""

    first: int = 0
    last: int = 0
    total: int = 1


def shard_key(server_id: int | None) -> int:
    """Return the number whose remainder, by Discord's rule, is the shard of a server."""
    return (server_id or 0) >> 22
