"""Starting a channel's table, and seating its members at it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.engine.deals import deal
from bot.engine.variants import Variant
from bot.model.findings import Difficulty, Verdict
from bot.model.games import GameVersion, Origin
from bot.model.players import Caller
from bot.model.views import TableView
from bot.modes.together import store as together
from bot.modes.together.mode import TogetherMode
from bot.modes.together.refusals import UnprovenDeal, UnwinnableDeal
from bot.modes.together.values import Member, SharedTable, TogetherKind
from bot.service.analyzer import DealAnalyzer
from bot.service.errors import GameDeleted
from bot.service.levels import DealPicker
from bot.service.repository import GameRepository
from bot.solver.pool import Solver
from bot.store import outbox, seats
from bot.store.database import Connection, Database


@dataclass(frozen=True)
class SharedTables:
    """Starts a channel's table, and seats its members at it."""

    games: GameRepository
    database: Database
    now: Callable[[], int]
    analyzer: DealAnalyzer
    picker: DealPicker
    solver: Solver

    async def sit(
        self, caller: Caller, variant: Variant, difficulty: Difficulty, number: int | None = None
    ) -> TableView:
        """Seat the caller at their channel's table, dealing this one if none is under way."""
        channel_id = caller.channel_id or 0
        async with self.database.read() as db:
            game_id = await together.under_way_in(db, channel_id)
        if game_id is None:
            origin = Origin(difficulty) if number is None else Origin.NUMBER
            if number is None:
                number = await self.picker.number(variant, difficulty, caller.id)
            else:
                await self._require_winnable(variant, number)
            async with self.database.write(caller.id) as db:
                await db.lock(channel_id)
                game_id = await together.under_way_in(db, channel_id)
                game_id = game_id or await self._begin(db, caller, variant, number, origin)
        return await self.games.sit(caller, game_id)

    async def in_play(self, caller: Caller) -> seats.InPlay | None:
        """Return what sitting down would set aside, for `withdraw` to bring back."""
        async with self.database.read() as db:
            return await seats.in_play(db, caller.id, caller.channel_id)

    async def withdraw(self, caller: Caller, game_id: int, before: seats.InPlay | None) -> None:
        """Delete a table that the channel could not be shown, unless it has been played on."""
        async with self.database.write(caller.id) as db:
            await db.lock(game_id)
            await together.delete_unshown(db, game_id)
            if before is None or await seats.in_play(db, caller.id):
                return
            with suppress(GameDeleted):
                slot = (await self.games.load(db, before.game_id, caller)).seat.slot
                await seats.put_in_play(db, before.game_id, caller.id, slot)
                if before.last_seen:
                    await seats.mark_seen(db, before.last_seen, caller)

    async def under_way(self) -> tuple[dict[int, GameVersion], set[int]]:
        """Return each channel's table, and the ids of those whose last turn may not be on show."""
        async with self.database.read() as db:
            return await together.all_under_way(db), await outbox.pending(db, TogetherKind.TURN)

    async def _require_winnable(self, variant: Variant, number: int) -> None:
        await self.solver.ready()  # or a first start would leave most deals undecided
        verdict = (await self.solver.solve(deal(variant, number))).verdict
        if verdict is Verdict.UNWINNABLE:
            raise UnwinnableDeal(deal=number)
        if verdict is Verdict.UNKNOWN:
            raise UnprovenDeal(deal=number)

    async def _begin(
        self, db: Connection, caller: Caller, variant: Variant, number: int, origin: Origin
    ) -> int:
        start, now = deal(variant, number), self.now()
        record, seat = await self.games.prepare(db, caller, TogetherMode, start, number, origin)
        members = {0: Member.at(seat)}
        table = SharedTable(caller.server_id or 0, caller.channel_id or 0, now)
        await self.games.add(db, caller, TogetherMode(record, seat, now, table, members))
        self.analyzer.start(record, caller.id)
        return record.id
