"""Daily mode: a private game on a server's deal of the day, ranked until the day closes."""

from dataclasses import dataclass, replace
from typing import Self

from bot.engine.errors import Refusal
from bot.engine.game import Game
from bot.model.events import Event, Played
from bot.model.games import GameRecord, Result, Status
from bot.model.history import Listing
from bot.model.outbox import Topic
from bot.model.players import Caller, Seat
from bot.model.views import Action
from bot.modes.daily import refusals
from bot.modes.daily.course import Course, reached_alone
from bot.modes.daily.credit import credit_deal
from bot.modes.daily.shares import share_of
from bot.modes.daily.store import visits
from bot.modes.daily.values import LATE_SECONDS, DailyKind, DealAttempt
from bot.service.errors import GameDeleted
from bot.service.mode import Mode
from bot.store import outbox
from bot.store.database import Connection


@dataclass(frozen=True)
class DailyMode(Mode[DealAttempt]):
    """A player's attempt at a daily. It can be finished, unranked, for some hours after the day."""

    name = "daily"
    keeps_par = True

    attempt: DealAttempt
    typed: int = 0
    """How many moves have just been typed in one go."""

    @property
    def is_open(self) -> bool:
        """Whether its day is still running."""
        return self.now < self.attempt.daily.day.closes_at

    @property
    def is_late(self) -> bool:
        """Whether its day has closed, and it can still be won for the streak."""
        return not (self.is_open or self.closed() or self.record.won)

    @property
    def private(self) -> bool:
        return True

    @property
    def course(self) -> Course:
        return Course.unpack(self.record.mode_state)

    @property
    def alone(self) -> Result:
        return reached_alone(self.record)

    def objection(self, action: Action) -> Refusal | None:
        if action not in (Action.LOOK_BACK, Action.COPY_DEAL) or not (self.is_open or self.is_late):
            return super().objection(action)
        if action is Action.COPY_DEAL:
            return refusals.DealIsSecret()
        if self.is_late:
            return refusals.LockedUntilEnded(self.record)
        if self.record.won or self.record.status is Status.RESIGNED:
            return refusals.LockedUntilClosed()
        return refusals.LockedUntilClosedAndEnded()

    def closed(self) -> Refusal | None:
        # A resigned game is final once the day has closed, because its solution is then on show.
        resigned = self.record.status is Status.RESIGNED
        if self.now >= self._expires_at or (resigned and not self.is_open):
            return refusals.DailyClosed()
        return None

    def warning(self, action: Action) -> Refusal | None:
        if action is Action.HINT and not self.seat.helped:
            if self.attempt.visit.ranked and self.is_open and not self.attempt.visit.struck:
                return refusals.HintFixesRank(cards_home=self.alone.cards_home)
            return refusals.HintMarksAssisted()
        if action is Action.RESIGN and self.is_late:
            return refusals.ResigningIsFinal()
        return None

    def listing(self) -> Listing | None:
        day = self.attempt.daily.day
        return Listing(self.record.ended_at or self._expires_at, day.closes_at, day=day.date)

    def play(self, text: str) -> tuple[Self, Event | None]:
        after, event = super().play(text)
        return replace(after, typed=len(event.plays) if isinstance(event, Played) else 0), event

    def played(self, game: Game) -> Self:
        after = super().played(game)
        if after.record.result == self.record.result:
            return after
        course = self.course.improved(self.alone if self.seat.helped else None)
        return after.updated(mode_state=course.pack())

    def taken_back(self, game: Game) -> Self:
        after, moves = super().taken_back(game), self.record.game.move_count
        if game.move_count >= moves:
            return after
        return after.updated(mode_state=self.course.taken_back(moves, self.record.won).pack())

    def details(self) -> DealAttempt:
        return replace(self.attempt, alone=self.alone) if self.seat.helped else self.attempt

    async def with_extras(self, db: Connection, improved: bool) -> Self:
        share = await share_of(db, self.attempt.visit, self.now)
        return replace(self, attempt=replace(self.attempt, share=share))

    @classmethod
    async def load(cls, db: Connection, record: GameRecord, seat: Seat, now: int) -> Self:
        visit = await visits.of_game(db, record.id)
        if visit is None:
            raise GameDeleted
        mode = cls(record, seat, now, DealAttempt(visit))
        if now >= mode._expires_at and record.status.takes_moves:
            return replace(mode, record=record.expired())
        return mode

    async def save(self, db: Connection, before: Self | None) -> None:
        visit, result = self.attempt.visit, self.record.result
        if self.typed > 1 and self.is_open:
            await visits.note_list(db, visit.id, self.typed)
        if before is None:
            await visits.save_game(db, visit.id, self.record.id)
        elif result and result != before.record.result:
            await credit_deal(db, visit, result, self.alone, self.now)
            if self.is_open and not result.assisted:
                await visits.save_deal_seconds(db, visit.id, self.now - self.record.started_at)
        elif self.course != before.course:
            await outbox.refresh(db, Topic(DailyKind.SHARE, visit.id))

    @classmethod
    async def typed_target(cls, db: Connection, game_id: int, caller: Caller, now: int) -> int:
        """Prefer the daily that the player has open in the server where they are typing."""
        if caller.server_id is None:
            return game_id
        here = await visits.games_in(db, caller.server_id, caller.id, now - LATE_SECONDS)
        return game_id if not here or game_id in here.values() else here[max(here)]

    @property
    def _expires_at(self) -> int:
        return self.attempt.daily.day.late_until
