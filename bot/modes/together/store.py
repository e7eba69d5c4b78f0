"""Shared tables: which one a channel has, who sits at it, and the channel's best."""

from dataclasses import fields

from bot.engine.cards import CARD_BY_CODE, DECK
from bot.engine.game import pack_moves, unpack_moves
from bot.engine.plays import Play
from bot.engine.position import Move
from bot.model.findings import Harm, HarmKind
from bot.model.games import GameRecord, GameVersion
from bot.model.outbox import Kind, Topic, shard_key
from bot.modes.together.values import Cause, Member, SharedTable, Slip, TableScore, TogetherKind
from bot.store import messages, outbox
from bot.store.database import Connection, Row

_NAMES = [field.name for field in fields(SharedTable) if field.name != "last_slip"]
_NO_SLIP = dict.fromkeys(("slip_turns", "slip_move", "slip_onto", "slip_harm", "slip_other"))
# A table that was won before its deal had a par is ranked against the first that was found.
_OVER_PAR = f"""COALESCE(over_par, (SELECT best_moves - COALESCE(first_par, par) FROM games
    JOIN studies USING (variant, deal) WHERE id = game_id AND best_home = {len(DECK)}))"""


async def under_way_in(db: Connection, channel_id: int) -> int | None:
    """Return the id of the game that the channel is playing."""
    sql = "SELECT game_id FROM shared_tables WHERE channel_id = :channel_id AND under_way"
    row = await db.one(sql, channel_id=channel_id)
    return row["game_id"] if row else None


async def all_under_way(db: Connection) -> dict[int, GameVersion]:
    """Return the present version of each channel's game."""
    sql = """SELECT channel_id, id, revision FROM shared_tables JOIN games ON id = game_id
        WHERE under_way"""
    return {r["channel_id"]: GameVersion(r["id"], r["revision"]) for r in await db.all(sql)}


async def refresh_naming(db: Connection, player_id: int, since: int) -> None:
    """Have the tables redone at which a player sits, if they are under way or were played since."""
    ids = """SELECT game_id FROM seats JOIN shared_tables USING (game_id)
        WHERE seats.player_id = :player_id AND (under_way OR last_turn_at >= :since)"""
    await outbox.refresh_each(db, [Kind.TABLE], ids, player_id=player_id, since=since)


async def withdraw_theirs_alone(db: Connection, player_id: int, since: int) -> None:
    """Have the messages deleted of such tables at which nobody else sits."""
    alone = """game_id IN (SELECT game_id FROM seats AS own JOIN shared_tables USING (game_id)
        WHERE own.player_id = :player_id AND (under_way OR last_turn_at >= :since) AND NOT EXISTS
            (SELECT 1 FROM seats WHERE game_id = own.game_id AND player_id <> :player_id))"""
    await messages.withdraw_where(db, alone, player_id=player_id, since=since)


async def schedule_check(db: Connection, game_id: int, table: SharedTable, at: int) -> None:
    """Have the table's last turn checked and shown then, in case its own answer fails to."""
    live = await messages.load(db, Topic(Kind.TABLE, game_id))
    key = live.shard_key if live else shard_key(table.server_id)
    await outbox.schedule(db, Topic(TogetherKind.TURN, game_id), at, table.server_id or None, key)


async def delete_unshown(db: Connection, game_id: int) -> None:
    sql = """DELETE FROM games WHERE id = :id AND revision = 0
        AND NOT EXISTS (SELECT 1 FROM sent_messages WHERE game_id = :id)"""
    await db.run(sql, id=game_id)


async def channel_of(db: Connection, game_id: int) -> int | None:
    row = await db.one("SELECT channel_id FROM shared_tables WHERE game_id = :id", id=game_id)
    return row["channel_id"] if row else None


