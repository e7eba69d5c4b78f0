"""Together mode: one table that belongs to a channel, on which anyone there may move."""

import hashlib
from dataclasses import dataclass, replace
from typing import Self

from bot.engine.choices import Choice, reading_of
from bot.engine.errors import Refusal
from bot.engine.game import Game
from bot.engine.notation import Reading, read_moves
from bot.engine.position import Position
from bot.model.events import Event, Hinted
from bot.model.games import GameRecord
from bot.model.history import Listing
from bot.model.players import OWN_SLOT, Caller, Seat
from bot.model.views import Action, TableView
from bot.modes.together import store as together
from bot.modes.together.refusals import (
    EndsForEveryone,
    NotTheirsToEnd,
    NoUndo,
    RepeatedSlip,
    SeveralPlays,
    TableEnded,
    TableUnderWay,
    TooSoon,
)
from bot.modes.together.values import Member, SharedTable, Slip, TableScore, TogetherDetails
from bot.service.coach import hint_given, next_in_plan
from bot.service.errors import GameDeleted
from bot.service.mode import Mode
from bot.store import seats
from bot.store.database import Connection

WAIT_SECONDS, PLAYING_SECONDS, IDLE_SECONDS = 10, 120, 3600
_CHECK_SECONDS = 2  # by when a turn's own answer has usually shown it


