"""Daily puzzle mode: a player's one attempt at one of a day's puzzles, which counts everywhere."""

from dataclasses import dataclass, replace
from typing import Self

from bot.engine.goals import Goal
from bot.engine.position import Move
from bot.model.games import GameRecord
from bot.model.outbox import Topic
from bot.model.players import Seat
from bot.model.views import Action
from bot.modes.daily.credit import credit_puzzles
from bot.modes.daily.outcomes import Outcome
from bot.modes.daily.shares import share_of, share_of_puzzles
from bot.modes.daily.store import puzzles, reminders, visits
from bot.modes.daily.values import DailyKind, PuzzleAttempt, Share
from bot.service.errors import GameDeleted
from bot.service.exercises import ExerciseMode
from bot.store import outbox
from bot.store.database import Connection


@dataclass(frozen=True)
class DailyPuzzleMode(ExerciseMode[PuzzleAttempt]):
    """A day's puzzle. To take a move back, or to miss, ends its first try."""

    name = "daily puzzle"

    attempt: PuzzleAttempt

    @property
    def goal(self) -> Goal:
        return self.attempt.puzzle.goal

    @property
    def solution(self) -> tuple[Move, ...]:
        return self.attempt.puzzle.solution

    def is_final(self, action: Action) -> bool:
        first_try = action is Action.MOVE and self.attempt.outcome is None
        return first_try or super().is_final(action)

    def details(self) -> PuzzleAttempt:
        return self.attempt

    async def with_extras(self, db: Connection, improved: bool) -> Self:
        if not self.record.status.over:
            return self
        player_id, attempt = self.seat.player_id, self.attempt
        opened = attempt.visit or await visits.with_puzzles(db, player_id, attempt.of)
        uncounted = not opened and bool(await reminders.activity(db, player_id))
        share = await self.share(db)
        return replace(self, attempt=replace(attempt, share=share, uncounted=uncounted))

    async def share(self, db: Connection) -> Share | None:
        """Return the day's result where the player is. A day that is only caught up has none."""
        seat, of = self.seat, self.attempt.of
        if visit := await visits.in_place(db, seat.player_id, of, seat.place_id):
            return await share_of(db, visit, self.now) if visit.in_time else None
        if self.now < self.attempt.due_at:
            return await share_of_puzzles(db, seat.player_id, seat.name, of)
        return None

    @classmethod
    async def load(cls, db: Connection, record: GameRecord, seat: Seat, now: int) -> Self:
        attempt = await puzzles.attempt(db, record.id)
        if attempt is None:
            raise GameDeleted
        here = await visits.in_place(db, seat.player_id, attempt.of, seat.place_id)
        return cls(record, seat, now, replace(attempt, visit=here))

    async def save(self, db: Connection, before: Self | None) -> Self | None:
        if before is None:
            await puzzles.insert_attempt(db, self.record.id, self.seat.player_id, self.attempt)
        elif self.solved:
            return await self._finish(db, Outcome.of_solving(self.record.took_back))
        elif self.record.status.over:
            return await self._finish(db, Outcome.MISSED)
        return None

    async def note_solution_seen(self, db: Connection) -> Self:
        return await self._finish(db, Outcome.SHOWN)

    async def _finish(self, db: Connection, outcome: Outcome) -> Self:
        """Store an outcome and count it in every server. Only a miss can give way to another."""
        player_id, of = self.seat.player_id, self.attempt.of
        if self.attempt.settled or self.attempt.outcome is outcome:
            return self
        await visits.lock(db, player_id)
        await puzzles.save_outcome(db, self.record.id, outcome, self.now)
        outcomes = await puzzles.outcomes(db, player_id, of)
        for visit in await visits.with_puzzles(db, player_id, of):
            await credit_puzzles(db, visit, outcomes, self.now)
        first_game, *_ = await puzzles.game_ids(db, player_id, of)
        if self.now < self.attempt.due_at:
            await outbox.refresh(db, Topic(DailyKind.SHARE, first_game))
        return replace(self, attempt=replace(self.attempt, outcomes=outcomes))
