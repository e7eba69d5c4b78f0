"""The solver's async interface. Importing this loads no compiler and no machine code."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from math import inf
from typing import TypeVar

from bot.engine.errors import Refusal
from bot.engine.position import Move, Position
from bot.engine.variants import Variant
from bot.i18n import N_
from bot.model.analysis import FreshDeal
from bot.model.findings import Best, Detour, Difficulty, Solution, TurningPoint, Verdict
from bot.model.puzzles import Puzzle
from bot.solver import fresh, proof, turning
from bot.solver.detours import find_detours
from bot.solver.puzzles.daily import daily_puzzles
from bot.solver.search_queue import SearchQueue, SolverBusy
from bot.solver.shorten import BRIEF_SECONDS, BRIEF_WIDTH, shorten
from bot.solver.warmup import WarmingKernel
from bot.solver.workspace import Workspace

__all__ = ["Solver", "SolverBusy", "SolverNotStarted"]

_Answer = TypeVar("_Answer")

_QUICK_SECONDS = 0.1
_DEAD_END_SECONDS = 0.004
_COMPILE_WAIT_SECONDS = 300
_FRESH_ATTEMPTS = 5000  # a gentle deal, which is the rarest, needs about 70


class SolverNotStarted(Refusal):
    """A fresh deal is wanted, and there is no machine code to draw it with."""

    message = N_(
        "A daily or a race needs a fresh deal, and the solver that draws them has not been able "
        "to start. Try again in a few minutes. If this goes on, tell whoever hosts Alleys to look "
        "at its log."
    )


class Solver:
    """Runs searches in worker threads, so that they never block the event loop.

    A search starts in the quick queue, and moves to the deep one if it needs more time or memory.
    So a hard position delays only other hard positions. `seconds` includes any wait in a queue,
    and a full queue raises `SolverBusy`. The check after a move and the drawing of deals and daily
    puzzles have queues of their own. Each queue gives back the memory of a large search.
    """

    def __init__(self) -> None:
        self._kernel = kernel = WarmingKernel()
        self._quick = SearchQueue("quick", kernel, threads=2, megabytes=12, places=64)
        self._deep = SearchQueue("deep", kernel, threads=1, megabytes=64, places=8)
        self._dead_ends = SearchQueue("dead-ends", kernel, threads=1, megabytes=2, places=8)
        self._dealing = SearchQueue("dealing", kernel, threads=1, megabytes=8, places=64)

    @property
    def warm(self) -> bool:
        """Whether the machine code is loaded."""
        return self._kernel.warm

    def start(self) -> None:
        """Begin to warm up in the background. Until that is done, searches are much slower."""
        self._kernel.start()

    async def ready(self) -> None:
        """Wait until the machine code is loaded, or the first attempt to compile it has failed."""
        self.start()
        await asyncio.wrap_future(self._kernel.settled)

    async def close(self) -> None:
        for queue in (self._deep, self._dealing, self._quick, self._dead_ends):
            queue.close()
        self._kernel.close()

    async def solve(self, position: Position, *, seconds: float = 1.0) -> Solution:
        """Whether the position can be won, with the first win found, which may be long."""
        return await self._search(
            lambda workspace, deadline: proof.decide(workspace, position, deadline),
            _is_decided,
            seconds,
        )

    async def short_win(self, position: Position, *, seconds: float = 1.0) -> Solution:
        """The verdict, and then a brief effort to shorten the win.

        The line makes each of auto-play's moves as soon as it can, and repeats no position.
        """

        def job(workspace: Workspace, deadline: float) -> Solution:
            found = proof.decide(workspace, position, deadline)
            finish = time.monotonic() + BRIEF_SECONDS
            return shorten(workspace, position, found, finish, BRIEF_WIDTH if self.warm else 0)

        return await self._search(job, _is_decided, seconds)

    async def best(self, position: Position, *, seconds: float = 1.0) -> Best:
        """The most cards that can be brought home."""
        return await self._search(
            lambda workspace, deadline: proof.most_cards_home(workspace, position, deadline),
            lambda found: found.proven,
            seconds,
            merit=lambda found: found.cards_home,
        )

    async def turning_point(
        self, start: Position, moves: Sequence[Move], *, seconds: float = 2.0
    ) -> TurningPoint:
        """Where a played game stopped being winnable."""
        bisection = turning.Bisection(start, moves)
        return await self._search(bisection.narrow, lambda _: bisection.settled, seconds)

    async def detours(
        self,
        start: Position,
        moves: Sequence[Move],
        par_line: Sequence[Move],
        *,
        seconds: float = 1.0,
    ) -> tuple[Detour, ...]:
        """Where a won game spent its moves over par, in game order. Their extras add up to those.

        If a win shorter than par turns up, they are counted from it, and the first leads to it.
        Until the solver is warm it does not search, so the answer is prompt but coarse.
        """
        if len(moves) <= len(par_line):
            return ()
        deadline = time.monotonic() + seconds
        await self.loaded()
        queue, deadline = (self._deep, deadline) if self.warm else (self._quick, -inf)
        return await queue.run(
            lambda workspace: find_detours(workspace, start, moves, par_line, deadline)
        )

    async def is_dead_end(self, position: Position) -> bool:
        """Whether a search of a few milliseconds proves that no more cards can reach home."""
        if self.warm:
            deadline = time.monotonic() + _DEAD_END_SECONDS
            with suppress(SolverBusy):
                return await self._dead_ends.run(
                    lambda workspace: proof.is_dead_end(workspace, position, deadline)
                )
        return False

    async def fresh_deal(self, variant: Variant, level: Difficulty) -> FreshDeal:
        """Draw a winnable deal of a level, with an unguessable number and a short win.

        It waits for machine code, and refuses if compiling that has failed or takes minutes.
        """
        await self._require_warm()
        for _ in range(_FRESH_ATTEMPTS):
            if drawn := await self._dealing.run(lambda room: fresh.attempt(room, variant, level)):
                return drawn
        raise SolverBusy

    async def daily_puzzles(self, variant: Variant, day: date) -> tuple[Puzzle, ...]:
        """Find a date's puzzles. It waits for machine code, as `fresh_deal` does."""
        await self._require_warm()
        return await self._dealing.run(lambda room: daily_puzzles(room, variant, day))

    async def _require_warm(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.ready(), _COMPILE_WAIT_SECONDS)
        if not self.warm:
            raise SolverNotStarted

    async def loaded(self) -> None:
        """Wait until cached machine code is loaded, if there is any. Never waits for a compile."""
        self.start()
        if not self._kernel.cache_checked.done():
            await asyncio.wrap_future(self._kernel.cache_checked)

    async def _search(
        self,
        job: Callable[[Workspace, float], _Answer],
        is_final: Callable[[_Answer], bool],
        seconds: float,
        merit: Callable[[_Answer], int] = lambda _: 0,
    ) -> _Answer:
        deadline = time.monotonic() + seconds
        await self.loaded()

        def quickly(workspace: Workspace) -> _Answer:
            # Starting afresh in the deep queue would cost a slow kernel too much of its time.
            share = _QUICK_SECONDS if self.warm else seconds
            return job(workspace, min(deadline, time.monotonic() + share))

        first = await self._quick.run(quickly)
        if is_final(first) or time.monotonic() >= deadline:
            return first
        second = await self._deep.run(lambda workspace: job(workspace, deadline))
        return max(second, first, key=merit)


def _is_decided(found: Solution) -> bool:
    return found.verdict is not Verdict.UNKNOWN
