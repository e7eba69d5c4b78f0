"""Hints: the next move of a win, or the truth that there is none."""

from dataclasses import dataclass, replace

from bot.engine.game import pack_moves, unpack_moves
from bot.engine.position import Move, rest_of_win
from bot.model.events import Event, Hinted, NoWin, OutOfDate, Undecided
from bot.model.findings import Verdict
from bot.model.games import GameRecord, GameVersion
from bot.model.players import Caller
from bot.model.views import Action, TableView
from bot.service.analyzer import DealAnalyzer
from bot.service.coach import hint_along
from bot.service.errors import NeedsConsent
from bot.service.feature import Features
from bot.service.mode import Mode
from bot.service.rate_limiter import RateLimiter
from bot.service.refusals import HintIsHelp
from bot.service.repository import GameRepository
from bot.solver.pool import Solver
from bot.store import guides
from bot.store.database import Database

_TURNING_POINT_SECONDS = 1.0


@dataclass(frozen=True)
class Hints:
    """Finds a player's next move, and marks them as helped on that deal."""

    games: GameRepository
    database: Database
    analyzer: DealAnalyzer
    solver: Solver
    limiter: RateLimiter
    features: Features

    async def hint(
        self, caller: Caller, seen: GameVersion | None = None, *, agreed: bool = False
    ) -> TableView:
        """Return the table with a hint. Raises `NeedsConsent` where a hint has a price."""
        mode = await self.games.get(caller, seen.game_id if seen else None, Action.HINT)
        await self.games.note_seen(caller, mode)
        version = mode.record.version
        if seen not in (None, version):
            return await self.games.view(mode, OutOfDate())
        mode.require(Action.HINT)
        own_question = mode.warning(Action.HINT)
        first = not own_question and await self._is_first(mode)
        if not agreed and (own_question or first):
            raise NeedsConsent(own_question or HintIsHelp(), mode.record)
        event, line = await self._advice(mode.record, caller.id)
        if isinstance(event, Undecided) or (
            isinstance(event, NoWin) and mode.objection(Action.UNDO)
        ):
            # Where the player has no way back, it is the referee who takes the game back.
            return await self.features.overrule(await self.games.view(mode, event))
        if first:
            async with self.database.write(caller.id) as db:
                await guides.count(db, caller.id, guides.HINT)
        plan = event.aim.moves if isinstance(event, Hinted) else 0
        kept = f"{pack_moves(line[:plan])};{pack_moves(line[plan:])}"

        def change(mode: Mode) -> tuple[Mode, Event | None]:
            # The slow solver's line is long, so later hints must not keep to it.
            return mode.helped().updated(hint_line=kept if self.solver.warm else ""), event

        return await self.games.change(caller, version, change, Action.HINT)

    async def _is_first(self, mode: Mode) -> bool:
        """Whether a hint here has a price of which the player has never been told."""
        if not mode.one_player or mode.seat.helped:
            return False
        async with self.database.read() as db:
            return not await guides.was_told(db, mode.seat.player_id, guides.HINT)

    async def _advice(self, record: GameRecord, player_id: int) -> tuple[Event, tuple[Move, ...]]:
        """Return what to tell the player, and the win that later hints are to keep to."""
        game = record.game
        line = await self._known_win(record)
        if not line:
            self.limiter.charge(player_id, 1)
            solution = await self.solver.short_win(game.position)
            if solution.verdict is Verdict.UNKNOWN:
                return Undecided(starting=not self.solver.warm), ()
            line = solution.moves
        if line:
            await self.analyzer.offer_win(record, game.moves + line)
            return hint_along(game.position, line), line
        point = await self.solver.turning_point(
            game.start, game.moves, seconds=_TURNING_POINT_SECONDS
        )
        if point.first_lost is None:  # it ran out of time on what was proven a moment ago
            point = replace(point, first_lost=game.move_count)
        if point.last_winnable is None:
            return NoWin(point, await self.analyzer.analysis(record, player_id)), ()
        await self.analyzer.offer_win(record, game.moves[: point.last_winnable] + point.line)
        return NoWin(point, None), point.line

    async def _known_win(self, record: GameRecord) -> tuple[Move, ...]:
        position = record.game.position
        if line := rest_of_win(position, unpack_moves(record.hint_line)):
            return line
        analysis = await self.analyzer.stored(record)
        return rest_of_win(position, analysis.line) if analysis and analysis.par else ()
