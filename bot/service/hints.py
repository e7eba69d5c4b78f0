"""Hints: the next move of a win, or the truth that there is none."""

from dataclasses import dataclass, replace

from bot.engine.game import pack_moves, unpack_moves
from bot.engine.position import Move, rest_of_win
from bot.model.findings import Verdict
from bot.model.games import GameRecord
from bot.model.players import Caller
from bot.model.tables import Hinted, News, NoWin, OutOfDate, Seen, Table, Undecided
from bot.service import plans, progress
from bot.service.desk import Desk
from bot.service.errors import HintWouldAssist
from bot.solver.explain import purpose
from bot.store import studies

_TURNING_POINT_SECONDS = 1.0


@dataclass(frozen=True)
class Hints:
    desk: Desk

    async def hint(self, caller: Caller, seen: Seen | None = None, warned: bool = False) -> Table:
        record = await self.desk.load(caller, seen.game_id if seen else None)
        if seen and seen.revision != record.revision:
            return await self.desk.table(record, OutOfDate())
        progress.require_unfinished(record, self.desk.now())
        plans.require_cards_in_hand(record)
        if record.daily and not (record.helped or warned):
            raise HintWouldAssist(record)
        news, line = await self._advice(record)

        def change(record: GameRecord) -> tuple[GameRecord, News]:
            if isinstance(news, Undecided):
                return record, news
            return replace(record, helped=True, hint_line=pack_moves(line)), news

        return await self.desk.change(caller, Seen(record.id, record.revision), change)

    async def _advice(self, record: GameRecord) -> tuple[News, tuple[Move, ...]]:
        """What to tell the player, and the win that later hints are to keep to."""
        game = record.game
        line = await self._known_win(record)
        if not line:
            self.desk.rations.take(record.player_id, 1)
            solution = await self.desk.solver.short_win(game.position)
            if solution.verdict is Verdict.UNKNOWN:
                return Undecided(), ()
            line = solution.moves
        if line:
            return Hinted(line[0], purpose(game.position, line)), line
        point = await self.desk.solver.turning_point(
            game.start, game.moves, seconds=_TURNING_POINT_SECONDS
        )
        if point.first_lost is None:  # it ran out of time on what was proven a moment ago
            point = replace(point, first_lost=game.move_count)
        study = await self.desk.oracle.study(record) if point.last_winnable is None else None
        return NoWin(point, study), point.line

    async def _known_win(self, record: GameRecord) -> tuple[Move, ...]:
        position = record.game.position
        if line := rest_of_win(position, unpack_moves(record.hint_line)):
            return line
        async with self.desk.database.read() as db:
            study = await studies.load(db, record.variant, record.deal)
        return rest_of_win(position, study.line) if study and study.par else ()
