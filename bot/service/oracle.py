"""The solver's knowledge of deals and positions, as the game needs it."""

import asyncio
from contextlib import suppress
from functools import partial

from bot.engine.dead_ends import is_dead_end
from bot.engine.errors import Refusal
from bot.engine.position import Position
from bot.model.findings import Verdict
from bot.model.games import GameRecord, Study
from bot.service.shared_work import SharedWork
from bot.solver.pool import Solver
from bot.store import studies
from bot.store.database import Database

_GLANCE = 12  # positions: most tables are decided by then, for less than it costs to ask the solver


class Oracle:
    def __init__(self, database: Database, solver: Solver) -> None:
        self._database, self._solver = database, solver
        self._studies: SharedWork[Study | None] = SharedWork()

    async def is_stuck(self, position: Position) -> bool:
        """True only if "no useful move" is proven."""
        answer = is_dead_end(position, _GLANCE)
        return await self._solver.is_dead_end(position) if answer is None else answer

    def prepare(self, record: GameRecord) -> None:
        """Begin on a deal now, so that the end of its game does not wait for the solver."""
        self._studies.begin((record.variant, record.deal), partial(self._study, record))

    async def study(self, record: GameRecord, patience: float | None = None) -> Study | None:
        """None if the solver is too busy, cannot decide, or takes longer than `patience`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                key = (record.variant, record.deal)
                return await self._studies.result(key, partial(self._study, record))
        return None

    async def close(self) -> None:
        await self._studies.close()

    async def _study(self, record: GameRecord) -> Study | None:
        # A busy solver or a failing database only postpones it: the next to ask tries again.
        with suppress(Refusal):
            async with self._database.read() as db:
                if known := await studies.load(db, record.variant, record.deal):
                    return known
            solution = await self._solver.short_win(record.game.start)
            if solution.verdict is Verdict.UNKNOWN:
                return None
            if solution.verdict is Verdict.WINNABLE:
                study = Study.of_win(solution.moves, solution.shortest)
            else:
                study = Study.of_loss(await self._solver.best(record.game.start))
            async with self._database.write_once() as db:
                await studies.insert(db, record.variant, record.deal, study)
            async with self._database.read() as db:  # another process may have been first
                return await studies.load(db, record.variant, record.deal)
        return None
