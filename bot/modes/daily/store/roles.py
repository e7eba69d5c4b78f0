"""The roles that the bot has given or is to give, and a private champion's answer."""

from collections.abc import Collection

from bot.model.outbox import Topic, shard_key
from bot.modes.daily.role_values import Grant, RoleFault
from bot.modes.daily.values import DailyKind
from bot.store import outbox
from bot.store.database import Connection
from bot.store.rows import from_row

_OF_ROLE = "server_id = :server_id AND role_id = :role_id"
_THE_GRANT = f"{_OF_ROLE} AND player_id = :player_id"
_THE_MEMBER = "server_id = :server_id AND player_id = :player_id"
_BATCH = 50


async def schedule(db: Connection, server_id: int) -> None:
    """Have a server's roles looked at afresh."""
    await outbox.schedule(db, Topic(DailyKind.ROLES, server_id), 0, server_id, shard_key(server_id))


async def load(db: Connection, server_id: int, role_id: int, player_id: int) -> Grant | None:
    sql = f"SELECT * FROM role_grants WHERE {_THE_GRANT}"
    row = await db.one(sql, server_id=server_id, role_id=role_id, player_id=player_id)
    return from_row(Grant, row) if row else None


async def want(db: Connection, server_id: int, role_id: int, player_id: int, wanted: bool) -> None:
    await db.run(
        """INSERT INTO role_grants VALUES (:server_id, :player_id, :role_id, :wanted, FALSE, FALSE)
        ON CONFLICT (server_id, role_id, player_id)
        DO UPDATE SET wanted = :wanted, settled = FALSE""",
        server_id=server_id,
        role_id=role_id,
        player_id=player_id,
        wanted=wanted,
    )


async def want_only(db: Connection, server_id: int, role_id: int, players: Collection[int]) -> None:
    """Have a role go to these players, and leave all others whom the bot gave it to."""
    sql = f"SELECT player_id FROM role_grants WHERE {_OF_ROLE} AND wanted"
    holders = {row["player_id"] for row in await db.all(sql, server_id=server_id, role_id=role_id)}
    for player_id in holders.symmetric_difference(players):
        await want(db, server_id, role_id, player_id, player_id in players)


async def give_up(db: Connection, player_id: int) -> list[int]:
    """Have a player lose every role that the bot gave them. Returns the servers concerned."""
    sql = """UPDATE role_grants SET wanted = FALSE, settled = FALSE WHERE player_id = :id
        RETURNING server_id"""
    return [row["server_id"] for row in await db.all(sql, id=player_id)]


async def drop_role(db: Connection, server_id: int, role_id: int) -> None:
    await db.run(f"DELETE FROM role_grants WHERE {_OF_ROLE}", server_id=server_id, role_id=role_id)


async def unsettled(db: Connection, server_id: int) -> list[Grant]:
    """Return some changes that Discord has yet to be told of, first those that take a role."""
    sql = f"""SELECT * FROM role_grants WHERE server_id = :id AND NOT settled
        ORDER BY wanted LIMIT {_BATCH}"""
    return [from_row(Grant, row) for row in await db.all(sql, id=server_id)]


async def mark_ours(db: Connection, grant: Grant, ours: bool) -> None:
    await db.run(
        f"UPDATE role_grants SET ours = :ours WHERE {_THE_GRANT}", ours=ours, **_key(grant)
    )


async def settle(db: Connection, grant: Grant) -> None:
    """Note that a change is done, unless the opposite has been asked for since."""
    change = "UPDATE role_grants SET settled = TRUE" if grant.wanted else "DELETE FROM role_grants"
    await db.run(
        f"{change} WHERE {_THE_GRANT} AND wanted = :wanted", wanted=grant.wanted, **_key(grant)
    )


async def save_fault(db: Connection, server_id: int, fault: RoleFault | None) -> None:
    sql = """UPDATE servers SET role_fault = :fault, role_fault_told = FALSE
        WHERE id = :id AND COALESCE(role_fault, '') <> COALESCE(:fault, '')"""
    await db.run(sql, id=server_id, fault=fault and fault.value)


async def mark_mended(db: Connection, server_id: int) -> None:
    """Forget a fault, unless it is that a role was deleted, which an admin has yet to hear."""
    sql = "UPDATE servers SET role_fault = NULL WHERE id = :id AND role_fault <> :deleted"
    await db.run(sql, id=server_id, deleted=RoleFault.DELETED.value)


async def untold_fault(db: Connection, server_id: int) -> RoleFault | None:
    sql = "SELECT role_fault FROM servers WHERE id = :id AND NOT role_fault_told"
    row = await db.one(sql, id=server_id)
    return RoleFault(row["role_fault"]) if row and row["role_fault"] else None


async def mark_fault_told(db: Connection, server_id: int) -> None:
    await db.run("UPDATE servers SET role_fault_told = TRUE WHERE id = :id", id=server_id)


async def crown_answer(db: Connection, server_id: int, player_id: int, week: str) -> bool | None:
    """Return whether a private champion has said yes to a week's role. None if never asked."""
    sql = f"SELECT crown_accepted FROM members WHERE {_THE_MEMBER} AND crown_week = :week"
    row = await db.one(sql, server_id=server_id, player_id=player_id, week=week)
    return bool(row["crown_accepted"]) if row else None


async def save_crown_answer(
    db: Connection, server_id: int, player_id: int, week: str, accepted: bool
) -> None:
    sql = f"UPDATE members SET crown_week = :week, crown_accepted = :yes WHERE {_THE_MEMBER}"
    await db.run(sql, server_id=server_id, player_id=player_id, week=week, yes=accepted)


async def end_consents(db: Connection, player_id: int) -> list[int]:
    """Take back a player's yes to a champion's role. Returns their servers that have one."""
    await db.run("UPDATE members SET crown_accepted = FALSE WHERE player_id = :id", id=player_id)
    sql = """SELECT server_id FROM members JOIN servers ON id = server_id
        WHERE player_id = :id AND champion_role_id IS NOT NULL ORDER BY server_id"""
    return [row["server_id"] for row in await db.all(sql, id=player_id)]


def _key(grant: Grant) -> dict[str, int]:
    return {"server_id": grant.server_id, "role_id": grant.role_id, "player_id": grant.player_id}
