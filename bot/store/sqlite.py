"""SQLite through aiosqlite: one connection that writes, and one that reads beside it."""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import aclosing, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Self

import aiosqlite

from bot.store.database import Connection, Database, Locked, Row, StoreError, Unavailable
from bot.store.migrate import migrations, schema_version

log = logging.getLogger(__name__)

_OLDEST_SQLITE = (3, 35)  # for RETURNING and DROP COLUMN
_SMALLEST_FILE = 512
_LOCK_WAIT_SECONDS = 3.0
_SCRUB_RETRY_SECONDS = 1.0
_QUICK_VACUUM_BYTES = 8 * 2**20  # about a tenth of a second
_NOT_VACUUMED = "Some deleted data may stay readable until the next start. %s"
_NO_DATABASE = "The file is not a database. It was left untouched."
_LOCKED = "The database is locked by another program."
_LASTING = {
    sqlite3.SQLITE_CANTOPEN: "The database file cannot be opened.",
    sqlite3.SQLITE_NOTADB: _NO_DATABASE,
    sqlite3.SQLITE_CORRUPT: "The database is damaged.",
}
_PASSING = {
    sqlite3.SQLITE_FULL: "The disk that holds the database is full.",
    sqlite3.SQLITE_READONLY: "The database is read-only.",
    sqlite3.SQLITE_IOERR: "The disk that holds the database is full or failing.",
}


class SqliteConnection(Connection):
    """An aiosqlite connection that opens the file at its first query, and after `disconnect`."""

    def __init__(self, path: Path, *pragmas: str, mode: str = "rwc") -> None:
        self._uri, self._pragmas = f"{path.absolute().as_uri()}?mode={mode}", pragmas
        self._raw: aiosqlite.Connection | None = None
        self._connecting = asyncio.Lock()
        self._closed = False

    async def all(self, sql: str, /, **values: object) -> Sequence[Row]:
        with _explained():
            return list(await (await self._connected()).execute_fetchall(sql, values))

    async def lock(self, key: int) -> None:
        """Do nothing, since a transaction has locked the whole file already."""

    async def table_names(self) -> set[str]:
        rows = await self.all("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
        return {row["name"] for row in rows}

    async def insert_many(
        self, table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]
    ) -> None:
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        with _explained():
            await (await self._connected()).executemany(sql, rows)

    async def roll_back(self) -> None:
        """Undo the open transaction, if there is one."""
        if self._raw:
            with _explained():
                await self._raw.rollback()

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Let the queries under way finish, and hold back new ones until the block ends."""
        async with self._connecting:
            if self._raw:
                await self._raw.execute_fetchall("SELECT 1")  # they run in order
            yield

    async def disconnect(self) -> None:
        """Close the file until the next query."""
        async with self._connecting:
            raw, self._raw = self._raw, None
            if raw:
                await raw.close()

    async def aclose(self) -> None:
        """Close the file for good."""
        self._closed = True
        await self.disconnect()

    async def _connected(self) -> aiosqlite.Connection:
        async with self._connecting:
            if self._closed:
                raise Unavailable("The bot is stopping.")
            if self._raw is None:
                raw = await aiosqlite.connect(
                    self._uri, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, uri=True
                )
                try:
                    for pragma in self._pragmas:
                        await _set(raw, pragma)
                except BaseException:
                    await raw.close()
                    raise
                raw.row_factory = aiosqlite.Row
                self._raw = raw
            return self._raw


class SqliteDatabase(Database):
    """An SQLite file in WAL mode, whose writers take turns."""

    def __init__(self, path: Path) -> None:
        self._path, self.name = path, str(path.absolute())
        self._writer = SqliteConnection(
            path,
            "journal_mode = WAL",
            "synchronous = FULL",
            "foreign_keys = ON",
            "secure_delete = ON",
        )
        self._reader = SqliteConnection(path, "query_only = ON")
        # On a shared connection, one task's COMMIT would also commit another's half-done work.
        self._writing = asyncio.Lock()
        self._found_locked_at = 0.0
        self._scrubbing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StoreError(f"Alleys needs SQLite 3.35 or later, not {sqlite3.sqlite_version}.")
        _make_room(path)
        await require_ours(path)
        return cls(path)

    @asynccontextmanager
    async def write(self, key: int) -> AsyncIterator[Connection]:
        asked_at = time.monotonic()
        async with self._writing:
            # Otherwise each in the queue would sit out the wait for the lock, one after another.
            if asked_at < self._found_locked_at:
                raise Locked(_LOCKED)
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.run("COMMIT")
            except BaseException as error:
                await self._writer.roll_back()
                await self._recover_from(_error_code(error.__cause__))
                raise

    def read(self) -> nullcontext[Connection]:
        return nullcontext(self._reader)

    async def scrub(self) -> None:
        # `secure_delete` zeroes a row where it is, but misses the odd copy that was left in a
        # page's unused space when the row moved. Only a VACUUM clears those: at once if the file
        # is small enough for that to be quick, and otherwise at the next start.
        try:
            async with self._writing:
                await self._writer.run("PRAGMA user_version = 0")
            pages, page_size = await self._pragma("page_count"), await self._pragma("page_size")
            if pages * page_size <= _QUICK_VACUUM_BYTES:
                await self._vacuum()
        except Unavailable as error:
            log.warning(_NOT_VACUUMED, error)
        await self._empty_journal_soon()

    async def compact(self) -> None:
        try:
            if await self._pragma("user_version") != len(migrations()):
                await self._vacuum()
        except Locked:
            raise
        except Unavailable as error:  # the games can be played without it
            log.warning(_NOT_VACUUMED, error)
        await self._empty_journal_soon()  # also in case a kill came before a scrub

    async def close(self) -> None:
        async with self._writing:
            if self._scrubbing:
                self._scrubbing.cancel()
                await asyncio.wait([self._scrubbing])
            await self._reader.aclose()
            await self._writer.aclose()

    async def _pragma(self, name: str) -> int:
        async with self._writing:
            return int((await self._writer.all(f"PRAGMA {name}"))[0][name])

    async def _vacuum(self) -> None:
        """Rewrite the file. Its `user_version` records for which schema that has been done."""
        async with self._writing:
            await self._writer.run("VACUUM")
            await self._writer.run(f"PRAGMA user_version = {len(migrations())}")

    async def _empty_journal_soon(self) -> None:
        if not await self._empty_journal() and (not self._scrubbing or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(self._empty_journal_later())

    async def _empty_journal(self) -> bool:
        """Fold the journal into the file and truncate it. False if something was in the way."""
        # Everyone waits for this, so it does not itself wait for another program.
        impatient = SqliteConnection(self._path, "busy_timeout = 0", mode="rw")
        try:
            async with self._writing, self._reader.paused(), aclosing(impatient) as db:
                outcome = await db.all("PRAGMA wal_checkpoint(TRUNCATE)")
        except StoreError as error:
            log.debug("the journal could not be emptied: %s", error)
            return False
        return not outcome[0]["busy"]

    async def _empty_journal_later(self) -> None:
        while True:
            await asyncio.sleep(_SCRUB_RETRY_SECONDS)
            if await self._empty_journal():
                return

    async def _recover_from(self, code: int) -> None:
        if code == sqlite3.SQLITE_BUSY:
            self._found_locked_at = time.monotonic()
        elif code == sqlite3.SQLITE_READONLY:
            # A file that was read-only when it was opened stays so until it is opened again.
            await asyncio.gather(self._reader.disconnect(), self._writer.disconnect())


def journal_of(path: Path) -> Path:
    return Path(f"{path}-wal")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's path before a fault's cause. That is for the host, and not for a player."""
    try:
        yield
    except StoreError as error:
        raise type(error)(f"{path.absolute()}: {error}") from error.__cause__


