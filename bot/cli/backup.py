"""`alleys backup`: a consistent copy of the SQLite database."""

import argparse
from pathlib import Path

from bot.engine.errors import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write the copy")


def run(args: argparse.Namespace) -> int:
    import asyncio

    from bot.settings import read_settings
    from bot.store import is_postgres
    from bot.store.transfer import backup

    database = read_settings().database
    if is_postgres(database):
        raise Refusal("ALLEYS_DATABASE is PostgreSQL, which pg_dump backs up.")
    asyncio.run(backup(Path(database), args.file))
    print(f"Backed up {database} to {args.file}.")
    return 0
