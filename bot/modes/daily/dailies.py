"""Playing a day's deal."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from bot.model.games import Origin
from bot.model.players import Caller
from bot.model.views import TableView
from bot.modes.daily.catch_up import CatchUpMode
from bot.modes.daily.days import Days, server_of
from bot.modes.daily.leftovers import leftover_before
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.store import visits
from bot.modes.daily.values import DealAttempt, Visit
from bot.modes.daily.visiting import visit
from bot.service.mode import Mode
from bot.service.repository import GameRepository
from bot.store.database import Connection, Database


@dataclass(frozen=True)
class Dailies:
    """Seats players at a server's deals."""

    games: GameRepository
    database: Database
    now: Callable[[], int]
    days: Days

    async def play(self, caller: Caller, on: date | None = None) -> TableView:
        """Put the caller's game on a day's deal in play, starting it if they have none.

        A day that has closed is played to catch up, unless its own game can still be finished.
        """
        daily = await self.days.on(server_of(caller), on)
        async with self.database.write(caller.id) as db:
            opened = await visit(db, caller, daily, self.now())
            mode = await self._under_way(db, caller, opened) or await self._begin(
                db, caller, opened
            )
            mode = await self.games.put_in_play(db, caller, mode)
            if isinstance(mode, DailyMode):
                left = await leftover_before(db, self.games, caller, daily, self.now())
                mode = replace(mode, attempt=replace(mode.attempt, leftover=left))
        return await self.games.view(mode)

    async def _under_way(self, db: Connection, caller: Caller, opened: Visit) -> Mode | None:
        for game_id in filter(None, (opened.game_id, opened.catch_up_id)):
            if not (mode := await self.games.load_seated(db, game_id, caller)).closed():
                return mode
        return None

    async def _begin(self, db: Connection, caller: Caller, opened: Visit) -> Mode:
        daily, now, games = opened.daily, self.now(), self.games
        if now < daily.day.closes_at:
            begun = await games.prepare(
                db, caller, DailyMode, daily.layout, daily.deal, Origin.DAILY
            )
            attempt = DealAttempt(replace(opened, game_id=begun[0].id))
            return await games.add(db, caller, DailyMode(*begun, now, attempt))
        begun = await games.prepare(
            db, caller, CatchUpMode, daily.layout, daily.deal, Origin.NUMBER
        )
        late = CatchUpMode(*begun, now).updated(mode_state=daily.day.date.isoformat())
        late = await games.add(db, caller, late)
        await visits.save_catch_up(db, opened.id, late.record.id)
        return late
