"""SQLite: one connection that writes, in turns, and one that reads beside it."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import aclosing, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Self

import aiosqlite

from bot.store.database import Connection, Database, Row, StoreError, Unavailable
from bot.store.migrate import schema_version

_OLDEST_SQLITE = (3, 35)  # for RETURNING
_SMALLEST_FILE = 512
_LOCK_WAIT_SECONDS = 3.0
_LASTING = {
    sqlite3.SQLITE_CANTOPEN: "The database file cannot be opened.",
    sqlite3.SQLITE_NOTADB: "The file is not a database. It was left untouched.",
    sqlite3.SQLITE_CORRUPT: "The database is damaged.",
}
_PASSING = {
    sqlite3.SQLITE_BUSY: "The database is locked by another program.",
    sqlite3.SQLITE_FULL: "The disk that holds the database is full.",
    sqlite3.SQLITE_READONLY: "The database is read-only.",
    sqlite3.SQLITE_IOERR: "The disk that holds the database is full or failing.",
}


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _explained() -> Iterator[None]:
    """A fault of the file becomes a `StoreError`. One of our SQL stays as it is."""
    try:
        yield
    except sqlite3.Error as error:
        if cause := _LASTING.get(_code(error)):
            raise StoreError(cause) from error
        if cause := _PASSING.get(_code(error)):
            raise Unavailable(cause) from error
        raise


def journal_of(path: Path) -> Path:
    return Path(f"{path}-wal")


class SqliteConnection(Connection):
    """Opens the file at its first query, and afresh at the first after `let_go`."""

    def __init__(self, path: Path, *pragmas: str, mode: str = "rwc") -> None:
        self._uri, self._pragmas = f"{path.absolute().as_uri()}?mode={mode}", pragmas
        self._raw: aiosqlite.Connection | None = None
        self._opening = asyncio.Lock()
        self._closed = False

    async def all(self, sql: str, /, **values: object) -> Sequence[Row]:
        with _explained():
            raw = self._raw or await self._open()
            return list(await raw.execute_fetchall(sql, values))

    async def table_names(self) -> set[str]:
        rows = await self.all("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
        return {row["name"] for row in rows}

    async def insert_many(
        self, table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]
    ) -> None:
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        with _explained():
            await (self._raw or await self._open()).executemany(sql, rows)

    async def roll_back(self) -> None:
        """Queued behind whatever a cancelled task left running; a no-op with no transaction."""
        if self._raw:
            with _explained():
                await self._raw.rollback()

    async def let_go(self) -> None:
        async with self._opening:
            raw, self._raw = self._raw, None
            if raw:
                await raw.close()

    async def aclose(self) -> None:
        self._closed = True
        await self.let_go()

    async def _open(self) -> aiosqlite.Connection:
        async with self._opening:
            if self._closed:
                raise Unavailable("The bot is stopping.")
            if self._raw is None:
                raw = await aiosqlite.connect(
                    self._uri, uri=True, isolation_level=None, timeout=_LOCK_WAIT_SECONDS
                )
                try:
                    for pragma in self._pragmas:
                        await _set(raw, pragma)
                except BaseException:
                    await raw.close()
                    raise
                raw.row_factory = sqlite3.Row
                self._raw = raw
            return self._raw


async def _set(raw: aiosqlite.Connection, pragma: str) -> None:
    """SQLite does not wait for the lock when two processes turn a new file to WAL at once."""
    give_up_at = time.monotonic() + _LOCK_WAIT_SECONDS
    while True:
        try:
            await raw.execute_fetchall(f"PRAGMA {pragma}")
            return
        except sqlite3.Error as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
        await asyncio.sleep(0.01)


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
        raise StoreError(_LASTING[sqlite3.SQLITE_NOTADB])
    # On closing, a writer folds a journal into the file, and a reader leaves a new one behind.
    return "ro" if has_journal else "rw"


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
            await db.run("BEGIN IMMEDIATE")
            yield db
            await db.run("COMMIT")

    @asynccontextmanager
    async def write_once(self) -> AsyncIterator[Connection]:
        asked_at = time.monotonic()
        async with self._turn:
            # Otherwise each in the queue would sit out the wait for the lock, one after another.
            if asked_at < self._found_locked_at:
                raise Unavailable(_PASSING[sqlite3.SQLITE_BUSY])
            try:
                yield self._writer
            except BaseException as error:
                await self._writer.roll_back()
                await self._recover_from(_code(error.__cause__))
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
