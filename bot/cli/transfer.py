"""`alleys transfer`: move from SQLite to PostgreSQL."""

import argparse
from pathlib import Path

from bot.engine.errors import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the SQLite database to copy")


def run(args: argparse.Namespace) -> int:
    import asyncio

    from bot.settings import read_settings
    from bot.store import is_postgres, open_database
    from bot.store.transfer import copy_into

    location = read_settings().database
    if not is_postgres(location):
        raise Refusal("Set ALLEYS_DATABASE to the postgresql:// URL to copy into.")

    async def copy() -> int:
        database = await open_database(location)
        try:
            return await copy_into(args.file, database)
        finally:
            await database.close()

    print(f"Copied {asyncio.run(copy()):,} rows from {args.file}.")
    return 0