@dataclass(frozen=True)
class TogetherMode(Mode[TogetherDetails]):
    """A channel's game. It has no undo, since `Referee` takes back any move that loses it."""

    name = "together"
    can_be_stuck = False
    one_player = False
    names_players = True

    table: SharedTable
    members: dict[int, Member]
    best: TableScore | None = None
    score: TableScore | None = None

    @property
    def private(self) -> bool:
        return False

    @property
    def needs_name(self) -> bool:
        return not (self.seat.may_be_named or self.record.status.over)

    @property
    def autoplay(self) -> bool:
        return True

    def choices(self) -> tuple[Choice, ...]:
        """Leave out whatever would repeat a slip."""
        if not self.table.refuted:
            return super().choices()
        return tuple(each for each in super().choices() if not self._repeats_slip(each))

    def _repeats_slip(self, choice: Choice) -> bool:
        position = self.record.game.position
        for play in reading_of(position, choice).plays:
            if self.bars(position := position.after(*play.moves(position))):
                return True
        return False

    def bars(self, position: Position) -> bool:
        return _fingerprint(position) in self.table.refuted.split()

    def objection(self, action: Action) -> Refusal | None:
        if self.record.status.over:
            return super().objection(action)
        if action in (Action.UNDO, Action.RETRY):
            return NoUndo()
        if action in (Action.LOOK_BACK, Action.COPY_DEAL):
            return TableUnderWay()
        if action is Action.RESIGN and not (
            self.seat.moderator or self._is_theirs or self._is_idle
        ):
            return NotTheirsToEnd()
        return None

    def closed(self) -> Refusal | None:
        return TableEnded() if self.record.status.over else None

    def is_final(self, action: Action) -> bool:
        return action is Action.MOVE or super().is_final(action)

    def warning(self, action: Action) -> Refusal | None:
        return EndsForEveryone() if action is Action.RESIGN else None

    def listing(self) -> Listing | None:
        return None

    def play(self, text: str) -> tuple[Self, Event | None]:
        self.require(Action.MOVE)
        reading = read_moves(self.record.game.position, text, autoplay=True)
        if len(reading.plays) > 1:
            raise SeveralPlays
        return self.take_turn(reading)

    def take_turn(self, reading: Reading) -> tuple[Self, Event | None]:
        if self.bars(reading.position):
            raise RepeatedSlip
        wait = self.table.last_turn_at + WAIT_SECONDS - self.now
        if wait > 0 and self.table.last_author == self.seat.number and self._others_are_playing:
            raise TooSoon(seconds=wait)
        table = replace(
            self.table, last_author=self.seat.number, last_turn_at=self.now, last_slip=None
        )
        return Mode.take_turn(replace(self, table=table), reading)

    def helped(self) -> Self:
        """Count a hint as a slip, once for each position."""
        here, table = _fingerprint(self.record.game.position), self.table
        if here not in table.hinted.split():
            table = replace(table, slips=table.slips + 1, hinted=f"{table.hinted} {here}".lstrip())
        table = replace(table, hinted_revision=self.record.revision)
        return replace(super().helped(), table=table)

    def slipped(self, game: Game, slip: Slip, lost: Position) -> Self:
        """Return the table taken back, with one more slip. No play may lead to `lost` again."""
        refuted = f"{self.table.refuted} {_fingerprint(lost)}".lstrip()
        table = replace(self.table, slips=self.table.slips + 1, last_slip=slip, refuted=refuted)
        return replace(self.taken_back(replace(game, undone="")), table=table)

    def with_guest(self, seat: Seat) -> Self | None:
        if self.record.status.over:
            return None
        number = self.table.seats_given
        return replace(
            self,
            seat=replace(seat, number=number),
            table=replace(self.table, seats_given=number + 1),
            members=self.members | {number: Member.at(seat)},
        )

    def details(self) -> TogetherDetails:
        return TogetherDetails(self.table, self.members, self.best, self.score)

    def view(self, event: Event | None = None) -> TableView[TogetherDetails]:
        """Keep a hint on show for everyone, since the channel has paid a slip for it."""
        view = super().view(event)
        if self.record.status.over or isinstance(event, Hinted):
            return view
        asked_here = self.table.hinted_revision == self.record.revision
        return replace(view, advice=(hint_given if asked_here else next_in_plan)(self.record))

    async def with_extras(self, db: Connection, improved: bool) -> Self:
        if not self.record.status.over:
            return self
        best = await together.best_before(db, self.table.channel_id, self.record)
        return replace(self, best=best, score=await together.score(db, self.record.id))

    @classmethod
    async def load(cls, db: Connection, record: GameRecord, seat: Seat, now: int) -> Self:
        found = await together.load(db, record.id)
        if found is None:
            raise GameDeleted
        return cls(record, seat, now, *found)

    async def save(self, db: Connection, before: Self | None) -> None:
        over = self.record.status.over
        if before is None or (before.table, before.record.status.over) != (self.table, over):
            await together.save(db, self.record.id, self.table, under_way=not over)
        if before and before.record.version != self.record.version:
            await together.schedule_check(db, self.record.id, self.table, self.now + _CHECK_SECONDS)
            if self.record.won:
                await together.fix_score(db, self.record)
        if self.members[self.seat.number].active_at != self.now:
            await together.mark_active(db, self.record.id, self.seat.player_id, self.now)

    @classmethod
    async def typed_target(
        cls, db: Connection, game_id: int, caller: Caller, now: int
    ) -> int | None:
        """Mean a channel's table only in that channel, and the player's own game elsewhere."""
        here = await together.under_way_in(db, caller.channel_id or 0)
        if here == game_id or await together.channel_of(db, game_id) == caller.channel_id:
            return here or game_id
        if here and await seats.is_seated(db, here, caller.id):
            return here
        return await seats.in_slot(db, caller.id, OWN_SLOT)

    @property
    def _is_theirs(self) -> bool:
        """Whether they alone have played on it or, before any move, started it."""
        return ({turn.author for turn in self.record.game.turns} or {0}) == {self.seat.number}

    @property
    def _is_idle(self) -> bool:
        return self.now >= self.table.last_turn_at + IDLE_SECONDS

    @property
    def _others_are_playing(self) -> bool:
        others = (member for number, member in self.members.items() if number != self.seat.number)
        return any(self.now < member.active_at + PLAYING_SECONDS for member in others)


def _fingerprint(position: Position) -> str:
    """Return a short hash that is the same whichever empty row or free cell was used."""
    piles = sorted(" ".join(card.code for card in row) for row in position.rows)
    cells = sorted(card.code for card in position.cells if card)
    return hashlib.sha256(repr((piles, cells)).encode()).hexdigest()[:16]
