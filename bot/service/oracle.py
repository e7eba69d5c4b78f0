"""The solver's knowledge of deals and positions, as the game needs it."""

import asyncio
from collections.abc import Callable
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

_GLANCE = 0  # positions beyond the table itself: past that, the solver is the cheaper
_LOOK = 300  # positions, while there is no compiled solver to ask
_REST_SECONDS = 600


class Oracle:
    def __init__(self, database: Database, solver: Solver, now: Callable[[], int]) -> None:
        self._database, self._solver, self._now = database, solver, now
        self._studies: SharedWork[Study | None] = SharedWork()
        self._undecided_until: dict[Position, int] = {}

    async def is_stuck(self, position: Position) -> bool:
        """True only if "no useful move" is proven."""
        answer = is_dead_end(position, _GLANCE if self._solver.warm else _LOOK)
        return await self._solver.is_dead_end(position) if answer is None else answer

    def prepare(self, record: GameRecord) -> None:
        """Begin on a deal now, so that the end of its game does not wait for the solver."""
        self._studies.begin(record.game.start, partial(self._study, record))

    async def study(self, record: GameRecord, patience: float | None = None) -> Study | None:
        """None if the solver is too busy, cannot decide, or takes longer than `patience`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                return await self._studies.result(record.game.start, partial(self._study, record))
        return None

    async def close(self) -> None:
        await self._studies.close()

    async def _study(self, record: GameRecord) -> Study | None:
        # A busy solver or a failing database only postpones it: the next to ask tries again.
        with suppress(Refusal):
            if known := await self._known(record):
                return known
            await self._solver.loaded()
            at_full_speed = self._solver.warm
            study = await self._search(record.game.start)
            if study is None or not at_full_speed:  # a par found in haste must not stand for good
                return study
            async with self._database.write_once() as db:
                await studies.insert(db, record.variant, record.deal, study)
            return await self._known(record)  # another process may have been first
        return None

    async def _known(self, record: GameRecord) -> Study | None:
        async with self._database.read() as db:
            return await studies.load(db, record.variant, record.deal)

    async def _search(self, layout: Position) -> Study | None:
        now = self._now()
        if now < self._undecided_until.get(layout, 0):
            return None
        solution = await self._solver.short_win(layout)
        if solution.verdict is Verdict.WINNABLE:
            return Study.of_win(solution.moves, solution.shortest)
        if solution.verdict is Verdict.UNWINNABLE:
            return Study.of_loss(await self._solver.best(layout))
        if self._solver.warm:  # or every look at this game would cost another whole search
            resting = {other: at for other, at in self._undecided_until.items() if at > now}
            self._undecided_until = resting | {layout: now + _REST_SECONDS}
        return None
