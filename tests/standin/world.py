"""Everything that Discord remembers, indexed so that no request needs a scan."""

import itertools
from collections import OrderedDict
from typing import TypeVar

from .limits import USUAL
from .records import Json, Message, Post, Reply, Server, User, possible, snowflake

T = TypeVar("T")


class World:
    def __init__(self, shards: int, history: int | None) -> None:
        self.shards = shards
        self.history = history
        self.bot = User("bot", bot=True)
        self.owner = User("owner")
        self.servers: dict[str, Server] = {}
        self.channels: dict[str, Server] = {}
        self.dms: set[str] = set()  # a DM channel has the id of its user
        self.commands: dict[str | None, list[Json]] = {}  # by server id; None for global ones
        self.messages: OrderedDict[str, Message] = OrderedDict()
        self.replies: OrderedDict[str, Reply] = OrderedDict()  # by token
        self.nonces: OrderedDict[str, Post] = OrderedDict()
        self.awaited: dict[str, Reply] = {}  # the interactions that a test is waiting on
        self.posts: list[Post] = []
        self.requests: list[str] = []
        self.errors: list[str] = []
        self._users: dict[str, User] = {}
        # One millisecond apart, so that servers spread evenly over the shards.
        self._server_ids = (str(ms << 22) for ms in itertools.count(200_000_000_000))

    def user(self, name: str) -> User:
        if name not in self._users:
            self._users[name] = User(name)
            self.dms.add(self._users[name].id)
        return self._users[name]

    def shard_of(self, server_id: str | None) -> int:
        return (int(server_id or 0) >> 22) % self.shards

    def add_server(self, name: str | None, installed: bool, shard: int | None) -> Server:
        possible(shard is None or 0 <= shard < self.shards, f"there is no shard {shard}")
        server_id = next(i for i in self._server_ids if shard in (None, self.shard_of(i)))
        server = Server(server_id, name or f"Server {len(self.servers) + 1}", installed, USUAL)
        self.servers[server.id] = server
        self.add_channel(server)
        return server

    def add_channel(self, server: Server) -> str:
        channel_id = snowflake()
        server.channel_ids.append(channel_id)
        self.channels[channel_id] = server
        return channel_id

    def delete_channel(self, channel_id: str) -> Server:
        possible(channel_id in self.channels, "there is no such channel")
        server = self.channels.pop(channel_id)
        server.channel_ids.remove(channel_id)
        for message in list(self.messages.values()):
            if message.channel_id == channel_id:
                del self.messages[message.id]
        return server

    def remember(self, table: OrderedDict[str, T], key: str, value: T) -> None:
        """Store `value` as the newest entry, forgetting the oldest one beyond `history`."""
        table[key] = value
        table.move_to_end(key)
        if self.history and len(table) > self.history:
            table.popitem(last=False)

    def log(self, entries: list[T], entry: T) -> None:
        """Append, trimming in batches so that the cost of an entry stays constant."""
        entries.append(entry)
        if self.history and len(entries) > 2 * self.history:
            del entries[: -self.history]
