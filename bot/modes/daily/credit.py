"""What a move in either part of a day does to the score, the streak and the calendar."""

from bot.model.games import Result
from bot.model.outbox import Topic
from bot.model.stats import streak_of
from bot.modes.daily.outcomes import Outcomes
from bot.modes.daily.scoring import Scoresheet
from bot.modes.daily.store import dailies, members, posts, visits
from bot.modes.daily.store.standings import OUT
from bot.modes.daily.values import DailyKind, Visit
from bot.store import exclusions, outbox
from bot.store.database import Connection


async def credit_puzzles(db: Connection, visit: Visit, outcomes: Outcomes, now: int) -> None:
    """Count a day's puzzles in one server. The transaction must have called `visits.lock`."""
    if not visit.counts(now):
        await visits.mark_caught_up(db, visit.id)
        return
    await visits.mark_played(db, visit.id, outcomes)
    if sheet := await _open_sheet(db, visit, now):
        await sheet.enter_puzzles(visit.player_id, outcomes)
    await _settle(db, visit, kept=outcomes.finished)


async def credit_deal(
    db: Connection, visit: Visit, result: Result, alone: Result, now: int
) -> None:
    """Count a new best result on a day's deal."""
    await visits.lock(db, visit.player_id)
    await visits.mark_played(db, visit.id)
    if sheet := await _open_sheet(db, visit, now):
        await sheet.enter_deal(visit.player_id, alone, result if result.assisted else None)
    await _settle(db, visit, kept=result.won)


async def _open_sheet(db: Connection, visit: Visit, now: int) -> Scoresheet | None:
    """Return where a visit's results are entered, if they still rank."""
    if not visit.ranked or now >= visit.daily.day.closes_at:
        return None
    excluded = await exclusions.has(db, visit.daily.server_id, visit.player_id)
    return Scoresheet(db, visit.daily, OUT if excluded else "")


async def _settle(db: Connection, visit: Visit, kept: bool) -> None:
    if kept:
        await _keep_streak(db, visit)
    await outbox.refresh(db, Topic(DailyKind.SHARE, visit.id))


async def _keep_streak(db: Connection, visit: Visit) -> None:
    server_id, today, player_id = visit.daily.server_id, visit.daily.day.number, visit.player_id
    kept = await visits.days_kept(db, server_id, player_id)
    if today in kept:
        return
    kept = sorted([*kept, today])
    for count, day in enumerate(kept, 1):  # a late finish can join two runs
        if day >= today:
            await members.save_streak(
                db, server_id, player_id, day, streak_of(kept[:count]).current
            )
    if following := await visits.of_member(db, server_id, today + 1, player_id):
        await outbox.refresh(db, Topic(DailyKind.SHARE, following.id))  # it shows the streak
    await dailies.mark_kept(db, visit.daily)
    await posts.refresh_from(db, server_id, today)
