"""After the game: its review, its replay and its export."""

from dataclasses import dataclass, replace

from bot.engine.errors import Refusal
from bot.engine.export import write_game
from bot.engine.game import Game
from bot.model.findings import TurningPoint
from bot.model.games import GameRecord
from bot.model.players import Caller
from bot.model.reviews import Replay, Review
from bot.service.animator import Animator
from bot.service.desk import Desk
from bot.service.progress import line_to_tell
from bot.solver.explain import what_was_lost
from bot.store import games, history, studies

_REVIEW_RATION, _REPLAY_RATION = 3, 5


@dataclass(frozen=True)
class Reviews:
    """Without a `game_id`, each call is about the player's latest game."""

    desk: Desk
    animator: Animator

    async def review(self, caller: Caller, game_id: int | None = None) -> Review:
        record = await self._choose(caller, game_id, finished=True)
        game = line_to_tell(record)
        async with self.desk.database.read() as db:
            line, point = await studies.load_review(db, record.id) or (None, None)
        if line is not None and not record.won and await self.desk.ending(record) is None:
            return await self.reopen(caller, record.id)  # it has been taken up again since
        if point is None or line != game.done or not _settled(point, game):
            point = await self._turning_point(caller, game)
        async with self.desk.database.write(caller.id) as db:
            await games.mark_helped(db, record)
            await studies.save_review(db, record.id, game.done, point)
        return await self._assemble(record, game, point)

    async def reopen(self, caller: Caller, game_id: int) -> Review:
        """The review as it was last shown, for stepping through it."""
        record = await self.desk.load(caller, game_id)
        self._require_unsealed(record)
        async with self.desk.database.read() as db:
            reviewed = await studies.load_review(db, game_id)
        if reviewed is None:
            return await self.review(caller, game_id)
        game = Game.from_history(record.game.start, reviewed[0])
        return await self._assemble(record, game, reviewed[1])

    async def replay(
        self, caller: Caller, game_id: int | None = None, *, solver: bool = False
    ) -> Replay:
        """The moves to animate. To see the solver's line is to have had a review."""
        if solver:
            return _replay_of(await self.review(caller, game_id), solver)
        record = await self._choose(caller, game_id, finished=False)
        moves = line_to_tell(record).moves
        if not moves:
            raise Refusal("That game has no moves to replay.")
        return Replay(record, solver, moves)

    async def replay_review(self, caller: Caller, game_id: int, *, solver: bool) -> Replay:
        """Either line of the review as it was last shown."""
        return _replay_of(await self.reopen(caller, game_id), solver)

    async def animate(self, replay: Replay, title: str) -> bytes:
        self.desk.rations.take(replay.record.player_id, _REPLAY_RATION)
        return await self.animator.animate(replay, title)

    async def export(self, caller: Caller, game_id: int | None = None) -> str:
        record = await self._choose(caller, game_id, finished=False)
        return write_game(record.variant, record.deal, line_to_tell(record).moves)

    async def _choose(self, caller: Caller, game_id: int | None, finished: bool) -> GameRecord:
        """The game in play if it will do, and otherwise the last one that ended."""
        record = await self.desk.load(caller, game_id)
        if record.daily and not (record.result or game_id):
            suits = False  # only glanced at, so it is not the game that is meant
        else:
            self._require_unsealed(record)
            has_ended = record.ended_at is not None or await self.desk.ending(record) is not None
            suits = has_ended or (record.result is not None and not finished)
        if suits:
            return record
        async with self.desk.database.read() as db:
            past = [] if game_id else await history.past_games(db, caller.id, self.desk.now())
        if not past:
            self._require_unsealed(record)
            raise Refusal(
                "That is for a finished game: play on, or /resign."
                if finished
                else "There are no moves to show yet."
            )
        return await self._choose(caller, past[0].id, finished)

    def _require_unsealed(self, record: GameRecord) -> None:
        now = self.desk.now()
        if record.is_sealed(now):
            until = "the day closes" if record.is_open_daily(now) else "you win it or /resign"
            raise Refusal(
                f"A daily's review, replay and export are locked until {until}. "
                "/history has your other games."
            )

    async def _turning_point(self, caller: Caller, game: Game) -> TurningPoint:
        if game.position.won:
            return TurningPoint(game.move_count, None)
        self.desk.rations.take(caller.id, _REVIEW_RATION)
        return await self.desk.solver.turning_point(game.start, game.moves)

    async def _assemble(self, record: GameRecord, game: Game, point: TurningPoint) -> Review:
        # A deal that the turning point could not decide would only keep the player waiting again.
        undecided = point.last_winnable is None and point.first_lost != 0
        study = await self.desk.oracle.study(record, self.desk.patience if undecided else None)
        review = Review(record, game, point, study, lost=None)
        if not point.exact:
            return review
        played = game.moves[review.fork]
        return replace(
            review, lost=what_was_lost(review.position_at(review.fork), played, point.line)
        )


def _replay_of(review: Review, solver: bool) -> Replay:
    if not review.line(solver):
        raise Refusal("That line has no moves to replay.")
    return Replay(review.record, solver, review.line(solver))


def _settled(point: TurningPoint, game: Game) -> bool:
    """Whether more searching could not add to it."""
    return point.exact or point.first_lost == 0 or point.last_winnable == game.move_count
