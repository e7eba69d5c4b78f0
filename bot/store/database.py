"""What the queries need from a database, whichever it is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

from bot.engine.errors import Refusal

NOBODY = 0
"""The lock for a write that belongs to no game, player or server."""


class StoreError(Refusal):
    """The database could not do it. The message names the cause and holds no secret."""


class Unavailable(StoreError):
    """A fault that can pass with no change to the settings, such as a lock or a full disk."""


class Locked(Unavailable):
    """Someone else held a lock for longer than a write waits."""


class Row(Protocol):
    def __getitem__(self, column: str, /) -> Any: ...


class Connection(ABC):
    """Runs SQL with `:name` parameters."""

    @abstractmethod
    async def all(self, sql: str, /, **values: object) -> Sequence[Row]: ...

    @abstractmethod
    async def lock(self, key: int) -> None:
        """Take one more lock until the transaction ends. A player's comes before a game's."""

    @abstractmethod
    async def table_names(self) -> set[str]: ...

    @abstractmethod
    async def insert_many(
        self, table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]
    ) -> None:
        """Insert rows in bulk. The names come from the schema, never from a user."""

    async def one(self, sql: str, /, **values: object) -> Row | None:
        rows = await self.all(sql, **values)
        return rows[0] if rows else None

    async def run(self, sql: str, /, **values: object) -> None:
        await self.all(sql, **values)

    async def alter(self, sql: str) -> None:
        """Run a statement of a migration, which on a large database may take a long time."""
        await self.run(sql)


class Database(ABC):
    """Hands out connections for reading, and transactions for writing."""

    name: str
    """Where it is, for the log. It holds no password."""

    @abstractmethod
    def write(self, key: int) -> AbstractAsyncContextManager[Connection]:
        """Open a transaction that locks `key`: the id of a game, a player or a server.

        Two with one key never overlap, in any process. It is committed when the block ends, and
        rolled back if the block raises.
        """

    @abstractmethod
    def read(self) -> AbstractAsyncContextManager[Connection]:
        """A connection that sees what is committed, and never waits for a write or delays one."""

    @abstractmethod
    async def scrub(self) -> None:
        """Make what has been deleted unreadable on disk. Call it outside any transaction.

        Its cost is bounded whatever the database's size, and what would cost more is left to
        `compact`. If a backup or a fault is in the way, it returns, and the work is done later.
        """

    @abstractmethod
    async def compact(self) -> None:
        """At the start, clear out what a migration or a scrub has left on disk. It may be slow."""

    @abstractmethod
    async def close(self) -> None: ...
