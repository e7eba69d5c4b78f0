"""The sums behind a player's statistics.

A long history has a stored subtotal of its older games, so that only the latest are read.
`results` drops the subtotal when one of those older games changes.
"""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.model.findings import Verdict
from bot.model.stats import Streak
from bot.store.database import Connection
from bot.store.rows import from_row

# A subtotal leaves out this many of the latest games, which are the ones that may still change.
LOOSE_GAMES = 100

_BETWEEN = "player_id = :player_id AND counts_from > :since AND counts_from <= :until"
_KIND = "mode, apart, variant, origin, verdict, assisted, clean"


class Group(NamedTuple):
    """A player's games that are alike in all that the statistics tell apart."""

    mode: str
    apart: bool
    variant: str
    origin: str
    verdict: str | None  # None until the deal has been analysed
    assisted: bool
    clean: bool
    games: int
    wins: int
    most_home: int
    least_over_par: int | None  # among the wins, as is the next
    fewest_moves: int | None


@dataclass(frozen=True)
class Totals:
    """A player's games up to a time. Those apart, or unwinnable, are in `groups` alone."""

    until: int = -1
    groups: tuple[Group, ...] = ()
    cards_home: tuple[int, ...] = (0,) * (len(DECK) + 1)
    streak: Streak = Streak()  # noqa: RUF009 - it is frozen


def least(figures: Iterable[int | None]) -> int | None:
    """Return the least of those figures that there are."""
    return min((figure for figure in figures if figure is not None), default=None)


async def load(db: Connection, player_id: int, now: int) -> Totals:
    return await _extended(db, player_id, await _subtotal(db, player_id, now), now)


async def subtotal_is_due(db: Connection, player_id: int, now: int) -> bool:
    since = (await _subtotal(db, player_id, now)).until
    return await _before_latest(db, player_id, since, now, 2 * LOOSE_GAMES) is not None


async def save_subtotal(db: Connection, player_id: int, now: int) -> None:
    """Extend the subtotal to all but the player's latest games."""
    earlier = await _subtotal(db, player_id, now)
    until = await _before_latest(db, player_id, earlier.until, now, LOOSE_GAMES)
    if until is not None:
        totals = await _extended(db, player_id, earlier, until)
        await db.run(
            """INSERT INTO subtotals VALUES (:player_id, :until, :sums)
            ON CONFLICT (player_id) DO UPDATE SET until = :until, sums = :sums""",
            player_id=player_id,
            until=until,
            sums=json.dumps([totals.groups, totals.cards_home, astuple(totals.streak)]),
        )


async def _before_latest(
    db: Connection, player_id: int, since: int, until: int, games: int
) -> int | None:
    """Return the time of the game before a span's latest `games`, if it has so many."""
    sql = f"""SELECT counts_from FROM results WHERE {_BETWEEN}
        ORDER BY counts_from DESC LIMIT 1 OFFSET :games"""
    row = await db.one(sql, player_id=player_id, since=since, until=until, games=games)
    return row["counts_from"] if row else None


async def _subtotal(db: Connection, player_id: int, now: int) -> Totals:
    sql = "SELECT until, sums FROM subtotals WHERE player_id = :player_id AND until <= :now"
    if not (row := await db.one(sql, player_id=player_id, now=now)):
        return Totals()
    groups, cards_home, streak = json.loads(row["sums"])
    return Totals(row["until"], tuple(map(Group._make, groups)), tuple(cards_home), Streak(*streak))


async def _extended(db: Connection, player_id: int, earlier: Totals, until: int) -> Totals:
    """Return the totals with the games that have counted since, up to `until`."""
    span = {"player_id": player_id, "since": earlier.until, "until": until}
    sql = f"""SELECT {_KIND}, COUNT(*) AS games, MAX(cards_home) AS most_home,
            COUNT(CASE cards_home WHEN {len(DECK)} THEN 1 END) AS wins,
            MIN(CASE cards_home WHEN {len(DECK)} THEN moves - par END) AS least_over_par,
            MIN(CASE cards_home WHEN {len(DECK)} THEN moves END) AS fewest_moves
        FROM results WHERE {_BETWEEN} GROUP BY {_KIND}"""
    groups = [from_row(Group, row) for row in await db.all(sql, **span)]
    sql = f"""SELECT cards_home FROM results WHERE {_BETWEEN} AND NOT apart
        AND COALESCE(verdict, '') <> '{Verdict.UNWINNABLE}' ORDER BY counts_from, game_id"""
    endings = [row["cards_home"] for row in await db.all(sql, **span)]
    current, best = astuple(earlier.streak)
    for cards_home in endings:
        current = current + 1 if cards_home == len(DECK) else 0
        best = max(best, current)
    added = Counter(endings)
    return Totals(
        until,
        _merged([*earlier.groups, *groups]),
        tuple(games + added[home] for home, games in enumerate(earlier.cards_home)),
        Streak(current, best),
    )


def _merged(groups: list[Group]) -> tuple[Group, ...]:
    """Return the same games in one group of each kind."""
    by_kind: dict[tuple[object, ...], Group] = {}
    for group in groups:
        kind = group[: Group._fields.index("games")]
        if other := by_kind.get(kind):
            group = group._replace(
                games=group.games + other.games,
                wins=group.wins + other.wins,
                most_home=max(group.most_home, other.most_home),
                least_over_par=least(each.least_over_par for each in (group, other)),
                fewest_moves=least(each.fewest_moves for each in (group, other)),
            )
        by_kind[kind] = group
    return tuple(by_kind.values())
