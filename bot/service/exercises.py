"""What puzzles and lessons share: a small goal, to be reached in so many single-card moves."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Self

from bot.engine.errors import Refusal
from bot.engine.game import Game
from bot.engine.goals import Goal
from bot.engine.notation import Reading
from bot.engine.position import Move
from bot.engine.rules import legal_moves
from bot.model.events import Event
from bot.model.games import Status
from bot.model.history import Listing
from bot.model.players import Caller
from bot.model.reviews import Replay
from bot.model.views import Action, Details
from bot.service.mode import Mode
from bot.service.refusals import AttemptOver, ForWholeGames, NoHints, NoSolution, OneCardAtATime
from bot.service.repository import GameRepository
from bot.store import seats
from bot.store.database import Connection, Database

_NEVER: dict[Action, type[Refusal]] = {
    Action.MOVE_RUN: OneCardAtATime,
    Action.SHORTCUT: OneCardAtATime,
    Action.HINT: NoHints,
    Action.LOOK_BACK: ForWholeGames,
    Action.COPY_DEAL: ForWholeGames,
}


@dataclass(frozen=True)
class ExerciseMode(Mode[Details]):
    """A private game that is solved or failed within a few moves, and is in no statistics."""

    can_be_stuck = False

    set_aside: int | None = field(default=None, kw_only=True)

    @property
    @abstractmethod
    def goal(self) -> Goal: ...

    @property
    @abstractmethod
    def solution(self) -> tuple[Move, ...]: ...

    @property
    def private(self) -> bool:
        return True

    @property
    def autoplay(self) -> bool:
        return False

    @property
    def solved(self) -> bool:
        return self.goal.reached(self.record.game.position)

    def has_failed(self, game: Game) -> bool:
        """Whether an attempt that has not reached the goal ends here."""
        return game.move_count >= self.goal.moves or not any(legal_moves(game.position))

    def objection(self, action: Action) -> Refusal | None:
        if action in _NEVER:
            return _NEVER[action]()
        if self.record.status.over and action is not Action.RETRY and not self.closed():
            return AttemptOver()
        return super().objection(action)

    def listing(self) -> Listing | None:
        return None

    def take_turn(self, reading: Reading) -> tuple[Self, Event | None]:
        """Play the moves one by one, and leave out any that come after the attempt has ended."""
        if any(len(play.cards) > 1 for play in reading.plays):
            self.require(Action.MOVE_RUN)
        game, kept = self.record.game, Reading(self.record.game.position)
        for play in reading.plays:
            kept = kept.then(play)
            after = game.play(kept.moves, autoplay=False)
            if self.goal.reached(after.position) or self.has_failed(after):
                break
        return super().take_turn(kept)

    def played(self, game: Game) -> Self:
        after = super().played(game)
        if after.solved:
            return after if after.record.status.over else after.ended(Status.SOLVED)
        return after.ended(Status.FAILED) if self.has_failed(game) else after

    async def with_extras(self, db: Connection, improved: bool) -> Self:
        if not self.record.status.over:
            return self
        return replace(self, set_aside=await seats.own_game_under_way(db, self.seat.player_id))

    async def note_solution_seen(self, db: Connection) -> Self:
        """Store that the player has been shown the solution, if that matters."""
        return self


@dataclass(frozen=True)
class Solutions:
    """Shows how a puzzle or a lesson is solved."""

    games: GameRepository
    database: Database

    async def reveal(self, caller: Caller, game_id: int | None) -> Replay:
        """Return the solution. An attempt that is under way is given up."""
        game_id = game_id or await self.games.in_play(caller, Action.RESIGN)
        async with self.database.write(game_id) as db:
            mode = await self.games.load_seated(db, game_id, caller)
            if not isinstance(mode, ExerciseMode):
                raise NoSolution
            if not mode.record.status.over:
                mode = await self.games.save(db, mode, mode.ended(Status.RESIGNED))
            mode = await mode.note_solution_seen(db)
        return Replay(await self.games.view(mode), True, mode.solution)
