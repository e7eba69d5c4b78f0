"""Fills a database with the past of a large bot."""

from itertools import islice

from bot.engine.board import write_board
from bot.engine.game import pack_moves
from tests.e2e.host import opened
from tests.e2e.winning import DEALT, LINE

_GAMES_EACH, _BATCH = 50, 10_000


async def insert(db, table: str, rows) -> None:
    """Rows are dicts, taken from an iterator in batches."""
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        await db.insert_many(table, list(batch[0]), [tuple(row.values()) for row in batch])


async def store_players(db, count: int) -> None:
    chosen = dict.fromkeys(("autoplay", "four_colour", "text_table", "private"), True)
    await insert(db, "players", ({"id": 10 + number} | chosen for number in range(count)))


async def store_games(location: str, count: int) -> None:
    """Won games of full length, fifty to a player."""
    players, line = count // _GAMES_EACH, f"{pack_moves(LINE)}+;"
    won = {
        "player_name": "A regular",
        "variant": DEALT.start.variant.key,
        "origin": "medium",
        "closed": "replaced",
        "layout": write_board(DEALT.start),
        "board": write_board(DEALT.start.after(*LINE)),
        "best_home": 52,
        "best_moves": len(LINE),
        **dict.fromkeys(("done", "best_line"), line),
        **dict.fromkeys(("undone", "hint_line"), ""),
        **dict.fromkeys(("started_at", "ended_at", "revision"), 1),
        **dict.fromkeys(("in_play", "own", "helped", "took_back", "clean", "best_assisted"), False),
    }
    async with opened(location) as database, database.write(0) as db:
        await store_players(db, players)
        games = ({"id": n, "player_id": 10 + n % players, "deal": str(n)} for n in range(count))
        await insert(db, "games", (game | won for game in games))