async def load(db: Connection, game_id: int) -> tuple[SharedTable, dict[int, Member]] | None:
    rows = await db.all(
        """SELECT shared_tables.*, number, active_at, text_table,
            CASE WHEN named OR NOT private THEN seats.name ELSE '' END AS name FROM shared_tables
        JOIN seats USING (game_id) JOIN players ON id = player_id WHERE game_id = :game_id""",
        game_id=game_id,
    )
    if not rows:
        return None
    members = {
        row["number"]: Member(row["name"], row["active_at"] or 0, bool(row["text_table"]))
        for row in rows
    }
    stored = {name: rows[0][name] for name in _NAMES}
    return SharedTable(**stored, last_slip=_slip_from(rows[0])), members


async def save(db: Connection, game_id: int, table: SharedTable, under_way: bool) -> None:
    names = [*_NAMES, *_NO_SLIP, "under_way"]
    await db.run(
        f"""INSERT INTO shared_tables (game_id, {", ".join(names)})
        VALUES (:game_id, :{", :".join(names)})
        ON CONFLICT (game_id) DO UPDATE SET {", ".join(f"{n} = :{n}" for n in names)}""",
        game_id=game_id,
        under_way=under_way,
        **{name: getattr(table, name) for name in _NAMES},
        **_NO_SLIP | _slip_columns(table.last_slip),
    )


def _slip_columns(slip: Slip | None) -> dict[str, int | str | None]:
    if slip is None:
        return {}
    if slip.cause is None:
        return {"slip_turns": slip.turns}
    play, harm = slip.cause
    return {
        "slip_turns": slip.turns,
        "slip_move": pack_moves([Move(play.cards[0], play.source, play.target)]),
        "slip_onto": play.onto.code if play.onto else None,
        "slip_harm": harm.kind.value,
        "slip_other": harm.other.code if harm.other else None,
    }


def _slip_from(row: Row) -> Slip | None:
    if row["slip_turns"] is None:
        return None
    if row["slip_move"] is None:
        return Slip(None, row["slip_turns"])
    ((card, source, target),) = unpack_moves(row["slip_move"])
    play = Play((card,), source, target, CARD_BY_CODE.get(row["slip_onto"]))
    harm = Harm(HarmKind(row["slip_harm"]), CARD_BY_CODE.get(row["slip_other"]))
    return Slip(Cause(play, harm), row["slip_turns"])


async def mark_active(db: Connection, game_id: int, player_id: int, now: int) -> None:
    sql = "UPDATE seats SET active_at = :now WHERE game_id = :game_id AND player_id = :player_id"
    await db.run(sql, game_id=game_id, player_id=player_id, now=now)


async def fix_score(db: Connection, record: GameRecord) -> None:
    """Rank a table that has just been won against its deal's par, which may fall afterwards."""
    await db.run(
        """UPDATE shared_tables SET over_par = :moves
            - (SELECT par FROM studies WHERE variant = :variant AND deal = :deal)
        WHERE game_id = :id""",
        id=record.id,
        moves=record.game.move_count,
        variant=record.variant.key,
        deal=str(record.deal),
    )


async def score(db: Connection, game_id: int) -> TableScore | None:
    """Return a table's score, if it is won and its deal has a par."""
    sql = f"SELECT slips, {_OVER_PAR} AS extra FROM shared_tables WHERE game_id = :id"
    row = await db.one(sql, id=game_id)
    return TableScore(row["slips"], row["extra"]) if row and row["extra"] is not None else None


async def best_before(db: Connection, channel_id: int, record: GameRecord) -> TableScore | None:
    """Return the best score of the tables that the channel won earlier, in the same variant."""
    row = await db.one(
        f"""SELECT slips, {_OVER_PAR} AS extra FROM shared_tables
        WHERE channel_id = :channel_id AND game_id + 0 < :id AND {_OVER_PAR} IS NOT NULL
            AND (SELECT variant FROM games WHERE id = game_id) = :variant
        ORDER BY 1, 2 LIMIT 1""",
        channel_id=channel_id,
        id=record.id,
        variant=record.variant.key,
    )
    return TableScore(row["slips"], row["extra"]) if row else None


async def delete_in(db: Connection, server_id: int) -> None:
    sql = "DELETE FROM games WHERE id IN (SELECT game_id FROM shared_tables WHERE server_id = :id)"
    await db.run(sql, id=server_id)
