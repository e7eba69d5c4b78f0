"""PostgreSQL, which several processes can share."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cache
from typing import TYPE_CHECKING, Self

import asyncpg
from asyncpg import exceptions as errors

from bot.store.database import Connection, Database, Row, StoreError

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

_MOST_CONNECTIONS = 8
_WAIT_SECONDS = 10
_CAUSES: dict[type[BaseException] | tuple[type[BaseException], ...], str] = {
    errors.DiskFullError: "The disk that holds the database is full.",
    (errors.ReadOnlySQLTransactionError, errors.InsufficientPrivilegeError): (
        "The database is read-only."
    ),
    (errors.LockNotAvailableError, errors.TransactionRollbackError): "The database is locked.",
    errors.InvalidAuthorizationSpecificationError: "PostgreSQL refused the user or the password.",
    errors.InvalidCatalogNameError: "PostgreSQL has no database of that name.",
    (
        OSError,
        errors.InterfaceError,
        errors.PostgresConnectionError,
        errors.OperatorInterventionError,
        errors.InsufficientResourcesError,
    ): "The database cannot be reached.",
}


@asynccontextmanager
async def _explained() -> AsyncIterator[None]:
    try:
        yield
    except Exception as error:
        for kind, cause in _CAUSES.items():
            if isinstance(error, kind):
                raise StoreError(cause) from error
        raise


@cache
def _numbered(sql: str) -> tuple[str, tuple[str, ...]]:
    """The query with `$1` for `:name`, and the names in that order."""
    names = tuple(dict.fromkeys(re.findall(r":(\w+)", sql)))
    return re.sub(r":(\w+)", lambda match: f"${names.index(match[1]) + 1}", sql), names


class _PostgresConnection(Connection):
    def __init__(self, raw: "PoolConnectionProxy[asyncpg.Record]") -> None:
        self._raw = raw

    async def all(self, sql: str, /, **values: object) -> Sequence[Row]:
        query, names = _numbered(sql)
        return await self._raw.fetch(query, *(values[name] for name in names))

    async def table_names(self) -> set[str]:
        rows = await self.all("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        return {row["tablename"] for row in rows}

    async def insert_many(
        self, table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]
    ) -> None:
        await self._raw.copy_records_to_table(table, columns=columns, records=rows)


class PostgresDatabase(Database):
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    @classmethod
    async def open(cls, url: str) -> Self:
        async with _explained():
            try:
                pool = await asyncpg.create_pool(
                    url,
                    min_size=1,
                    max_size=_MOST_CONNECTIONS,
                    timeout=_WAIT_SECONDS,
                    server_settings={"lock_timeout": f"{_WAIT_SECONDS}s"},
                )
            except ValueError:  # its message may quote the password
                raise StoreError("The PostgreSQL URL is malformed.") from None
        return cls(pool)

    @asynccontextmanager
    async def write(self, owner: int) -> AsyncIterator[Connection]:
        async with _explained(), self._pool.acquire() as raw, raw.transaction():
            await raw.execute("SELECT pg_advisory_xact_lock($1)", owner)
            yield _PostgresConnection(raw)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        async with _explained(), self._pool.acquire() as raw:
            yield _PostgresConnection(raw)

    async def close(self) -> None:
        await self._pool.close()
