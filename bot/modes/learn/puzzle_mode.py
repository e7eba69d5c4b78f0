"""Puzzle mode: a position from a real deal with a goal, whose first attempt is rated."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from bot.engine.goals import Goal
from bot.engine.position import Move
from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.model.games import GameRecord, Origin
from bot.model.players import Caller, Seat, Slot
from bot.model.puzzles import Puzzle
from bot.model.views import Action, TableView
from bot.modes.learn import ratings
from bot.modes.learn.catalogue import puzzle_by_id
from bot.modes.learn.refusals import LeavingIsAMiss, PuzzleUnfinished
from bot.modes.learn.store import challenges, puzzles
from bot.modes.learn.values import Challenge, FirstAttempt, PuzzleDetails
from bot.service.errors import GameDeleted, NeedsConsent, require_name
from bot.service.exercises import ExerciseMode
from bot.service.repository import GameRepository, new_id
from bot.store import players, seats
from bot.store.database import NOBODY, Connection, Database

_NAMED_SOLVERS = 20

_SLOT = Slot("puzzle")


@dataclass(frozen=True)
class PuzzleMode(ExerciseMode[PuzzleDetails]):
    """A puzzle, whose id is its `mode_state`. To take a move back ends the first attempt."""

    name = "puzzle"
    slot = _SLOT

    puzzle: Puzzle
    first_attempt: FirstAttempt | None

    @property
    def goal(self) -> Goal:
        return self.puzzle.goal

    @property
    def solution(self) -> tuple[Move, ...]:
        return self.puzzle.solution

    def is_final(self, action: Action) -> bool:
        rated_move = action is Action.MOVE and self.first_attempt is None
        return rated_move or super().is_final(action)

    def details(self) -> PuzzleDetails:
        return PuzzleDetails(self.puzzle, self.first_attempt, self.set_aside)

    @classmethod
    async def load(cls, db: Connection, record: GameRecord, seat: Seat, now: int) -> Self:
        puzzle = _shipped(int(record.mode_state))
        first = await ratings.first_attempt(db, seat.player_id, puzzle.id)
        return cls(record, seat, now, puzzle, first)

    async def save(self, db: Connection, before: Self | None) -> Self:
        player_id, puzzle = self.seat.player_id, self.puzzle
        if before is None:
            await puzzles.give(db, player_id, puzzle.id)
        if self.solved:
            await puzzles.mark_solved(db, player_id, puzzle.id, self.now)
            await challenges.refresh_taken_up(db, player_id, puzzle.id)
        if self.first_attempt or not (self.record.status.over or self.record.took_back):
            return self
        await ratings.rate(db, player_id, puzzle, self.solved)
        return replace(self, first_attempt=await ratings.first_attempt(db, player_id, puzzle.id))

    async def note_solution_seen(self, db: Connection) -> Self:
        await puzzles.mark_solution_seen(db, self.seat.player_id, self.puzzle.id)
        return self


@dataclass(frozen=True)
class Puzzles:
    """Gives a player puzzles, and lets them challenge a channel to one."""

    games: GameRepository
    database: Database
    now: Callable[[], int]
    _stocked: set[Variant] = field(default_factory=set)

    async def open(
        self, caller: Caller, variant: Variant | None = None, after: int | None = None
    ) -> TableView:
        """Put the puzzle that is under way in play, or else the next.

        It is not under way if it is of another `variant`, or if it is the game `after`. Raises
        `NeedsConsent` if to leave it would be a miss, unless it is that game.
        """
        await self._stock(variant or DEFAULT_VARIANT)
        async with self.database.write(caller.id) as db:
            last = await self._last(db, caller)
            wanted = last and last.record.id != after and variant in (None, last.record.variant)
            if last and wanted and not last.record.status.over:
                mode = await self.games.put_in_play(db, caller, last)
            else:
                unlike = last.puzzle.idea if last else None
                chosen = await ratings.choose(db, caller.id, variant or DEFAULT_VARIANT, unlike)
                mode = await self._begin(db, caller, _shipped(chosen), last, after)
        return await self.games.view(mode)

    async def challenge(self, caller: Caller, game_id: int) -> Challenge:
        """Challenge a channel to the puzzle of one of the caller's games, unless someone has."""
        async with self.database.write(caller.id) as db:
            mode = await self.games.load_seated(db, game_id, caller)
            if not (isinstance(mode, PuzzleMode) and mode.first_attempt):
                raise PuzzleUnfinished
            require_name(caller, mode.seat.preferences)
            await players.ensure(db, caller)
            opened = await challenges.open_in(db, new_id(), caller, mode.puzzle.id)
            await challenges.take_up(db, opened, caller)
            return await _challenge(db, opened)

    async def withdraw_challenge(self, caller: Caller, challenge_id: int) -> None:
        """Take back a challenge that no channel has seen, so that the next is its own player's."""
        async with self.database.write(caller.id) as db:
            await challenges.delete_unshown(db, challenge_id, caller.id)

    async def accept(
        self, caller: Caller, challenge_id: int, after: int | None = None
    ) -> tuple[Challenge, TableView]:
        """Put a challenge's puzzle in play for the caller. `after` is as for `open`."""
        async with self.database.write(caller.id) as db:
            puzzle = (await _challenge(db, challenge_id)).puzzle
            last = await self._last(db, caller)
            if last and last.puzzle == puzzle and not last.record.status.over:
                mode = await self.games.put_in_play(db, caller, last)
            else:
                mode = await self._begin(db, caller, puzzle, last, after)
            await challenges.take_up(db, challenge_id, caller)
            challenge = await _challenge(db, challenge_id)
        return challenge, await self.games.view(mode)

    async def challenge_as_it_stands(self, challenge_id: int) -> Challenge:
        async with self.database.read() as db:
            return await _challenge(db, challenge_id)

    async def _stock(self, variant: Variant) -> None:
        if variant not in self._stocked:
            async with self.database.write(NOBODY) as db:
                await ratings.stock(db, variant)
            self._stocked.add(variant)

    async def _last(self, db: Connection, caller: Caller) -> PuzzleMode | None:
        """Lock and return the caller's latest puzzle, finished or not."""
        if game_id := await seats.in_slot(db, caller.id, _SLOT):
            await db.lock(game_id)
            mode = await self.games.load(db, game_id, caller)
            if isinstance(mode, PuzzleMode):
                return mode
        return None

    async def _begin(
        self,
        db: Connection,
        caller: Caller,
        puzzle: Puzzle,
        last: PuzzleMode | None,
        after: int | None,
    ) -> PuzzleMode:
        if last and last.record.game.done and not last.record.status.over:
            if not (last.first_attempt or last.record.id == after):
                raise NeedsConsent(LeavingIsAMiss(), last.record)
            await self.games.save(db, last, replace(last, record=last.record.replaced(last.now)))
        record, seat = await self.games.prepare(
            db, caller, PuzzleMode, puzzle.start, None, Origin.EXERCISE
        )
        record = replace(record, mode_state=str(puzzle.id))
        return await self.games.add(db, caller, await PuzzleMode.load(db, record, seat, self.now()))


@lru_cache(maxsize=1024)  # it is asked for at every move, and is read by replaying its deal
def _shipped(puzzle_id: int) -> Puzzle:
    puzzle = puzzle_by_id(puzzle_id)
    if puzzle is None:
        raise GameDeleted
    return puzzle


async def _challenge(db: Connection, challenge_id: int) -> Challenge:
    stored = await challenges.load(db, challenge_id)
    if stored is None:
        raise GameDeleted
    named = tuple(filter(None, stored.solvers))[:_NAMED_SOLVERS]
    unnamed = len(stored.solvers) - len(named)
    return Challenge(challenge_id, _shipped(stored.puzzle_id), stored.challenger, named, unnamed)
