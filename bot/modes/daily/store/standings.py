"""The rankings of one server, for a day or a longer period."""

from dataclasses import dataclass
from datetime import date

from bot.model.games import Result
from bot.modes.daily.outcomes import Outcomes
from bot.modes.daily.ranking_values import Entry, Score, Standing
from bot.modes.daily.store.members import STREAK, streak_days
from bot.store.database import Connection, Row
from bot.store.rows import from_row

STRUCK = " struck"
"""Follows a day's key, in the name of the ranking that holds its struck entries."""
OUT = " out"
"""Follows the name of any ranking, for the standings of those who are excluded from it."""
_OF_RANKING = "server_id = :server_id AND period = :period"
_ORDER = "achieved DESC, unassisted DESC, moves, player_id"
# Each of these is one range of the index, which is counted without a look at any row.
_AHEAD = (
    "achieved > :achieved",
    "achieved = :achieved AND unassisted > :unassisted",
    "achieved = :achieved AND unassisted = :unassisted AND moves < :moves",
)
_TIED = "achieved = :achieved AND unassisted = :unassisted AND moves = :moves"
_OF_PLAYER = f"{_OF_RANKING} AND player_id = :player_id"
_WITH_MEMBER = "JOIN members USING (server_id, player_id) JOIN players ON id = player_id"
_SHOWN = f"""player_id, achieved, unassisted, moves, days, helped_home, helped_moves,
    alone_home, alone_moves, outcomes, members.name, private, {STREAK}"""


@dataclass(frozen=True, slots=True)
class Ranking:
    """The standings of one server in one period."""

    db: Connection
    server_id: int
    period: str

    async def add(self, player_id: int, change: Score, days: int = 1) -> None:
        """Add to a player's score over a longer period. With no day left in it, it goes."""
        (row,) = await self.db.all(
            """INSERT INTO standings
                (server_id, player_id, period, achieved, unassisted, moves, days)
            VALUES (:server_id, :player_id, :period, :achieved, :unassisted, :moves, :days)
            ON CONFLICT (server_id, player_id, period) DO UPDATE SET
                achieved = standings.achieved + :achieved,
                unassisted = standings.unassisted + :unassisted,
                moves = standings.moves + :moves,
                days = standings.days + :days
            RETURNING days""",
            player_id=player_id,
            days=days,
            **self._key,
            **change._asdict(),
        )
        if not row["days"]:
            await self.remove(player_id)

    async def put(self, player_id: int, entry: Entry) -> None:
        """Set a player's entry for one day."""
        await self.db.run(
            """INSERT INTO standings VALUES (:server_id, :player_id, :period,
                :achieved, :unassisted, :moves, 1, :helped_home, :helped_moves,
                :alone_home, :alone_moves, :outcomes)
            ON CONFLICT (server_id, player_id, period) DO UPDATE SET
                achieved = :achieved, unassisted = :unassisted, moves = :moves,
                helped_home = :helped_home, helped_moves = :helped_moves,
                alone_home = :alone_home, alone_moves = :alone_moves, outcomes = :outcomes""",
            player_id=player_id,
            outcomes=str(entry.outcomes),
            alone_home=entry.alone and entry.alone.cards_home,
            alone_moves=entry.alone and entry.alone.moves,
            helped_home=entry.helped and entry.helped.cards_home,
            helped_moves=entry.helped and entry.helped.moves,
            **self._key,
            **entry.score._asdict(),
        )

    async def remove(self, player_id: int) -> None:
        sql = f"DELETE FROM standings WHERE {_OF_PLAYER}"
        await self.db.run(sql, player_id=player_id, **self._key)

    async def entry(self, player_id: int) -> Entry | None:
        sql = f"SELECT * FROM standings WHERE {_OF_PLAYER}"
        row = await self.db.one(sql, player_id=player_id, **self._key)
        return _entry(row) if row else None

    async def size(self) -> int:
        return await self._count("TRUE")

    async def page(self, offset: int, most: int, days: range) -> tuple[Standing, ...]:
        """Return some standings in order, each with the streak that was last kept in `days`."""
        rows = await self.db.all(
            f"""SELECT {_SHOWN} FROM (
                SELECT * FROM standings WHERE {_OF_RANKING}
                ORDER BY {_ORDER} LIMIT :most OFFSET :offset
            ) AS page {_WITH_MEMBER} ORDER BY {_ORDER}""",
            most=most,
            offset=offset,
            **streak_days(days),
            **self._key,
        )
        standings: list[Standing] = []
        for number, row in enumerate(rows, offset + 1):
            if not standings:  # a tie can begin on an earlier page
                tied = await self._count(f"{_TIED} AND player_id < :player_id", **_values(row))
                place = max(number - tied, 1)  # they may have tied since the page was read
            elif standings[-1].score != _score(row):
                place = number
            standings.append(_standing(row, place))
        return tuple(standings)

    async def of(self, player_id: int, days: range) -> Standing | None:
        row = await self.db.one(
            f"SELECT {_SHOWN} FROM standings {_WITH_MEMBER} WHERE {_OF_PLAYER}",
            player_id=player_id,
            **streak_days(days),
            **self._key,
        )
        if row is None:
            return None
        return _standing(row, 1 + await self._count(*_AHEAD, **_values(row)))

    async def offset_of(self, standing: Standing) -> int:
        """Return how many are listed before a standing."""
        values = {"player_id": standing.player_id, **standing.score._asdict()}
        tied = await self._count(f"{_TIED} AND player_id < :player_id", **values)
        return standing.place - 1 + tied

    async def tied_after(self, standing: Standing) -> int:
        """How many with the same score are listed after this one."""
        values = {"player_id": standing.player_id, **standing.score._asdict()}
        return await self._count(f"{_TIED} AND player_id > :player_id", **values)

    @property
    def _key(self) -> dict[str, object]:
        return {"server_id": self.server_id, "period": self.period}

    async def _count(self, *conditions: str, **values: object) -> int:
        counts = (
            f"(SELECT COUNT(*) FROM standings WHERE {_OF_RANKING} AND {c})" for c in conditions
        )
        (row,) = await self.db.all(f"SELECT {' + '.join(counts)} AS number", **self._key, **values)
        return int(row["number"])


