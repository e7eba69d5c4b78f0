"""The games that count: a player's history, and what their statistics add up."""

from dataclasses import asdict
from datetime import date

from bot.engine.cards import DECK
from bot.engine.variants import VARIANTS, Variant
from bot.model.findings import Verdict
from bot.model.games import GameRecord, Origin, Result
from bot.model.history import Listing, PastGame
from bot.store.database import Connection

_COUNTED = "player_id = :player_id AND counts_from <= :now"
_PAR = "COALESCE(CASE WHEN keeps_par THEN first_par END, studies.par)"
_ANALYSIS = f"""(verdict, par) = (SELECT verdict, {_PAR} FROM studies
    WHERE studies.variant = results.variant AND studies.deal = results.deal)"""


async def save(
    db: Connection, player_id: int, record: GameRecord, result: Result, listing: Listing
) -> None:
    await delete(db, player_id, record.id)
    await db.run(
        """INSERT INTO results (game_id, player_id, counts_from, secret_until, apart, date,
            mode, keeps_par, variant, deal, origin, cards_home, moves, assisted, clean)
        VALUES (:id, :player_id, :counts_from, :secret_until, :apart, :date,
            :mode, :keeps_par, :variant, :deal, :origin, :cards_home, :moves, :assisted, :clean)""",
        id=record.id,
        player_id=player_id,
        counts_from=listing.counts_from,
        secret_until=listing.secret_until,
        apart=listing.apart,
        mode=record.mode,
        keeps_par=listing.keeps_par,
        date=listing.day and listing.day.isoformat(),
        variant=record.variant.key,
        deal=str(record.deal),
        origin=record.origin.value,
        clean=record.clean,
        **asdict(result),
    )
    await db.run(f"UPDATE results SET {_ANALYSIS} WHERE game_id = :id", id=record.id)
    await _drop_subtotal(db, player_id, "game_id = :id", id=record.id)


async def delete(db: Connection, player_id: int, game_id: int) -> None:
    await _drop_subtotal(db, player_id, "game_id = :id", id=game_id)
    await db.run("DELETE FROM results WHERE game_id = :id", id=game_id)


async def unanalysed(db: Connection, player_id: int, most: int) -> list[int]:
    """Return the ids of the player's latest games that were listed before their deal's verdict."""
    sql = """SELECT game_id FROM results WHERE player_id = :player_id AND verdict IS NULL
        ORDER BY counts_from DESC LIMIT :most"""
    return [row["game_id"] for row in await db.all(sql, player_id=player_id, most=most)]


async def copy_analyses(db: Connection, player_id: int) -> None:
    """Give those games the verdict and the par that have been stored since."""
    analysed = "verdict IS NULL AND (variant, deal) IN (SELECT variant, deal FROM studies)"
    await _drop_subtotal(db, player_id, analysed)
    sql = f"UPDATE results SET {_ANALYSIS} WHERE player_id = :player_id AND verdict IS NULL"
    await db.run(sql, player_id=player_id)


async def copy_par(db: Connection, variant: Variant, deal: int) -> None:
    """Give everyone's games on a deal the par that it has now."""
    on_deal = "game_id IN (SELECT id FROM games WHERE variant = :variant AND deal = :deal)"
    key = {"variant": variant.key, "deal": str(deal)}
    sql = f"""SELECT player_id FROM subtotals
        WHERE player_id IN (SELECT player_id FROM results WHERE {on_deal}) ORDER BY player_id"""
    for row in await db.all(sql, **key):
        await db.lock(row["player_id"])
        await _drop_subtotal(db, row["player_id"], on_deal, **key)
    await db.run(f"UPDATE results SET {_ANALYSIS} WHERE {on_deal}", **key)


async def won_before(
    db: Connection, player_id: int, game_id: int, most_over_par: int | None = None
) -> bool:
    """Whether another game of the player's is a win or, given a limit, may be so near to par."""
    sql = f"""SELECT 1 FROM results
        WHERE player_id = :player_id AND cards_home = {len(DECK)} AND game_id <> :game_id"""
    values = {"player_id": player_id, "game_id": game_id}
    if most_over_par is not None:
        # A game that ended before its deal had been studied has no par of its own yet.
        sql += """ AND NOT apart AND COALESCE(moves - par, moves - (SELECT studies.par FROM studies
            WHERE studies.variant = results.variant AND studies.deal = results.deal), :most)
            <= :most"""
        values["most"] = most_over_par
    return await db.one(f"{sql} LIMIT 1", **values) is not None


async def count_listed(db: Connection, player_id: int, now: int) -> int:
    sql = f"SELECT COUNT(*) AS games FROM results WHERE {_COUNTED}"
    return int((await db.all(sql, player_id=player_id, now=now))[0]["games"])


async def latest(
    db: Connection, player_id: int, now: int, most: int, skip: int = 0
) -> list[PastGame]:
    rows = await db.all(
        f"""SELECT game_id, counts_from, secret_until, mode, variant, deal, origin, cards_home,
            moves, assisted, clean, studies.verdict, {_PAR} AS par, date
        FROM results LEFT JOIN studies USING (variant, deal)
        WHERE game_id IN (SELECT game_id FROM results WHERE {_COUNTED}
            ORDER BY counts_from DESC, game_id DESC LIMIT :most OFFSET :skip)
        ORDER BY counts_from DESC, game_id DESC""",
        player_id=player_id,
        now=now,
        most=most,
        skip=skip,
    )
    return [
        PastGame(
            id=row["game_id"],
            variant=VARIANTS[row["variant"]],
            deal=None if now < row["secret_until"] else int(row["deal"]),
            origin=Origin(row["origin"]),
            mode=row["mode"],
            ended_at=row["counts_from"],
            day=date.fromisoformat(row["date"]) if row["date"] else None,
            result=Result(row["cards_home"], row["moves"], bool(row["assisted"])),
            clean=bool(row["clean"]),
            unwinnable=row["verdict"] == Verdict.UNWINNABLE,
            par=row["par"],
        )
        for row in rows
    ]


async def _drop_subtotal(db: Connection, player_id: int, changing: str, **values: object) -> None:
    """Delete the player's subtotal if it holds a game that is changing. See `totals`."""
    sql = f"""DELETE FROM subtotals WHERE player_id = :player_id AND EXISTS (
        SELECT 1 FROM results WHERE results.player_id = :player_id AND counts_from <= until
            AND {changing})"""
    await db.run(sql, player_id=player_id, **values)
