"""Daily mode: a private game on a server's deal of the day, ranked until the day closes."""

from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Self

from bot.engine.cards import DECK
from bot.engine.errors import Refusal
from bot.engine.game import Game, unpack_moves
from bot.engine.position import HOME
from bot.model.games import GameRecord, Result, Status
from bot.model.history import Listing
from bot.model.outbox import Topic
from bot.model.players import Caller, Seat
from bot.model.stats import streak_of
from bot.model.views import Action
from bot.modes.daily import refusals
from bot.modes.daily.course import Course
from bot.modes.daily.scoring import Scoresheet
from bot.modes.daily.store import dailies, members, posts
from bot.modes.daily.values import LATE_SECONDS, Attempt, DailyKind, Entry, Score, Share
from bot.service.errors import GameDeleted
from bot.service.mode import Mode
from bot.store import outbox
from bot.store.database import Connection


@dataclass(frozen=True)
class DailyMode(Mode[Attempt]):
    """A player's attempt at a daily. It can be finished, unranked, for some hours after the day."""

    name = "daily"
    keeps_par = True

    attempt: Attempt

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
        """The best that the player reached before any help, which may be the deal as it lay."""
        result = self.record.result
        if result and not result.assisted:
            return result
        return self.course.alone or Result(self.record.game.start.cards_home, 0, assisted=False)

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
            if self.attempt.ranked and self.is_open and not self.attempt.struck:
                return refusals.HintFixesRank(cards_home=self.alone.cards_home)
            return refusals.HintMarksAssisted()
        if action is Action.RESIGN and self.is_late:
            return refusals.ResigningIsFinal()
        return None

    def listing(self) -> Listing | None:
        day = self.attempt.daily.day
        return Listing(self.record.ended_at or self._expires_at, day.closes_at, day=day.date)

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

    def details(self) -> Attempt:
        return replace(self.attempt, alone=self.alone) if self.seat.helped else self.attempt

    async def with_extras(self, db: Connection, improved: bool) -> Self:
        return replace(self, attempt=replace(self.attempt, share=await self.share(db)))

    async def share(self, db: Connection) -> Share | None:
        """Return the result in the form in which it is shared, or None before the first move."""
        daily, result, player_id = self.attempt.daily, self.record.result, self.seat.player_id
        if result is None:
            return None
        member = await members.load(db, daily.server_id, player_id, daily.day.streak_days(self.now))
        line, start = unpack_moves(self.record.best_line), self.record.game.start.cards_home
        homeward = (move.target == HOME for move in line[: result.moves])
        return Share(
            player_name=member.name,
            daily=daily,
            result=result,
            alone=self.alone,
            ranked=await self._is_ranked(db),
            progress=tuple(accumulate(homeward, initial=start))[1:],
            take_backs=self.course.take_backs,
            streak=member.streak.current,
        )

    @classmethod
    async def load(cls, db: Connection, record: GameRecord, seat: Seat, now: int) -> Self:
        attempt = await dailies.attempt(db, record.id)
        if attempt is None:
            raise GameDeleted
        mode = cls(record, seat, now, attempt)
        if now >= mode._expires_at and record.status.takes_moves:
            return replace(mode, record=record.expired())
        return mode

    async def save(self, db: Connection, before: Self | None) -> None:
        if before is None:
            await dailies.insert_attempt(db, self.record.id, self.seat.player_id, self.attempt)
            return
        if self.record.won and not before.record.won:
            await self._save_streak(db)
        if self.record.result != before.record.result and self.attempt.ranked and self.is_open:
            await Scoresheet(db, self.attempt.daily).enter(self.seat.player_id, self._entry)
        if (self.record.result, self.course) != (before.record.result, before.course):
            await outbox.refresh(db, Topic(DailyKind.SHARE, self.record.id))

    @classmethod
    async def typed_target(cls, db: Connection, game_id: int, caller: Caller, now: int) -> int:
        """Prefer the daily that the player has open in the server where they are typing."""
        if caller.server_id is None:
            return game_id
        here = await dailies.attempts_in(db, caller.server_id, caller.id, now - LATE_SECONDS)
        return game_id if not here or game_id in here.values() else here[max(here)]

    @property
    def _expires_at(self) -> int:
        return self.attempt.daily.day.closes_at + LATE_SECONDS

    @property
    def _entry(self) -> Entry:
        alone, result = self.alone, self.record.result
        helped = result if result and result.assisted else None
        return Entry(Score(alone.cards_home, 1, alone.moves), alone, helped)

    async def _is_ranked(self, db: Connection) -> bool:
        """Whether the day's leaderboard has this result, and not an earlier one or none."""
        entry = await Scoresheet(db, self.attempt.daily).ranked.entry(self.seat.player_id)
        return entry is not None and self.record.result == (entry.helped or entry.alone)

    async def _save_streak(self, db: Connection) -> None:
        daily, player_id = self.attempt.daily, self.seat.player_id
        # Counted afresh, because a late finish can join two runs. Both may be won at one moment.
        await db.lock(daily.server_id ^ player_id)
        played = await members.days_played(db, daily.server_id, player_id)
        won = [day.number for day in played if day.cards_home == len(DECK)]
        for count, day in enumerate(won, 1):
            if day >= daily.day.number:
                run = streak_of(won[:count]).current
                await members.save_streak(db, daily.server_id, player_id, day, run)
        if next_game := await dailies.game_of(db, daily.server_id, daily.day.number + 1, player_id):
            await outbox.refresh(db, Topic(DailyKind.SHARE, next_game))  # it shows the streak
        await dailies.mark_won(db, daily)
        await posts.refresh_from(db, daily.server_id, daily.day.number)
