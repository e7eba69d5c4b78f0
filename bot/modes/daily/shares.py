"""A player's result for a day, in the form in which it is shared."""

from itertools import accumulate

from bot.engine.game import unpack_moves
from bot.engine.position import HOME
from bot.model.games import GameRecord
from bot.model.stats import streak_of
from bot.modes.daily.course import Course, reached_alone
from bot.modes.daily.scoring import Scoresheet
from bot.modes.daily.store import members, puzzles
from bot.modes.daily.values import DealPlayed, PuzzleDay, Share, Visit
from bot.store import games
from bot.store.database import Connection


async def share_of(db: Connection, visit: Visit, now: int) -> Share | None:
    """Return the result of a day in a server, or None while it has none."""
    daily, player_id = visit.daily, visit.player_id
    found = await games.load(db, visit.game_id, player_id) if visit.game_id else None
    deal = _deal_played(found[0]) if found else None
    if not (deal or visit.outcomes):
        return None
    member = await members.load(db, daily.server_id, player_id, daily.day.streak_days(now))
    entry = await Scoresheet(db, daily).ranked.entry(player_id)
    ranked = entry and (entry.outcomes, entry.helped or entry.alone)
    return Share(
        id=visit.id,
        player_name=member.name,
        of=daily.puzzle_day,
        outcomes=visit.outcomes,
        streak=0 if visit.excluded else member.streak.current,
        day=daily.day,
        deal=deal,
        off_the_board=ranked != (visit.outcomes, deal and deal.result),
        ranked_points=entry.points if entry else None,
    )


async def share_of_puzzles(
    db: Connection, player_id: int, name: str, of: PuzzleDay
) -> Share | None:
    """Return the result of a day outside any server, with a streak of the days kept anywhere."""
    if not (outcomes := await puzzles.outcomes(db, player_id, of)):
        return None
    first_game, *_ = await puzzles.game_ids(db, player_id, of)
    days = [each.toordinal() for each in await puzzles.dates_kept(db, player_id, of.date)]
    alive = days and days[-1] >= of.date.toordinal() - 1
    return Share(first_game, name, of, outcomes, streak_of(days).current if alive else 0)


def _deal_played(record: GameRecord) -> DealPlayed | None:
    if record.result is None:
        return None
    homeward = (
        move.target == HOME for move in unpack_moves(record.best_line)[: record.result.moves]
    )
    progress = tuple(accumulate(homeward, initial=record.game.start.cards_home))[1:]
    take_backs = Course.unpack(record.mode_state).take_backs
    return DealPlayed(record.result, reached_alone(record), progress, take_backs)
