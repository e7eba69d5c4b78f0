"""Opening a day in a server, and what of that outlives /forget."""

import zlib
from datetime import UTC, date, datetime, timedelta

from bot.model.players import Caller
from bot.modes.daily.credit import credit_puzzles
from bot.modes.daily.store import members, puzzles, reminders, visits
from bot.modes.daily.store.reminders import Membership
from bot.modes.daily.values import Daily, PuzzleDay, Visit
from bot.service.repository import new_id
from bot.store import players, spent
from bot.store.database import Connection

_LONGEST_DAY = timedelta(days=2)
"""From a date's start in UTC until it has closed in every time zone."""


async def visit(db: Connection, caller: Caller, daily: Daily, now: int) -> Visit:
    """Return the caller's visit to a day. A new one counts the puzzles that they did elsewhere.

    The transaction must have locked the player.
    """
    await players.lock_games(db, caller.id)  # a move locks its game first, and then the scores
    await visits.lock(db, caller.id)
    await players.ensure(db, caller)
    await members.save(db, caller)
    await reminders.mark_active(db, member := Membership(caller.id, daily.server_id), now)
    if (await players.preferences(db, caller.id)).remind:
        await reminders.schedule(db, member, now)
    if known := await visits.of_member(db, daily.server_id, daily.day.number, caller.id):
        return known
    in_time = now < daily.day.closes_at
    seen = [
        await spent.is_spent(db, each, caller.id) for each in (daily.deal, _key(daily.puzzle_day))
    ]
    new = Visit(new_id(), caller.id, daily, in_time, ranked=in_time and not any(seen))
    await visits.insert(db, new, now)
    if outcomes := await puzzles.outcomes(db, caller.id, daily.puzzle_day):
        await credit_puzzles(db, new, outcomes, now)
    return await visits.by_id(db, new.id) or new


async def spend_open_days(db: Connection, player_id: int, now: int) -> None:
    """Keep a player who is being forgotten from ranking again on what they have seen."""
    since = datetime.fromtimestamp(now, UTC).date() - _LONGEST_DAY
    for each in await visits.still_open(db, player_id, since, now):
        await spent.spend(db, each.daily.deal, player_id, each.daily.day.closes_at)
    for of in await puzzles.days_seen(db, player_id, since):
        if now < (closed := _closed_everywhere(of.date)):
            await spent.spend(db, _key(of), player_id, closed)


def _closed_everywhere(on: date) -> int:
    return int((datetime(on.year, on.month, on.day, tzinfo=UTC) + _LONGEST_DAY).timestamp())


def _key(of: PuzzleDay) -> int:
    """Return what stands for a day's puzzles where a deal has its number. No deal's is negative."""
    return -zlib.crc32(f"{of.variant.key} {of.date}".encode())
