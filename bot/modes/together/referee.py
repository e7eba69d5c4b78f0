"""Keeping a shared table winnable, by taking back any move that is proven to lose it."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.engine.errors import Refusal
from bot.engine.game import Game
from bot.engine.position import Position
from bot.model.findings import Verdict
from bot.model.players import ONLOOKER, Caller
from bot.model.views import TableView
from bot.modes.together.mode import TogetherMode
from bot.modes.together.values import Cause, Slip
from bot.service.analyzer import DealAnalyzer
from bot.service.coach import locate_blunder
from bot.service.repository import GameRepository
from bot.service.single_flight import SingleFlight
from bot.solver.pool import Solver, SolverBusy
from bot.store.database import Database, StoreError

log = logging.getLogger(__name__)

_AT_ONCE_SECONDS = 0.2
_LATER_SECONDS = (2, 5, 10)


class Referee:
    """Checks a shared table's position. What it cannot decide at once, it goes on with later."""

    def __init__(
        self, games: GameRepository, database: Database, analyzer: DealAnalyzer, solver: Solver
    ) -> None:
        self._database, self._analyzer = database, analyzer
        self._games, self._solver = games, solver
        self._later: SingleFlight[None] = SingleFlight()

    async def check(self, view: TableView) -> TableView:
        """Return the view, or that of the table taken back if it is lost."""
        if view.record.status.over:
            return view
        with suppress(Refusal):
            if self._solver.warm and (settled := await self._settle(view, _AT_ONCE_SECONDS)):
                return settled
        self._later.start(view.record.id, partial(self._keep_checking, view.record.id))
        return view

    async def check_at_length(self, game_id: int) -> None:
        """Return once a table's position has been decided, or searched for as long as any is."""
        await self._later.result(game_id, partial(self._keep_checking, game_id))

    async def close(self) -> None:
        await self._later.close()

    async def _keep_checking(self, game_id: int) -> None:
        """Search a table's position at length, and again if it has moved on meanwhile."""
        await self._solver.ready()
        searched = None
        with suppress(Refusal):  # the game is deleted, or else its next move is checked
            while (view := await self._under_way(game_id)) and view.version != searched:
                searched = view.version
                await self._settle_at_length(view)

    async def _under_way(self, game_id: int) -> TableView | None:
        async with self._database.read() as db:
            mode = await self._games.load(db, game_id, ONLOOKER)
        if mode.record.won:  # its score needs a par, which a cold solver could not find
            await self._analyzer.analysis(mode.record, mode.seat.player_id)
        return None if mode.record.status.over else mode.view()

    async def _settle_at_length(self, view: TableView) -> None:
        for seconds in _LATER_SECONDS:
            try:
                if await self._settle(view, seconds):
                    return
            except (SolverBusy, StoreError) as refusal:
                log.warning("a shared table's check is put off: %s", refusal)
                await asyncio.sleep(seconds)

    async def _settle(self, view: TableView, seconds: float) -> TableView | None:
        """Return the view if it can be won, the table taken back if not, or None if undecided."""
        game = view.record.game
        verdict = (await self._solver.solve(game.position, seconds=seconds)).verdict
        if verdict is not Verdict.UNWINNABLE:
            return view if verdict is Verdict.WINNABLE else None
        if blunder := await locate_blunder(self._solver, game, seconds):
            cause = Cause(blunder.play, blunder.harm)
            earlier = game.rewind(blunder.back_to)
            return await self._take_back(view, earlier, cause, len(earlier.turns))
        if seconds < _LATER_SECONDS[-1]:  # going back further than need be is the last resort
            return None
        point = await self._solver.turning_point(game.start, game.moves, seconds=seconds)
        earlier = game.rewind(point.last_winnable or 0)
        return await self._take_back(view, earlier, None, len(game.turns) - 1)

    async def _take_back(
        self, lost: TableView, earlier: Game, cause: Cause | None, turn: int
    ) -> TableView:
        """Go back to `earlier`, unless the game no longer passes through the `lost` position.

        The turn of that index is proven to leave no win, and cannot be played again.
        """
        doomed = _before_auto_play(lost.record.game, turn)
        viewer = Caller(lost.seat.player_id, lost.seat.name, lost.seat.place_id)
        async with self._database.write(lost.record.id) as db:
            mode = await self._games.load(db, lost.record.id, viewer)
            game = mode.record.game
            still_lost = game.done.startswith(lost.record.game.done)
            if isinstance(mode, TogetherMode) and still_lost and not mode.record.status.over:
                slip = Slip(cause, len(game.turns) - len(earlier.turns))
                mode = await self._games.save(db, mode, mode.slipped(earlier, slip, doomed))
        return await self._games.view(mode)


def _before_auto_play(game: Game, turn: int) -> Position:
    before = (move for earlier in game.turns[:turn] for move in earlier.moves)
    return game.start.after(*before, *game.turns[turn].chosen)
