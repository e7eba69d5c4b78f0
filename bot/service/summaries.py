"""What there is to say about a game that is over, beyond the game itself."""

from dataclasses import replace

from bot.model.views import Summary
from bot.service.mode import Mode
from bot.store import deals, levels, results
from bot.store.database import Connection


async def completed(db: Connection, mode: Mode, summary: Summary) -> Summary:
    """Return a summary with all that the player's other games, and their rivals', add to it."""
    record, player_id = mode.record, mode.seat.player_id
    best = (await deals.history(db, player_id, record)).best_home or summary.best_on_deal
    summary = replace(summary, best_on_deal=best, rivals=await deals.rivals(db, mode.seat, record))
    if mode.counts_apart or not (mode.listing() and record.result):
        return summary
    if record.won and not await results.won_before(db, player_id, record.id):
        summary = replace(summary, first_win=True)
    elif record.won and summary.analysis and summary.analysis.par:
        over_par = record.result.moves - summary.analysis.par
        equalled = await results.won_before(db, player_id, record.id, over_par)
        summary = replace(summary, personal_best=not equalled)
    level = await levels.load(db, player_id)
    if level and record.origin.difficulty is level.difficulty and record.id > level.since:
        recent = await levels.recent_results(db, player_id, level)
        summary = replace(summary, progress=level.progress(recent))
    return summary
