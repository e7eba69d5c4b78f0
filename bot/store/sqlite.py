"""SQLite: one connection that writes, in turns, and one that reads beside it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Self

import aiosqlite

from bot.store.database import Connection, Database, Row, StoreError
from bot.store.migrate import schema_version

_OLDEST_SQLITE = (3, 35)  # for RETURNING
_LOCK_WAIT_SECONDS = 1.0
_CAUSES = {
    sqlite3.SQLITE_BUSY: "The database is locked by another program.",
    sqlite3.SQLITE_FULL: "The disk that holds the database is full.",
    sqlite3.SQLITE_READONLY: "The database is read-only.",
    sqlite3.SQLITE_IOERR: "The disk that holds the database is full or failing.",
    sqlite3.SQLITE_CANTOPEN: "The database file cannot be opened.",
    sqlite3.SQLITE_NOTADB: "The file is not a database. It was left untouched.",
    sqlite3.SQLITE_CORRUPT: "The database is damaged.",
}


def explained(error: sqlite3.Error) -> Exception:
    """The error as a `StoreError` if the fault lies with the file, or as it is if with our SQL."""
    cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return StoreError(cause) if cause else error


class SqliteConnection(Connection):
    def __init__(self, raw: aiosqlite.Connection) -> None:
        self.raw = raw

    @classmethod
    @asynccontextmanager
    async def to(cls, path: Path) -> AsyncIterator[Self]:
        try:
            raw = await aiosqlite.connect(path, isolation_level=None, timeout=_LOCK_WAIT_SECONDS)
        except sqlite3.Error as error:
            raise explained(error) from error
        raw.row_factory = sqlite3.Row
        try:
            yield cls(raw)
        finally:
            await raw.close()

    async def all(self, sql: str, /, **values: object) -> Sequence[Row]:
        try:
            return list(await self.raw.execute_fetchall(sql, values))
        except sqlite3.Error as error:
            raise explained(error) from error

    async def table_names(self) -> set[str]:
        rows = await self.all("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {row["name"] for row in rows}

    async def insert_many(
        self, table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]
    ) -> None:
        marks = ", ".join("?" * len(columns))
        await self.raw.executemany(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows
        )


class SqliteDatabase(Database):
    def __init__(
        self, writer: SqliteConnection, reader: SqliteConnection, opened: AsyncExitStack
    ) -> None:
        self._writer, self._reader, self._opened = writer, reader, opened
        # On a shared connection, one task's COMMIT would also commit another's half-done work.
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StoreError(f"Alleys needs SQLite 3.35 or later, not {sqlite3.sqlite_version}.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"The database's folder cannot be made: {error.strerror}.") from None
        async with AsyncExitStack() as opened:
            writer = await opened.enter_async_context(SqliteConnection.to(path))
            await schema_version(writer)  # before the first write to a file that may not be ours
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                await writer.run(f"PRAGMA {pragma}")
            reader = await opened.enter_async_context(SqliteConnection.to(path))
            await reader.run("PRAGMA query_only = ON")
            return cls(writer, reader, opened.pop_all())

    @asynccontextmanager
    async def write(self, owner: int) -> AsyncIterator[Connection]:
        async with self._turn:
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.run("COMMIT")
            except BaseException:
                # Queued behind whatever a cancelled task left running; a no-op if none is open.
                await self._writer.raw.rollback()
                raise

    def read(self) -> nullcontext[Connection]:
        return nullcontext(self._reader)

    async def close(self) -> None:
        async with self._turn:
            await self._opened.aclose()
