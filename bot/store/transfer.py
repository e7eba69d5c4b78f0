"""Whole-database work on an SQLite file: a backup, and a copy into another database."""

import os
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.database import NOBODY, Connection, Database, StoreError, Unavailable
from bot.store.migrate import LEDGER, migrations, schema_version
from bot.store.sqlite import SqliteConnection, journal_of, naming, require_ours

_BATCH = 2000
_ROW_ID = "sqlite_row_id"


async def backup(source: Path, target: Path) -> None:
    """Write a consistent copy, which appears under its name only once it is whole."""
    try:
        async with _existing(source) as db:
            _require_apart(source, target)
            await _require_replaceable(target)
            with _written_whole(target, like=source) as partial:
                await db.run("VACUUM INTO :file", file=str(partial.absolute()))
    except Unavailable as error:  # SQLite does not say which of the two files was at fault
        raise StoreError(f"Cannot copy {source} to {target}: {error.__cause__}.") from None
    except OSError as error:
        raise StoreError(f"Cannot write {target}: {error.strerror}.") from None


async def copy_into(source: Path, target: Database) -> int:
    """Copy every row into an empty database, in one transaction. Returns how many there were."""
    async with _existing(source) as db, target.write(NOBODY) as copy:
        await db.run("BEGIN")  # one snapshot, even if the bot is still running
        if await schema_version(db) != len(migrations()):
            raise StoreError("The SQLite database is out of date. Run Alleys on it once first.")
        # In order of creation, each table comes after those that it refers to.
        rows = await db.all("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")
        ours = await copy.table_names() - {LEDGER}
        tables = [row["name"] for row in rows if row["name"] in ours]
        for table in tables:
            if await copy.one(f"SELECT 1 FROM {table} LIMIT 1"):
                raise StoreError("The database to copy into is not empty. Nothing was copied.")
        return sum([await _copy_table(db, copy, table) for table in tables])


async def _copy_table(db: Connection, copy: Connection, table: str) -> int:
    schema = await db.all(f"PRAGMA table_info({table})")
    columns = [column["name"] for column in schema]
    flags = {column["name"] for column in schema if column["type"] == "BOOLEAN"}
    # In order of insertion, a game comes after the rival that it refers to.
    sql = f"SELECT rowid AS {_ROW_ID}, * FROM {table} WHERE rowid > :last ORDER BY 1 LIMIT :most"
    copied = last = 0
    while batch := await db.all(sql, last=last, most=_BATCH):
        rows = [
            [bool(row[c]) if c in flags and row[c] is not None else row[c] for c in columns]
            for row in batch
        ]
        await copy.insert_many(table, columns, rows)
        copied, last = copied + len(rows), batch[-1][_ROW_ID]
    return copied


@asynccontextmanager
async def _existing(path: Path) -> AsyncIterator[Connection]:
    with naming(path):
        version = await require_ours(path)
    if not version:
        raise StoreError(f"There is no database at {path}.")
    async with aclosing(SqliteConnection(path)) as db:
        yield db


def _require_apart(source: Path, target: Path) -> None:
    live = source.resolve()
    if target.resolve() in (live, journal_of(live), Path(f"{live}-shm")):
        raise StoreError("A backup cannot replace the database itself.")
    if journal_of(target).exists():  # SQLite would apply that journal to the copy, and ruin it
        raise StoreError(f"{target} is a database in use: it has {journal_of(target).name}.")


async def _require_replaceable(target: Path) -> None:
    try:
        await require_ours(target)
    except StoreError as error:
        raise StoreError(
            f"A backup can replace only an earlier backup. {target}: {error}"
        ) from None


@contextmanager
def _written_whole(target: Path, like: Path) -> Iterator[Path]:
    """Yield a temporary path, then move it to `target` with the permissions of `like`."""
    with TemporaryDirectory(dir=target.parent) as folder:
        yield (partial := Path(folder, "partial"))
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        with suppress(PermissionError):  # as on a FAT stick, which has no modes
            shutil.copymode(like, partial)
        partial.replace(target)
