"""Everything that Discord remembers, indexed so that no request needs a scan."""

import itertools
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from typing import TypeVar

from .permissions import USUAL
from .records import Install, Json, Message, Post, Reply, Server, Thread, User, possible, snowflake

T = TypeVar("T")


class World:
    def __init__(self, shards: int, history: int | None, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.shards = shards
        self.history = history
        self.bot = User("bot", bot=True)
        self.owner = User("owner")
        self.user_install = True
        self.servers: dict[str, Server] = {}
        self.channels: dict[str, Server] = {}  # threads included
        self.threads: dict[str, Thread] = {}
        self.people: dict[str, User] = {}  # by id
        self.dm_channels: dict[str, str] = defaultdict(snowflake)  # by user id, opened or not
        self.dms: dict[str, str] = {}  # the user's id, by that of each channel opened so far
        self.dm_opens: list[float] = []
        self.dm_open_limit: tuple[int, float] | None = None  # so many in so many seconds
        self.refusing_dms: set[str] = set()  # user ids
        self.forced_private: set[str] = set()  # user ids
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

    @property
    def installs(self) -> list[int]:
        """The installation contexts that the application supports."""
        return [Install.SERVER, Install.USER] if self.user_install else [Install.SERVER]

    def user(self, name: str) -> User:
        if name not in self._users:
            user = User(name)
            self._users[name] = self.people[user.id] = user
        return self._users[name]

    def open_dm(self, user_id: str) -> str:
        channel_id = self.dm_channels[user_id]
        self.dms[channel_id] = user_id
        return channel_id

    def shard_of(self, server_id: str | None) -> int:
        return (int(server_id or 0) >> 22) % self.shards

    def add_server(
        self, name: str | None, installed: bool, bot_user: bool, shard: int | None
    ) -> Server:
        possible(shard is None or 0 <= shard < self.shards, f"there is no shard {shard}")
        server_id = next(i for i in self._server_ids if shard in (None, self.shard_of(i)))
        name = name or f"Server {len(self.servers) + 1}"
        server = Server(server_id, name, installed, installed and bot_user, USUAL, USUAL)
        self.servers[server.id] = server
        self.add_channel(server)
        return server

    def add_channel(self, server: Server) -> str:
        channel_id = snowflake()
        server.channel_ids.append(channel_id)
        self.channels[channel_id] = server
        return channel_id

    def add_thread(self, thread: Thread) -> None:
        self.threads[thread.id] = thread
        self.channels[thread.id] = thread.server

    def delete_channel(self, channel_id: str) -> None:
        """Delete a thread, or a channel with its threads."""
        server = self.channels.pop(channel_id)
        if not self.threads.pop(channel_id, None):
            server.channel_ids.remove(channel_id)
        for thread in list(self.threads.values()):
            if thread.parent_id == channel_id:
                self.delete_channel(thread.id)
        for message in list(self.messages.values()):
            if message.channel_id == channel_id:
                del self.messages[message.id]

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
