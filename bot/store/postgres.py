"""PostgreSQL, which several processes can share."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Self
from urllib.parse import urlsplit

import asyncpg
from asyncpg import exceptions as errors

from bot.store.database import Connection, Database, Locked, Row, StoreError, Unavailable
from bot.store.postgres_url import PostgresUrl, read_url

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

_MOST_CONNECTIONS = 8
_MOST_WRITERS = 6  # the other connections stay free for reading while these wait for a lock
_CACHED_STATEMENTS = 100
_LOCK_WAIT_SECONDS = 3
_WAIT_SECONDS = 10
_MIGRATION_SECONDS = 24 * 3600
# Set in each transaction, because a pooler lends a session for no longer than that. The second
# keeps a machine that dies in a transaction from locking its player out for ever.
_TIME_OUTS = (
    f"SET LOCAL lock_timeout = '{_LOCK_WAIT_SECONDS}s';"
    "SET LOCAL idle_in_transaction_session_timeout = '30s';"
)
_LOCK = "SELECT pg_advisory_xact_lock({:d})"
_LOCKED = "The database is locked."

_Causes = dict[type[Exception] | tuple[type[Exception], ...], str]
_LASTING: _Causes = {
    errors.InvalidAuthorizationSpecificationError: "PostgreSQL refused the user or the password.",
    errors.InvalidCatalogNameError: "PostgreSQL has no database of that name.",
    errors.InvalidSchemaNameError: "PostgreSQL has no schema that this user may use.",
    errors.InsufficientPrivilegeError: "The PostgreSQL user may not use or make the tables.",
}
_BLOCKED: _Causes = {(errors.LockNotAvailableError, errors.TransactionRollbackError): _LOCKED}
_PASSING: _Causes = {
    errors.DiskFullError: "The disk that holds the database is full.",
    errors.ReadOnlySQLTransactionError: "The database is read-only.",
    # A transaction holds only its owner's lock, so another's row can be deleted under it.
    errors.ForeignKeyViolationError: "Something that this needs has just been deleted.",
    (
        OSError,
        errors.InterfaceError,
        errors.PostgresConnectionError,
        errors.OperatorInterventionError,
        errors.IdleInTransactionSessionTimeoutError,
        errors.InsufficientResourcesError,
    ): "The database cannot be reached.",
}


@asynccontextmanager
async def _explained() -> AsyncIterator[None]:
    try:
        yield
    except Exception as error:
        for causes, explanation in (
            (_LASTING, StoreError),
            (_BLOCKED, Locked),
            (_PASSING, Unavailable),
        ):
            for kind, cause in causes.items():
                if isinstance(error, kind):
                    raise explanation(cause) from error
        raise


@cache
def _numbered(sql: str) -> tuple[str, tuple[str, ...]]:
    """The query with `$1` for `:name`, and the names in that order."""
    names = tuple(dict.fromkeys(re.findall(r":(\w+)", sql)))
    return re.sub(r":(\w+)", lambda match: f"${names.index(match[1]) + 1}", sql), names


class _PostgresConnection(Connection):
    def __init__(self, raw: "PoolConnectionProxy[asyncpg.Record]") -> None:
        self.raw = raw

    async def all(self, sql: str, /, **values: object) -> Sequence[Row]:
        query, names = _numbered(sql)
        return await self.raw.fetch(query, *(values[name] for name in names))

    async def lock(self, key: int) -> None:
        await self.raw.execute(_LOCK.format(key))

    async def alter(self, sql: str) -> None:
        await self.raw.execute(sql, timeout=_MIGRATION_SECONDS)

    async def table_names(self) -> set[str]:
        rows = await self.all("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        return {row["tablename"] for row in rows}

    async def insert_many(
        self, table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]
    ) -> None:
        await self.raw.copy_records_to_table(table, columns=columns, records=rows)


async def _is_pooled(url: PostgresUrl) -> bool:
    """Whether a pooler stands in between. It greets a client with a process id of its own."""
    connection = await asyncpg.connect(
        **url.arguments, command_timeout=_WAIT_SECONDS, statement_cache_size=0
    )
    try:
        backend = await connection.fetchval("SELECT pg_backend_pid()")
        return bool(backend != connection.get_server_pid())
    finally:
        await connection.close(timeout=_WAIT_SECONDS)


class PostgresDatabase(Database):
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", name: str) -> None:
        self._pool, self.name = pool, name
        self._writers = asyncio.Semaphore(_MOST_WRITERS)

    @classmethod
    async def open(cls, location: str) -> Self:
        url = read_url(location)
        async with _explained():
            try:
                pool = await asyncpg.create_pool(
                    **url.arguments,
                    min_size=1,
                    max_size=_MOST_CONNECTIONS,
                    command_timeout=_WAIT_SECONDS,
                    # A prepared statement stays in its session, which a pooler gives to others.
                    statement_cache_size=0 if await _is_pooled(url) else _CACHED_STATEMENTS,
                )
            except Exception as error:
                if fault := url.fault(error):
                    raise StoreError(fault) from None  # the error may quote the password
                raise
        parts = urlsplit(location)
        return cls(pool, f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}")

    @asynccontextmanager
    async def write(self, key: int) -> AsyncIterator[Connection]:
        try:
            async with asyncio.timeout(_WAIT_SECONDS):
                await self._writers.acquire()
        except TimeoutError:
            raise Locked(_LOCKED) from None
        try:
            async with self.read() as db, db.raw.transaction():
                await db.raw.execute(_TIME_OUTS + _LOCK.format(key))  # in one round trip
                yield db
        finally:
            self._writers.release()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[_PostgresConnection]:
        async with _explained(), self._pool.acquire(timeout=_WAIT_SECONDS) as raw:
            yield _PostgresConnection(raw)

    async def scrub(self) -> None:
        """Do nothing: the server's files and its log are beyond a client's reach."""

    async def compact(self) -> None:
        """Do nothing, since the server's autovacuum reuses the space."""

    async def close(self) -> None:
        with suppress(TimeoutError):  # the pool then drops its connections
            await asyncio.wait_for(self._pool.close(), _LOCK_WAIT_SECONDS)
