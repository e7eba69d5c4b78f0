"""What a test sees: servers, roles, threads, users, messages and replies."""

import asyncio
import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

DISCORD_EPOCH_MS = 1_420_070_400_000
PATIENCE_SECONDS = 120  # a wait that only a failing test uses up, however busy the machine
BOT_POSITION = 10  # of the bot's own role
EPHEMERAL = 1 << 6
LOADING = 1 << 7
EMBED_TEXT = ("title", "description", "name", "value", "text")

_serial = itertools.count()


class Interaction:
    """Interaction types."""

    COMMAND = 2
    PRESS = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class Answer:
    """Callback types: the values of `Reply.kind`."""

    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


class Component:
    """Component types."""

    ROW = 1
    BUTTON = 2
    MENU = 3
    TEXT_INPUT = 4
    USER_SELECT = 5
    ROLE_SELECT = 6
    CHANNEL_SELECT = 8
    TEXT_DISPLAY = 10
    LABEL = 18
    PICKERS = (USER_SELECT, ROLE_SELECT, CHANNEL_SELECT)


class Install:
    """Integration types: what an application can be added to."""

    SERVER = 0
    USER = 1


class Misuse(Exception):
    """The test asked for something that a Discord client would not let a person do."""


class Offline(Misuse):
    """No bot holds the shard that the interaction would go to."""


def possible(ok: object, why: str) -> None:
    if not ok:
        raise Misuse(why)


def snowflake() -> str:
    milliseconds = int(time.time() * 1000) - DISCORD_EPOCH_MS
    return str(milliseconds << 22 | next(_serial) % (1 << 22))


def nodes(tree: Any) -> Iterator[Json]:
    """Every dict inside a JSON value, parents first."""
    if isinstance(tree, dict):
        yield tree
        tree = tree.values()
    for child in tree:
        if isinstance(child, (dict, list)):
            yield from nodes(child)


def strings(tree: Any, *keys: str) -> list[str]:
    """Every string inside a JSON value that is stored under one of `keys`."""
    return [node[key] for node in nodes(tree) for key in keys if isinstance(node.get(key), str)]


@dataclass(eq=False)
class Role:
    id: str
    server: "Server" = field(repr=False)
    name: str
    position: int
    permissions: int = 0
    mentionable: bool = False
    managed: bool = False  # it belongs to an integration
    holders: set[str] = field(default_factory=set)  # user ids


@dataclass(eq=False)
class Server:
    id: str
    name: str
    installed: bool  # False: the app is reached through user installs only
    bot_user: bool  # whether the bot is a member, which takes the `bot` scope
    bot_permissions: int  # all that the bot user holds, whatever @everyone may do
    everyone_permissions: int
    overrides: set[tuple[str, str]] = field(default_factory=set)  # command name and user id
    channel_ids: list[str] = field(default_factory=list)
    bot_role_id: str = field(default_factory=snowflake)
    uploads_barred: bool = False
    available: bool = True
    roles: dict[str, Role] = field(default_factory=dict)  # by id, without @everyone and the bot's
    departed: set[str] = field(default_factory=set)  # user ids; all other people are members
    community_locale: str | None = None  # only a Community server has a locale of its own

    @property
    def all_roles(self) -> dict[str, Role]:
        everyone = Role(self.id, self, "@everyone", 0)
        own = Role(self.bot_role_id, self, "bot", BOT_POSITION, self.bot_permissions, managed=True)
        return {everyone.id: everyone, own.id: own} | self.roles

    def roles_of(self, user_id: str) -> list[Role]:
        return [role for role in self.roles.values() if user_id in role.holders]

    @property
    def channel_id(self) -> str:
        """The oldest channel, where users act unless told otherwise."""
        possible(self.channel_ids, f"{self.name} has no channel left")
        return self.channel_ids[0]


@dataclass(eq=False)
class Thread:
    """A public thread."""

    id: str
    server: Server
    parent_id: str
    archived: bool
    locked: bool
    name: str = "thread"


