"""SQLite: one connection that writes, in turns, and one that reads beside it."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import aclosing, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Self

from bot.store.database import Connection, Database, Row, StoreError, Unavailable
from bot.store.migrate import schema_version
from bot.store.sqlite_connection import LOCKED, NO_DATABASE, SqliteConnection, Statement, error_code

_OLDEST_SQLITE = (3, 35)  # for RETURNING
_SMALLEST_FILE = 512
_BEGIN: Statement = ("BEGIN IMMEDIATE", {})


def journal_of(path: Path) -> Path:
    return Path(f"{path}-wal")


async def require_ours(path: Path) -> int:
    """The file's schema version, 0 if there is no file. Any other is refused before a write."""
    mode = _mode_for_a_look(path)
    if mode is None:
        return 0
    async with aclosing(SqliteConnection(path, mode=mode)) as db:
        return await schema_version(db)


def _mode_for_a_look(path: Path) -> str | None:
    try:
        size = path.stat().st_size
        has_journal = journal_of(path.resolve()).exists()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StoreError(f"The database file cannot be opened: {error.strerror}.") from None
    # SQLite takes a file of one byte for an empty one, and would write over it.
    if 0 < size < _SMALLEST_FILE or not path.is_file():
        raise StoreError(NO_DATABASE)
    # On closing, a writer folds a journal into the file, and a reader leaves a new one behind.
    return "ro" if has_journal else "rw"


class _Transaction(Connection):
    """Holds each statement back until a result is needed, so that a move takes two trips.

    Every trip to the thread waits for a round of the event loop, and all other writers wait too.
    """

    def __init__(self, writer: SqliteConnection) -> None:
        self._writer = writer
        self._held = [_BEGIN]

    async def run(self, sql: str, /, **values: object) -> None:
        self._held.append((sql, values))

    async def all(self, sql: str, /, **values: object) -> Sequence[Row]:
        await self.run(sql, **values)
        return await self._send()

    async def table_names(self) -> set[str]:
        await self._send()
        return await self._writer.table_names()

    async def insert_many(
        self, table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]
    ) -> None:
        await self._send()
        await self._writer.insert_many(table, columns, rows)

    async def queue_commit(self) -> Awaitable[None]:
        if _BEGIN in self._held:  # the file's lock is waited for in turn, by one writer for all
            await self._send()
        return self._writer.commit(self._held)

    async def _send(self) -> Sequence[Row]:
        statements, self._held = self._held, []
        return await self._writer.in_one_trip(statements) if statements else ()


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        self._writer = SqliteConnection(
            path, "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"
        )
        self._reader = SqliteConnection(path, "query_only = ON")
        # On a shared connection, one task's COMMIT would also commit another's half-done work.
        self._turn = asyncio.Lock()
        self._found_locked_at = 0.0

    @classmethod
    async def open(cls, path: Path) -> Self:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StoreError(f"Alleys needs SQLite 3.35 or later, not {sqlite3.sqlite_version}.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"The database's folder cannot be made: {error.strerror}.") from None
        await require_ours(path)
        return cls(path)

    @asynccontextmanager
    async def write(self, owner: int) -> AsyncIterator[Connection]:
        async with self.write_once() as db:
            yield (transaction := _Transaction(db))
            committed = await transaction.queue_commit()
        # The thread keeps its jobs in order, so the next writer need not wait for news of this one.
        try:
            await committed
        except StoreError as error:
            async with self._turn:
                await self._recover_from(error_code(error.__cause__))
            raise

    @asynccontextmanager
    async def write_once(self) -> AsyncIterator[SqliteConnection]:
        asked_at = time.monotonic()
        async with self._turn:
            # Otherwise each in the queue would sit out the wait for the lock, one after another.
            if asked_at < self._found_locked_at:
                raise Unavailable(LOCKED)
            try:
                yield self._writer
            except BaseException as error:
                await self._writer.roll_back()
                await self._recover_from(error_code(error.__cause__))
                raise

    def read(self) -> nullcontext[Connection]:
        return nullcontext(self._reader)

    async def close(self) -> None:
        async with self._turn:
            await self._reader.aclose()
            await self._writer.aclose()

    async def _recover_from(self, code: int) -> None:
        if code == sqlite3.SQLITE_BUSY:
            self._found_locked_at = time.monotonic()
        elif code == sqlite3.SQLITE_READONLY:
            # A file that was read-only when it was opened stays so until it is opened again.
            await asyncio.gather(self._reader.let_go(), self._writer.let_go())
