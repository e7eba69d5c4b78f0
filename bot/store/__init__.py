"""All SQL. One module of queries per subject, each written once for SQLite and PostgreSQL."""

from pathlib import Path

from bot.store.database import Database, StoreError
from bot.store.migrate import migrate
from bot.store.sqlite import SqliteDatabase, naming


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


async def open_database(location: str) -> Database:
    """Open a file path or a `postgresql://` URL, and bring its schema up to date."""
    if not is_postgres(location):
        with naming(path := Path(location)):
            return await _migrated(await SqliteDatabase.open(path))
    try:
        from bot.store.postgres import PostgresDatabase
    except ImportError:
        raise StoreError('PostgreSQL needs the extra: pip install ".[postgres]"') from None
    return await _migrated(await PostgresDatabase.open(location))


async def _migrated(database: Database) -> Database:
    try:
        await migrate(database)
    except BaseException:
        await database.close()
        raise
    return database