def _make_room(path: Path) -> None:
    """Make the file if it is missing. SQLite would not say why it cannot."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"Its folder cannot be made: {error.strerror}.") from None
    try:
        if not path.exists():
            path.touch(0o644)
        file = path.resolve()
        if not journal_of(file).exists() and not os.access(file.parent, os.W_OK):
            raise StoreError("This user may not write in its folder, where SQLite keeps a journal.")
    except OSError as error:
        raise StoreError(f"Its folder cannot be written to: {error.strerror}.") from None


async def require_ours(path: Path) -> int:
    """Return the file's schema version, or 0 if it is missing or empty, without changing it.

    Raises `StoreError` if it is no database, another program's, or a newer release's.
    """
    mode = _mode_that_leaves_no_trace(path)
    if mode is None:
        return 0
    async with aclosing(SqliteConnection(path, mode=mode)) as db:
        return await schema_version(db)


def _mode_that_leaves_no_trace(path: Path) -> str | None:
    try:
        size = path.stat().st_size
        has_journal = journal_of(path.resolve()).exists()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StoreError(f"The database file cannot be opened: {error.strerror}.") from None
    # SQLite takes a file of one byte for an empty one, and would write over it.
    if 0 < size < _SMALLEST_FILE or not path.is_file():
        raise StoreError(_NO_DATABASE)
    if not os.access(path, os.R_OK):
        raise StoreError("This user may not read the file.")
    # On closing, a writer folds a journal into the file, and a reader leaves a new one behind.
    return "ro" if has_journal else "rw"


async def _set(raw: aiosqlite.Connection, pragma: str) -> None:
    # SQLite does not wait for the lock when two processes turn a new file to WAL at once.
    give_up_at = time.monotonic() + _LOCK_WAIT_SECONDS
    while True:
        try:
            await raw.execute_fetchall(f"PRAGMA {pragma}")
            return
        except sqlite3.Error as error:
            if _error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
        await asyncio.sleep(0.01)


def _error_code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _explained() -> Iterator[None]:
    """Turn a fault of the file into a `StoreError`. A mistake in our SQL stays as it is."""
    try:
        yield
    except sqlite3.Error as error:
        if _error_code(error) == sqlite3.SQLITE_BUSY:
            raise Locked(_LOCKED) from error
        if cause := _LASTING.get(_error_code(error)):
            raise StoreError(cause) from error
        if cause := _PASSING.get(_error_code(error)):
            raise Unavailable(cause) from error
        raise