async def entries_in(
    db: Connection, server_id: int, player_id: int, week: tuple[date, date], suffix: str
) -> list[tuple[Entry, int]]:
    """Return a player's ranked entries of a week, each with its day's par."""
    rows = await db.all(
        """SELECT standings.*, par FROM dailies JOIN standings
            ON standings.server_id = dailies.server_id AND player_id = :player_id
                AND period = date || :suffix
        WHERE dailies.server_id = :server_id AND date BETWEEN :monday AND :sunday""",
        server_id=server_id,
        player_id=player_id,
        monday=week[0].isoformat(),
        sunday=week[1].isoformat(),
        suffix=suffix,
    )
    return [(_entry(row), row["par"]) for row in rows]


async def set_out(db: Connection, server_id: int, player_id: int, out: bool) -> None:
    """Move all of a member's standings out of their rankings, or back into them."""
    period = f"period || '{OUT}'" if out else f"REPLACE(period, '{OUT}', '')"
    sql = f"""UPDATE standings SET period = {period}
        WHERE server_id = :server_id AND player_id = :player_id"""
    await db.run(sql, server_id=server_id, player_id=player_id)


def _entry(row: Row) -> Entry:
    return Entry(_score(row), Outcomes(row["outcomes"]), _alone(row), _helped(row))


def _alone(row: Row) -> Result | None:
    if row["alone_home"] is None:
        return None
    return Result(row["alone_home"], row["alone_moves"], assisted=False)


def _helped(row: Row) -> Result | None:
    if row["helped_home"] is None:
        return None
    return Result(row["helped_home"], row["helped_moves"], assisted=True)


def _values(row: Row) -> dict[str, object]:
    return {"player_id": row["player_id"], **_score(row)._asdict()}


def _score(row: Row) -> Score:
    return Score(row["achieved"], row["unassisted"], row["moves"])


def _standing(row: Row, place: int) -> Standing:
    return from_row(
        Standing, row, place=place, score=_score(row), alone=_alone(row), helped=_helped(row)
    )
