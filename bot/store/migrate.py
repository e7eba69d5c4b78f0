"""Brings a database up to date from the numbered files in `migrations/`."""

import asyncio
import logging
import re
from importlib.resources import files
from itertools import count
from time import time

from bot.store.database import NOBODY, Connection, Database, Locked, StoreError

log = logging.getLogger(__name__)

LEDGER = "alleys_migrations"
_RETRY_SECONDS = 0.5


def migrations() -> list[list[str]]:
    """The statements of each migration, in order. The first is version 1. `:now` is the time."""
    folder = files("bot.store") / "migrations"
    scripts = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=str)
    texts = (re.sub(r"--.*", "", script.read_text("utf-8")) for script in scripts)
    texts = (text.replace(":now", str(int(time()))) for text in texts)
    return [[statement for statement in text.split(";") if statement.strip()] for text in texts]


async def schema_version(db: Connection) -> int:
    """How many migrations a database has had. One that we must not touch is refused."""
    tables = await db.table_names()
    if LEDGER not in tables:
        if tables:
            raise StoreError("The database belongs to another program. It was left untouched.")
        return 0
    version = len(await db.all(f"SELECT version FROM {LEDGER}"))
    if version > len(migrations()):
        raise StoreError(
            f"The database was written by a newer Alleys (schema {version}, and this one knows "
            f"{len(migrations())}). It was left untouched: upgrade Alleys to open it."
        )
    return version


async def migrate(database: Database) -> None:
    """Bring the schema up to date, waiting for as long as another process is doing so."""
    for attempt in count():
        try:
            await _apply_missing(database)
            await database.compact()
            break
        except Locked:
            if attempt == 0:
                log.warning("Waiting for %s, which another process has locked.", database.name)
            await asyncio.sleep(_RETRY_SECONDS)
    log.info("Using the database %s", database.name)


async def _apply_missing(database: Database) -> None:
    """Apply what is missing in one transaction: all of it, or none."""
    async with database.read() as db:
        if await schema_version(db) == len(migrations()):
            return  # with no write, so that a locked or read-only database still opens
    async with database.write(NOBODY) as db:
        version = await schema_version(db)
        await db.run(f"CREATE TABLE IF NOT EXISTS {LEDGER} (version INTEGER PRIMARY KEY)")
        for number, statements in enumerate(migrations()[version:], version + 1):
            for statement in statements:
                await db.alter(statement)
            await db.run(f"INSERT INTO {LEDGER} VALUES (:version)", version=number)
    if version == 0:
        log.info("Made a new, empty database: %s", database.name)
    elif version < len(migrations()):
        log.info("Upgraded the database from schema %d to %d.", version, len(migrations()))
