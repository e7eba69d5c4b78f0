"""Whole-database work on an SQLite file: a backup, and a copy into another database."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.database import Connection, Database, StoreError
from bot.store.migrate import LEDGER, migrations, schema_version
from bot.store.sqlite import SqliteConnection, explained

_BATCH = 2000


async def backup(source: Path, target: Path) -> None:
    """Write a consistent copy, which appears under its name only once it is whole."""
    _require_file(source)
    _require_apart(source, target)
    try:
        with _written_whole(target) as partial:
            async with SqliteConnection.to(source) as db, SqliteConnection.to(partial) as copy:
                await schema_version(db)
                await db.raw.backup(copy.raw)
    except sqlite3.Error as error:
        raise explained(error) from error
    except OSError as error:
        raise StoreError(f"Cannot write {target}: {error.strerror}.") from None


async def copy_into(source: Path, target: Database) -> int:
    """Copy every row into an empty database, in one transaction. Returns how many there were."""
    _require_file(source)
    async with SqliteConnection.to(source) as db, target.write(0) as copy:
        await db.run("BEGIN")  # one snapshot, even if the bot is still running
        if await schema_version(db) != len(migrations()):
            raise StoreError("The SQLite database is out of date. Run Alleys on it once first.")
        # In order of creation, each table comes after those that it refers to.
        rows = await db.all("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")
        tables = [row["name"] for row in rows if row["name"] in await copy.table_names() - {LEDGER}]
        for table in tables:
            if await copy.one(f"SELECT 1 FROM {table} LIMIT 1"):
                raise StoreError("The database to copy into is not empty. Nothing was copied.")
        return sum([await _copy_table(db, copy, table) for table in tables])


async def _copy_table(db: SqliteConnection, copy: Connection, table: str) -> int:
    schema = await db.all(f"PRAGMA table_info({table})")
    columns = [column["name"] for column in schema]
    is_flag = [column["type"] == "BOOLEAN" for column in schema]
    copied = 0
    # In order of insertion, a game comes after the rival that it refers to.
    async with db.raw.execute(f"SELECT * FROM {table} ORDER BY rowid") as cursor:
        while batch := list(await cursor.fetchmany(_BATCH)):
            rows = [
                [
                    bool(v) if flag and v is not None else v
                    for v, flag in zip(r, is_flag, strict=True)
                ]
                for r in batch
            ]
            await copy.insert_many(table, columns, rows)
            copied += len(rows)
    return copied


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise StoreError(f"There is no database at {path}.")


def _require_apart(source: Path, target: Path) -> None:
    if target.exists() and target.samefile(source):
        raise StoreError("A backup cannot replace the database itself.")


@contextmanager
def _written_whole(target: Path) -> Iterator[Path]:
    with TemporaryDirectory(dir=target.parent) as folder:
        yield (partial := Path(folder, "partial"))
        partial.replace(target)
