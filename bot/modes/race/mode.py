"""Race mode: a private game on one of a race's deals, scored by cards home and then by time."""

from dataclasses import dataclass, replace
from typing import Self

from bot.engine.errors import Refusal
from bot.model.games import GameRecord, Status
from bot.model.history import Listing
from bot.model.outbox import Topic
from bot.model.players import OWN_SLOT, Caller, Seat
from bot.model.views import Action
from bot.modes.race.refusals import DealLeft, HelpLocked, RaceOver
from bot.modes.race.store import race_games, racers, races
from bot.modes.race.values import Race, RaceEntry, RaceKind
from bot.service.errors import GameDeleted
from bot.service.mode import Mode
from bot.store import outbox, seats
from bot.store.database import Connection


@dataclass(frozen=True)
class RaceMode(Mode[RaceEntry]):
    """One of a racer's games. Until the race is over it has no help, and gives nothing away."""

    name = "race"

    entry: RaceEntry
    username: str = ""
    """For the scoreboard's picture, which cannot draw every name. Given only to a new game."""

    @property
    def race(self) -> Race:
        return self.entry.race

    @property
    def private(self) -> bool:
        return True

    def objection(self, action: Action) -> Refusal | None:
        locked = action in (Action.HINT, Action.LOOK_BACK, Action.COPY_DEAL)
        if locked and not self.race.is_over(self.now):
            return HelpLocked()
        return super().objection(action)

    def closed(self) -> Refusal | None:
        if self.race.is_over(self.now):
            return RaceOver()
        return DealLeft() if self.entry.is_left else None

    def listing(self) -> Listing | None:
        return None

    def details(self) -> RaceEntry:
        return self.entry

    @classmethod
    async def load(cls, db: Connection, record: GameRecord, seat: Seat, now: int) -> Self:
        entry = await _entry(db, record.id)
        expired = entry.race.is_over(now) and record.status.takes_moves
        return cls(record.expired() if expired else record, seat, now, entry)

    async def save(self, db: Connection, before: Self | None) -> Self:
        record, entry, race_id = self.record, self.entry, self.race.id
        home, done = self._standing
        if before is None:
            if entry.number == 1:
                racer = (entry.racer_id, self.seat.player_id, self.username)
                await racers.insert(db, race_id, *racer, excluded=entry.place is None)
            await race_games.insert(db, record.id, entry.racer_id, entry.number, home)
        elif before._standing != (home, done):
            await db.lock(race_id)
            stored = await _entry(db, record.id)
            if stored.race.ended:
                raise RaceOver
            if stored.is_left:
                raise DealLeft
            await race_games.save_progress(db, record.id, home, self.now - record.started_at, done)
        else:
            return self
        await racers.add_up(db, entry.racer_id, len(self.race.deals))
        await races.mark_active(db, race_id, self.now)
        await outbox.refresh(db, Topic(RaceKind.SCOREBOARD, race_id))
        return replace(self, entry=await _entry(db, record.id))

    @classmethod
    async def typed_target(
        cls, db: Connection, game_id: int, caller: Caller, now: int
    ) -> int | None:
        """Mean a race only in its own channel, and the player's own game elsewhere."""
        if (await _entry(db, game_id)).race.channel_id == caller.channel_id:
            return game_id
        return await seats.in_slot(db, caller.id, OWN_SLOT)

    @property
    def _standing(self) -> tuple[int, bool]:
        """The most cards that have been home, and whether the racer has no more to play for."""
        record = self.record
        home = record.result.cards_home if record.result else record.game.start.cards_home
        return home, record.won or record.status is Status.RESIGNED


async def _entry(db: Connection, game_id: int) -> RaceEntry:
    entry = await racers.entry(db, game_id)
    if entry is None:
        raise GameDeleted
    return entry
