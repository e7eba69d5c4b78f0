"""Asking the solver about deals and positions, and keeping its answers about deals."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from bot.engine.dead_ends import is_dead_end
from bot.engine.errors import Refusal
from bot.engine.position import Move, Position
from bot.model.analysis import DealAnalysis
from bot.model.findings import Verdict
from bot.model.games import GameRecord
from bot.service.mode import Mode
from bot.service.rate_limiter import RateLimiter
from bot.service.single_flight import SingleFlight
from bot.solver.pool import Solver
from bot.store import analyses, results
from bot.store.database import NOBODY, Database

_POSITIONS_WHILE_COMPILING = 300
_UNDECIDED_SECONDS = 600


class DealAnalyzer:
    """Finds and stores each deal's verdict and par, and says whether a position is stuck."""

    def __init__(
        self,
        database: Database,
        solver: Solver,
        now: Callable[[], int],
        patience: float,
        modes: Iterable[type[Mode]],
    ) -> None:
        """`patience` is how many seconds `analysis_soon` waits."""
        self._database, self._solver, self._now, self._patience = database, solver, now, patience
        self._keep_par = {mode.name for mode in modes if mode.keeps_par}
        self._searches: SingleFlight[DealAnalysis | None] = SingleFlight()
        # A limit of its own, so that dealing many games takes nothing from a player's hints.
        self._limiter = RateLimiter(now)
        self._undecided_until: dict[Position, int] = {}

    async def is_stuck(self, position: Position) -> bool:
        """Whether a few milliseconds prove that no card can ever reach home from here."""
        answer = is_dead_end(position, 0 if self._solver.warm else _POSITIONS_WHILE_COMPILING)
        return await self._solver.is_dead_end(position) if answer is None else answer

    def start(self, record: GameRecord, player_id: int) -> None:
        """Begin to analyse a game's deal in the background, so that its end need not wait."""
        self._searches.start(self._key(record), partial(self._analyse, record, player_id))

    async def analysis(self, record: GameRecord, player_id: int) -> DealAnalysis | None:
        """Return the analysis of a game's deal, searching at this player's cost if there is none.

        Returns None if the solver is starting, busy or undecided, or the player is over the limit.
        """
        work = partial(self._analyse, record, player_id)
        return await self._searches.result(self._key(record), work)

    async def analysis_soon(self, record: GameRecord, player_id: int) -> DealAnalysis | None:
        """Return `analysis` if it comes in time. If not, return None and leave it running."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._patience):
                return await self.analysis(record, player_id)
        return None

    async def stored(self, record: GameRecord) -> DealAnalysis | None:
        """Return the analysis of a game's deal, if there is one, with the par of that game."""
        if record.deal is None:
            return None
        async with self._database.read() as db:
            return await analyses.load(
                db, record.variant, record.deal, first=record.mode in self._keep_par
            )

    async def offer_win(self, record: GameRecord, win: tuple[Move, ...]) -> None:
        """Make a win that the solver has found the par of a game's deal, if it is shorter."""
        if record.deal is None:
            return
        async with self._database.read() as db:
            known = await analyses.load(db, record.variant, record.deal)
        if known and known.par and len(win) < known.par:
            async with self._database.write(NOBODY) as db:
                await analyses.lower_par(db, record.variant, record.deal, win)
                await results.copy_par(db, record.variant, record.deal)

    async def close(self) -> None:
        await self._searches.close()

    async def _analyse(self, record: GameRecord, player_id: int) -> DealAnalysis | None:
        with suppress(Refusal):  # whoever asks next tries again
            if (known := await self.stored(record)) or record.deal is None:
                return known
            await self._solver.loaded()
            if self._solver.warm and (found := await self._search(record.game.start, player_id)):
                async with self._database.write(NOBODY) as db:
                    await analyses.insert(db, record.variant, record.deal, found)
                return await self.stored(record)  # another process may have been first
        return None

    async def _search(self, layout: Position, player_id: int) -> DealAnalysis | None:
        now = self._now()
        if now < self._undecided_until.get(layout, 0):
            return None
        self._limiter.charge(player_id, 1)
        solution = await self._solver.short_win(layout)
        if solution.verdict is Verdict.WINNABLE:
            return DealAnalysis.of_win(solution.moves, solution.shortest)
        if solution.verdict is Verdict.UNWINNABLE:
            return DealAnalysis.of_loss(await self._solver.best(layout))
        # Otherwise every look at this game would cost another whole search.
        waiting = {other: at for other, at in self._undecided_until.items() if at > now}
        self._undecided_until = waiting | {layout: now + _UNDECIDED_SECONDS}
        return None

    def _key(self, record: GameRecord) -> tuple[Position, bool]:
        """Return what games that have the same analysis have in common."""
        return record.game.start, record.mode in self._keep_par
