"""Looking back on a daily that has closed: the winner's game, and one's own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from bot.engine.game import unpack_moves
from bot.model.players import Caller
from bot.model.reviews import Replay
from bot.model.views import Action
from bot.modes.daily import refusals
from bot.modes.daily.days import dealt_on, server_of
from bot.modes.daily.leaderboards import PAGE
from bot.modes.daily.posts import leaders
from bot.modes.daily.ranking_values import Standing
from bot.modes.daily.scoring import Scoresheet
from bot.modes.daily.store import visits
from bot.modes.daily.values import Daily
from bot.service.errors import GameDeleted
from bot.service.repository import GameRepository
from bot.service.spoilers import require_consent
from bot.store import players
from bot.store.database import Connection, Database


@dataclass(frozen=True)
class PastDailies:
    """Opens up a closed day of the caller's server, given by its number."""

    games: GameRepository
    database: Database
    now: Callable[[], int]

    async def winners_game(self, caller: Caller, day: int, *, agreed: bool = False) -> Replay:
        """Return the game that took first place. To see it is help for any other player.

        Refuses while the caller can still finish a daily on that deal, and raises `NeedsConsent`
        if they have any other game under way on it.
        """
        async with self.database.read() as db:
            daily = await self._over_for(db, caller, day)
            winner = await _winner(db, daily, caller, self.now())
            game_id = await _game_of(db, daily.server_id, day, winner.player_id)
            if game_id is None:
                raise GameDeleted
            mode = await self.games.load(db, game_id, caller)
            preferences = await players.preferences(db, caller.id)
        if helps := winner.player_id != caller.id:
            async with self.database.read() as db:
                await require_consent(db, self.games, caller, mode.record, agreed)
        view = replace(
            mode.view(), seat=replace(mode.seat, name=winner.name, preferences=preferences)
        )
        return Replay(view, False, unpack_moves(mode.record.best_line), helps)

    async def own_game_id(self, caller: Caller, day: int) -> int:
        async with self.database.read() as db:
            game_id = await _game_of(db, server_of(caller), day, caller.id)
            if game_id is None or not (await self.games.load(db, game_id, caller)).record.result:
                raise refusals.NotPlayed
        return game_id

    async def date_of(self, caller: Caller, day: int) -> date:
        async with self.database.read() as db:
            return (await dealt_on(db, server_of(caller), day)).day.date

    async def _over_for(self, db: Connection, caller: Caller, day: int) -> Daily:
        """Return the daily, unless it is open or the caller can still finish it late."""
        daily = await dealt_on(db, server_of(caller), day)
        if self.now() < daily.day.closes_at:
            raise refusals.StillOpen
        if game_id := await _game_of(db, daily.server_id, day, caller.id):
            own = await self.games.load(db, game_id, caller)
            if own.objection(Action.LOOK_BACK):
                raise refusals.OwnDailyUnfinished(own.record)
        return daily


async def _game_of(db: Connection, server_id: int, day: int, player_id: int) -> int | None:
    visit = await visits.of_member(db, server_id, day, player_id)
    return visit.game_id if visit else None


async def _winner(db: Connection, daily: Daily, caller: Caller, now: int) -> Standing:
    """Return the first of those in first place whose game the caller may see."""
    first = (
        await leaders(Scoresheet(db, daily).ranked, 1, PAGE, daily.day.streak_days(now))
    ).listed
    if not (with_a_game := [each for each in first if each.score.moves]):
        raise refusals.NoWinner
    for standing in with_a_game:
        if standing.player_id == caller.id or not standing.private:
            return standing
    raise refusals.PrivateWinner
