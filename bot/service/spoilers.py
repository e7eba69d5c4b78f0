"""Showing a player something that can give a deal away: asking first, and noting it afterwards."""

from bot.model.games import GameRecord
from bot.model.players import Caller
from bot.model.views import Action
from bot.service.errors import NeedsConsent
from bot.service.refusals import WouldSpoil
from bot.service.repository import GameRepository
from bot.store import deals, players
from bot.store.database import Connection


async def require_consent(
    db: Connection, games: GameRepository, caller: Caller, shown: GameRecord, agreed: bool
) -> None:
    """Refuse, or raise `NeedsConsent`, if help with this deal would touch a game under way."""
    for game_id in (await deals.history(db, caller.id, shown)).under_way:
        own = await games.load(db, game_id, caller)
        # A stuck game can be taken up again, but to ask for its own review is consent enough.
        if own.closed() or (own.record.id == shown.id and shown.status.over):
            continue
        own.require(Action.LOOK_BACK)
        if not (agreed or own.seat.helped):
            raise NeedsConsent(WouldSpoil(), shown)


async def mark_helped(db: Connection, caller: Caller, shown: GameRecord) -> None:
    """Store that the caller has had help with this game's deal."""
    await players.ensure(db, caller)  # a watcher may never have played
    await deals.mark_helped(db, caller.id, shown)
