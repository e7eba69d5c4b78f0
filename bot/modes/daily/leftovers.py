"""What a player began before midnight, and can still finish for their streak."""

from datetime import timedelta

from bot.model.players import Caller
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.store import puzzles, reminders, visits
from bot.modes.daily.values import Daily, Leftover, Part, PuzzleDay
from bot.service.repository import GameRepository
from bot.store.database import Connection


async def leftover_before(
    db: Connection, games: GameRepository, caller: Caller, daily: Daily, now: int
) -> Leftover | None:
    """Return what is left of a server's day before this one. Its puzzles, being quicker, lead."""
    member = reminders.Membership(caller.id, daily.server_id)
    before = await visits.of_member(db, daily.server_id, daily.day.number - 1, caller.id)
    if not (before and before.counts(now)):
        return None
    day, of = before.daily.day, before.daily.puzzle_day
    left = await _puzzles_left(db, caller.id, of, now)
    if left and not await reminders.has_kept(db, member, day.number):
        return left
    if before.game_id:
        mode = await games.load_seated(db, before.game_id, caller)
        if isinstance(mode, DailyMode) and mode.is_late:
            return Leftover(Part.DEAL, day.date)
    return None


async def own_leftover(db: Connection, player_id: int, of: PuzzleDay, now: int) -> Leftover | None:
    """Return the same outside a server, where there are only the puzzles."""
    return await _puzzles_left(db, player_id, of._replace(date=of.date - timedelta(1)), now)


async def _puzzles_left(db: Connection, player_id: int, of: PuzzleDay, now: int) -> Leftover | None:
    begun = await puzzles.game_ids(db, player_id, of)
    first = await puzzles.attempt(db, begun[0]) if begun else None
    if first and now < first.due_at and not first.outcomes.finished:
        return Leftover(Part.PUZZLES, of.date)
    return None