@dataclass(frozen=True)
class User:
    """A person and where they act: their DM, else `channel_id`, else `server`'s first channel."""

    name: str
    id: str = field(default_factory=snowflake)
    admin: bool = False
    dm: bool = False
    server: Server | None = None
    channel_id: str | None = None
    bot: bool = False
    permissions: int = 0  # on top of those of @everyone and of their roles
    nick: str | None = None  # their display name in a server
    global_name: str | None = None  # their display name wherever they have no nickname
    locale: str = "en-US"


@dataclass(frozen=True)
class File:
    id: str
    filename: str
    size: int
    data: bytes = field(repr=False)  # empty under keep_files=False
    description: str | None = None


@dataclass
class Message:
    """One message, updated in place when the bot edits it."""

    id: str
    channel_id: str
    viewer: str | None = None  # the only user who can see it, if ephemeral or in a DM
    flags: int = 0
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    allowed_mentions: Json | None = None
    pinged: frozenset[str] = frozenset()  # when it was sent: user and role ids, "everyone", "here"
    installer: str | None = None  # the id of the user whose install of the app it came from
    nonce: str | None = None
    edited: str | None = None

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def controls(self) -> dict[str, Json]:
        """The buttons by custom id, and the options of menus by value, each with its `menu`."""
        found = {}
        for node in nodes(self.components):
            if node.get("type") == Component.MENU:
                found |= {o["value"]: o | {"menu": node["custom_id"]} for o in node["options"]}
            elif node.get("type") == Component.BUTTON and "custom_id" in node:
                found[node["custom_id"]] = node
        return found

    @property
    def pickers(self) -> list[Json]:
        """The selects of users, roles and channels."""
        return [node for node in nodes(self.components) if node.get("type") in Component.PICKERS]

    @property
    def links(self) -> list[str]:
        """The addresses of the link buttons."""
        return strings(self.components, "url")

    @property
    def text(self) -> str:
        """Everything readable: content, embeds, alt text and button labels."""
        parts = [
            self.content,
            *strings(self.embeds, *EMBED_TEXT),
            *(file.description for file in self.files),
            *strings(self.components, "label"),
        ]
        return "\n".join(part for part in parts if part)


@dataclass(frozen=True)
class Post:
    """A message that the bot sent to a channel of its own accord."""

    at: float  # by the stand-in's clock
    channel_id: str
    message: Message


@dataclass
class Reply:
    """What the bot did about one interaction."""

    type: int
    user: User
    channel_id: str
    server: Server | None  # None in a DM
    source: Message | None  # the message whose button was pressed
    answer_seconds: float  # the time allowed for the first answer
    id: str = field(default_factory=snowflake)
    born: float = field(default_factory=time.monotonic)
    kind: int | None = None  # the callback type; None if never acknowledged
    ack_ms: float | None = None
    done_ms: float | None = None  # as ack_ms, but to the answer that follows a deferral
    cut_off: bool = False  # the process ended before it had answered
    original: Message | None = None
    followups: list[Message] = field(default_factory=list)
    modal: Json | None = None
    choices: list[Json] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)  # one for each REST call, retries included
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def token(self) -> str:
        return f"t{self.id}"

    @property
    def installer(self) -> str | None:
        """The id of the user whose install of the app this came through, if any."""
        if self.source and self.source.installer:
            return self.source.installer
        return self.user.id if self.server and not self.server.installed else None

    @property
    def age(self) -> float:
        return time.monotonic() - self.born

    @property
    def message(self) -> Message:
        """The answer. After a private deferral, a public one can only come as a follow-up."""
        if self.kind == Answer.DEFERRED_MESSAGE:
            for followup in self.followups:
                if not followup.ephemeral:
                    return followup
        if self.original is None:
            raise AssertionError(f"the bot showed no message: {self}")
        return self.original

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in (self.original, *self.followups) if message)
