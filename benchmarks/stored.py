"""Fills a database with the past of a large bot."""

from itertools import islice
from random import Random

from bot.engine.board import write_board
from bot.engine.game import pack_moves
from bot.engine.variants import VARIANTS
from tests.e2e.host import opened
from tests.e2e.winning import DEALT, LINE

_GAMES_EACH, _BATCH = 50, 10_000
WON_GAME = {
    "mode": "solo",
    "status": "won",
    "layout": write_board(DEALT.start),
    "board": write_board(DEALT.start.after(*LINE)),
    "best_home": 52,
    "best_moves": len(LINE),
    **dict.fromkeys(("done", "best_line"), f"{pack_moves(LINE)}+;"),
    **dict.fromkeys(("undone", "hint_line"), ""),
    **dict.fromkeys(("started_at", "ended_at", "revision"), 1),
    **dict.fromkeys(("took_back", "clean", "best_assisted"), False),
}


async def insert(db, table: str, rows) -> None:
    """Rows are dicts, taken from an iterator in batches."""
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        await db.insert_many(table, list(batch[0]), [tuple(row.values()) for row in batch])


async def store_players(db, count: int) -> None:
    chosen = dict.fromkeys(("autoplay", "four_colour", "text_table", "private"), True)
    await insert(db, "players", ({"id": 10 + number} | chosen for number in range(count)))


async def store_games(location: str, count: int, games_each: int = _GAMES_EACH) -> None:
    """Store finished games of full length, for players whose ids run from 10."""
    players, chance = count // games_each, Random(count)

    def dealt(number: int) -> dict[str, object]:
        variant, origin = (
            list(VARIANTS)[number % len(VARIANTS)],
            ("easy", "medium", "hard")[number % 3],
        )
        return {"variant": variant, "deal": str(number), "origin": origin}

    def seated(number: int) -> dict[str, object]:
        return {"game_id": number, "player_id": 10 + number % players}

    def result(number: int) -> dict[str, object]:
        listing = {"counts_from": number, "secret_until": 0, "apart": False}
        reached = {"cards_home": min(chance.randrange(90), 52), "moves": chance.randrange(90, 150)}
        flags = {flag: chance.random() < 0.3 for flag in ("assisted", "clean")}
        return listing | reached | flags | {"verdict": "winnable", "par": 90}

    numbers = range(1, count + 1)
    async with opened(location) as database, database.write(0) as db:
        await store_players(db, players)
        await insert(db, "games", ({"id": n} | dealt(n) | WON_GAME for n in numbers))
        seat = {"number": 0, "in_play": False, "name": "A regular"}
        await insert(db, "seats", (seated(n) | seat for n in numbers))
        await insert(db, "results", (seated(n) | dealt(n) | result(n) for n in numbers))
