"""A connection to an SQLite file, on a thread of its own."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from bot.store.database import Connection, Row, StoreError, Unavailable

T = TypeVar("T")
Statement = tuple[str, Mapping[str, object]]

NO_DATABASE = "The file is not a database. It was left untouched."
LOCKED = "The database is locked by another program."
_LOCK_WAIT_SECONDS = 3.0
_LASTING = {
    sqlite3.SQLITE_CANTOPEN: "The database file cannot be opened.",
    sqlite3.SQLITE_NOTADB: NO_DATABASE,
    sqlite3.SQLITE_CORRUPT: "The database is damaged.",
}
_PASSING = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_FULL: "The disk that holds the database is full.",
    sqlite3.SQLITE_READONLY: "The database is read-only.",
    sqlite3.SQLITE_IOERR: "The disk that holds the database is full or failing.",
}


def error_code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _explained() -> Iterator[None]:
    """A fault of the file becomes a `StoreError`. One of our SQL stays as it is."""
    try:
        yield
    except sqlite3.Error as error:
        if cause := _LASTING.get(error_code(error)):
            raise StoreError(cause) from error
        if cause := _PASSING.get(error_code(error)):
            raise Unavailable(cause) from error
        raise


class SqliteConnection(Connection):
    """Opens the file at its first query, and afresh at the first after `let_go`."""

    def __init__(self, path: Path, *pragmas: str, mode: str = "rwc") -> None:
        self._uri, self._pragmas = f"{path.absolute().as_uri()}?mode={mode}", pragmas
        self._thread: ThreadPoolExecutor | None = ThreadPoolExecutor(1, "sqlite")
        self._raw: sqlite3.Connection | None = None  # touched on that thread alone

    async def all(self, sql: str, /, **values: object) -> Sequence[Row]:
        return await self.in_one_trip([(sql, values)])

    async def in_one_trip(self, statements: Sequence[Statement]) -> Sequence[Row]:
        """Run statements until one fails, and give the rows of the last."""

        def job() -> Sequence[Row]:
            raw = self._opened()
            return [raw.execute(sql, values).fetchall() for sql, values in statements][-1]

        return await self._on_thread(job)

    def commit(self, statements: Sequence[Statement]) -> Awaitable[None]:
        """Queue the end of a transaction. The next job finds it committed or rolled back."""

        def job() -> None:
            with _explained(), self._opened() as raw:
                for sql, values in statements:
                    raw.execute(sql, values).fetchall()
                raw.execute("COMMIT")

        return asyncio.shield(self._queued(job))

    async def table_names(self) -> set[str]:
        rows = await self.all("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
        return {row["name"] for row in rows}

    async def insert_many(
        self, table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]
    ) -> None:
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        await self._on_thread(lambda: self._opened().executemany(sql, rows).close())

    async def roll_back(self) -> None:
        """Queued behind whatever a cancelled task left running; a no-op with no transaction."""
        await self._see_through(lambda: self._raw.rollback() if self._raw else None)

    async def let_go(self) -> None:
        await self._see_through(self._close)

    async def aclose(self) -> None:
        thread, self._thread = self._thread, None
        if thread:
            closed = asyncio.wrap_future(thread.submit(self._close))
            thread.shutdown(wait=False)
            await asyncio.shield(closed)

    async def _on_thread(self, job: Callable[[], T]) -> T:
        with _explained():
            return await self._queued(job)

    async def _see_through(self, job: Callable[[], None]) -> None:
        """A job that still waits for the thread would be dropped if its task were cancelled."""
        if self._thread:
            with _explained():
                await asyncio.shield(self._queued(job))

    def _queued(self, job: Callable[[], T]) -> asyncio.Future[T]:
        if self._thread is None:
            raise Unavailable("The bot is stopping.")
        return asyncio.wrap_future(self._thread.submit(job))

    def _opened(self) -> sqlite3.Connection:
        if self._raw is None:
            raw = sqlite3.connect(
                self._uri, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, uri=True
            )
            try:
                for pragma in self._pragmas:
                    _set(raw, pragma)
            except BaseException:
                raw.close()
                raise
            raw.row_factory = sqlite3.Row
            self._raw = raw
        return self._raw

    def _close(self) -> None:
        raw, self._raw = self._raw, None
        if raw:
            raw.close()


def _set(raw: sqlite3.Connection, pragma: str) -> None:
    """SQLite does not wait for the lock when two processes turn a new file to WAL at once."""
    give_up_at = time.monotonic() + _LOCK_WAIT_SECONDS
    while True:
        try:
            raw.execute(f"PRAGMA {pragma}").fetchall()
            return
        except sqlite3.Error as error:
            if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
        time.sleep(0.01)
