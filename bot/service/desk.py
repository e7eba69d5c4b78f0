"""The one way in which a game changes: load, change and save in a transaction, then look."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.engine.errors import Refusal
from bot.model.games import Ending, GameRecord
from bot.model.players import Caller
from bot.model.tables import News, OutOfDate, Seen, Summary, Table
from bot.service import scoring
from bot.service.errors import NoGame, NotYours
from bot.service.oracle import Oracle
from bot.service.rations import Rations
from bot.solver.pool import Solver
from bot.store import games, history
from bot.store.database import Connection, Database, StoreError

Change = Callable[[GameRecord], tuple[GameRecord, News]]


def new_game_id() -> int:
    """Unique across processes, in order of creation, and no clue to the deal."""
    return time.time_ns() // 1000 << 10 | secrets.randbits(10)


@dataclass
class Desk:
    """What every part of the service works with."""

    database: Database
    solver: Solver
    now: Callable[[], int]
    patience: float
    """How many seconds the end of a game may wait for its par."""
    oracle: Oracle = field(init=False)
    rations: Rations = field(init=False)

    def __post_init__(self) -> None:
        self.oracle = Oracle(self.database, self.solver, self.now)
        self.rations = Rations(self.now)

    async def find(self, db: Connection, caller: Caller, game_id: int | None) -> GameRecord:
        """The caller's game of that id or, with none, the one in play."""
        if game_id is None:
            if record := await games.in_play(db, caller.id):
                return record
            raise NoGame
        record = await games.by_id(db, game_id)
        if record is None:
            raise Refusal("That game has been deleted. Deal a new one with /new.")
        if record.player_id != caller.id:
            raise NotYours(record)
        return record

    async def load(self, caller: Caller, game_id: int | None) -> GameRecord:
        async with self.database.read() as db:
            return await self.find(db, caller, game_id)

    async def change(self, caller: Caller, seen: Seen | None, change: Change) -> Table:
        """Apply a change to the game in play, or to the table seen unless that is out of date."""
        news: News = OutOfDate()
        async with self.database.write(caller.id) as db:
            before = after = await self.find(db, caller, seen.game_id if seen else None)
            if seen is None or seen.revision == before.revision:
                after, news = change(before)
                after = await self.save(db, before, after)
                if not (after.in_play or after.closed or after.ending_for_good(self.now())):
                    after = await games.put_in_play(db, after)
        return await self.table(after, news, improved=after.result != before.result)

    async def save(self, db: Connection, before: GameRecord, after: GameRecord) -> GameRecord:
        if after == before:
            return before
        if (after.game, after.plan, after.closed) != (before.game, before.plan, before.closed):
            after = replace(after, revision=before.revision + 1)
        await games.update(db, after)
        if after.helped and not before.helped:
            await games.mark_helped(db, after)
        if after.daily and after.result != before.result:
            await scoring.record_result(db, after.daily, before, after, self.now())
        return after

    async def ending(self, record: GameRecord) -> Ending | None:
        ending = record.ending(self.now())
        # To call a plan's table stuck would be a word on the moves that are being planned.
        may_be_stuck = ending in (None, Ending.REPLACED) and record.plan is None
        if may_be_stuck and await self.oracle.is_stuck(record.game.position):
            return Ending.STUCK
        return ending

    async def table(
        self,
        record: GameRecord,
        news: News = None,
        *,
        improved: bool = False,
    ) -> Table:
        """Everything to show about a game. It may search, so it is never in a transaction."""
        ending = await self.ending(record)
        summary = share = None
        if ending:
            best = record.result.cards_home if record.result else record.game.position.cards_home
            summary = Summary(best, await self.oracle.study(record, self.patience), ())
        # The move is saved by now, so it is shown even if these trimmings cannot be read.
        with suppress(StoreError):
            if summary:
                summary = await self._with_other_games(record, summary)
            if record.daily and (ending or improved):
                async with self.database.read() as db:
                    share = await scoring.share_of(db, record)
        return Table(record, self.now(), news, ending, summary, share, improved)

    async def _with_other_games(self, record: GameRecord, summary: Summary) -> Summary:
        async with self.database.read() as db:
            past = await history.on_deal(db, record.player_id, record.variant, record.deal)
            rivals = await history.rivals(db, record)
        return Summary(past.best_home or summary.best_on_deal, summary.study, rivals)
