"""Loading, changing and saving games, and deciding which game a player has in play."""

import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.engine.game import Game
from bot.engine.position import Position
from bot.model.events import Event, OutOfDate
from bot.model.games import GameRecord, GameVersion, Origin, Status
from bot.model.players import OWN_SLOT, Caller, Seat, Slot
from bot.model.views import Action, Summary, TableView
from bot.service.analyzer import DealAnalyzer
from bot.service.errors import GameDeleted, NoGame, NoGameHere, NotYours, require_name
from bot.service.mode import Mode
from bot.service.refusals import NoTableHere
from bot.service.summaries import completed
from bot.store import deals, games, guides, players, results, seats
from bot.store.database import Connection, Database, StoreError

_GUIDED_GAMES = 3

M = TypeVar("M", bound=Mode)
Change = Callable[[Mode], tuple[Mode, Event | None]]


class GameRepository:
    """Loads stored games as instances of their modes, saves changes, and builds their views.

    A change to a game locks that game. A change to a player's seats locks the player first.
    """

    def __init__(
        self,
        database: Database,
        analyzer: DealAnalyzer,
        now: Callable[[], int],
        modes: Iterable[type[Mode]],
    ) -> None:
        self._database, self._analyzer, self._now = database, analyzer, now
        self.modes = {mode.name: mode for mode in modes}

    # Finding

    async def in_play(self, caller: Caller, action: Action = Action.MOVE) -> int:
        """Return the id of the game that a typed command acts on, or raise `NoGame`.

        That is the table that the caller last saw in their channel. Where they have seen none, it
        is the game in play. Any other game stands in only for an action that is not final.
        """
        async with self._database.read() as db:
            found = await seats.in_play(db, caller.id, caller.channel_id)
            if found is None:
                raise NoGame
            expected = found.last_seen or found.game_id
            if expected != found.game_id and not (await self.load(db, expected, caller)).closed():
                return expected
            meant = await self.modes[found.mode].typed_target(
                db, found.game_id, caller, self._now()
            )
            if meant is None:
                raise NoGameHere
            if meant != expected and (await self.load(db, meant, caller)).is_final(action):
                raise NoTableHere
        return meant

    async def in_slot(self, db: Connection, caller: Caller, slot: Slot) -> Mode | None:
        game_id = await seats.in_slot(db, caller.id, slot)
        return None if game_id is None else await self.load(db, game_id, caller)

    async def load(self, db: Connection, game_id: int, viewer: Caller) -> Mode:
        """Load anyone's game: from the viewer's seat if they have one, or else from its first.

        The seat has the only name that may be shown where the viewer is, which may be none.
        """
        found = await games.load(db, game_id, viewer.id, viewer.channel_id)
        if found is None:
            raise GameDeleted
        record, seat = found
        if seat.player_id == viewer.id:
            at_hand = seat.at_hand and (seat.name, seat.place_id) == (viewer.name, viewer.place_id)
            seat = replace(seat, name=viewer.name, moderator=viewer.moderator, at_hand=at_hand)
        elif seat.may_be_named:
            seat = replace(seat, name=await seats.name_in(db, viewer.place_id, seat.player_id))
        else:
            seat = replace(seat, name="")
        seat = replace(seat, place_id=viewer.place_id)
        return await self.modes[record.mode].load(db, record, seat, self._now())

    async def load_seated(self, db: Connection, game_id: int, caller: Caller) -> Mode:
        """Load a game at which the caller has a seat, or raise `NotYours`."""
        mode = await self.load(db, game_id, caller)
        if mode.seat.player_id != caller.id:
            raise NotYours(mode.view())
        return mode

    async def get(
        self, caller: Caller, game_id: int | None = None, action: Action = Action.LOOK_BACK
    ) -> Mode:
        """Load the caller's game of that id or, with no id, the one that they mean `action` for."""
        game_id = game_id or await self.in_play(caller, action)
        async with self._database.read() as db:
            return await self._for_caller(db, await self.load(db, game_id, caller), caller)

    async def watch(self, caller: Caller, game_id: int | None) -> Mode:
        """Load a game to look back on: the caller's, or anyone's that is public and finished.

        Raises `NotYours` for any other. The seat says whose it is.
        """
        try:
            return await self.get(caller, game_id)
        except NotYours as theirs:
            if theirs.view.private or not theirs.view.record.status.over:
                raise
            async with self._database.read() as db:
                return await self.load(db, theirs.view.record.id, caller)

    async def _for_caller(self, db: Connection, mode: M, caller: Caller) -> M:
        """Return a game from the caller's seat, which is a new one if the mode has room for it."""
        if mode.seat.player_id == caller.id:
            return mode
        seated = mode.with_guest(await self.seat_for(db, caller, mode.record))
        if seated is None:
            raise NotYours(mode.view())
        return seated

    async def seat_for(self, db: Connection, caller: Caller, record: GameRecord) -> Seat:
        """Return a seat that the caller would have at a game. It is not stored."""
        helped = record.deal is not None and await deals.was_helped(db, caller.id, record)
        return Seat(
            caller.id,
            caller.name,
            await players.preferences(db, caller.id),
            helped=helped,
            place_id=caller.place_id,
            named=caller.by_name,
            moderator=caller.moderator,
        )

    # Changing

    async def change(
        self, caller: Caller, seen: GameVersion | None, change: Change, action: Action = Action.MOVE
    ) -> TableView:
        """Change the game that was seen, or that is meant, in a transaction. Return its view.

        If the game has moved on since it was seen, nothing is changed and the event is `OutOfDate`.
        """
        game_id = seen.game_id if seen else await self.in_play(caller, action)
        async with self._database.write(game_id) as db:
            before = await self._take_seat(db, game_id, caller, action is Action.MOVE)
            looking_at = seen or caller.looking_at
            current = (
                not looking_at
                or looking_at.game_id != game_id
                or looking_at == before.record.version
            )
            after, event = change(before) if current else (before, OutOfDate())
            after = await self.save(db, before, after)
        await self.note_seen(caller, after)
        return await self.view(after, event, improved=after.record.result != before.record.result)

    async def sit(self, caller: Caller, game_id: int) -> TableView:
        """Give the caller a seat at a game that anyone may join, and put it in play."""
        async with self._database.write(caller.id) as db:
            await db.lock(game_id)
            mode = await self._take_seat(db, game_id, caller, to_play=True)
            mode = await self.put_in_play(db, caller, await self.save(db, mode, mode))
        return await self.view(mode)

    async def _take_seat(self, db: Connection, game_id: int, caller: Caller, to_play: bool) -> Mode:
        """Load a game from the caller's seat, storing that if it is new. May raise `WouldName`."""
        stored = await self.load(db, game_id, caller)
        mode = await self._for_caller(db, stored, caller)
        if to_play and mode.needs_name:
            require_name(caller, mode.seat.preferences)
            await seats.mark_named(db, game_id, caller.id)
            return await self._take_seat(db, game_id, caller, to_play)
        if stored.seat.player_id != caller.id:
            await players.ensure(db, caller)
            await seats.insert(db, game_id, mode.seat)
            await mode.save(db, stored)
        return mode

    async def note_seen(self, caller: Caller, mode: Mode) -> None:
        """Note that the caller is being shown this game, unless it is the one at hand already."""
        if not mode.seat.at_hand:
            # Whatever was done is saved, so it must be shown. A guest may have taken no seat yet.
            with suppress(StoreError, NotYours):
                await self.turn_to(caller, mode.record.id)

    async def turn_to(self, caller: Caller, game_id: int) -> Mode:
        """Make one of the caller's games the one at hand. If it has closed, it is only seen."""
        async with self._database.write(caller.id) as db:
            mode = await self.load_seated(db, game_id, caller)
            if not mode.closed():
                return await self.put_in_play(db, caller, mode)
            await players.ensure(db, caller)
            await seats.mark_seen(db, game_id, caller)
            return mode

    async def put_in_play(self, db: Connection, caller: Caller, mode: M) -> M:
        """Make typed commands act on this game. The transaction must have locked its player."""
        await players.ensure(db, caller)  # their server may be new
        await seats.put_in_play(db, mode.record.id, caller.id, mode.slot)
        await seats.mark_seen(db, mode.record.id, caller)
        return replace(mode, seat=replace(mode.seat, in_play=True, at_hand=True, slot=mode.slot))

    async def prepare(
        self,
        db: Connection,
        caller: Caller,
        mode: type[Mode],
        start: Position,
        deal: int | None,
        origin: Origin,
    ) -> tuple[GameRecord, Seat]:
        """Return the record and the seat of a new game, with any past on its deal carried over."""
        game = Game.from_history(start)
        record = GameRecord(new_id(), mode.name, game, deal, origin, self._now())
        seat = await self.seat_for(db, caller, record)
        seat = replace(seat, hidden=caller.in_private and mode.slot == OWN_SLOT)
        if mode.names_players:
            require_name(caller, seat.preferences)
        await players.ensure(db, caller)
        times = await guides.count(db, caller.id, f"{mode.name} {start.variant.key}")
        seat = replace(seat, guided=times <= _GUIDED_GAMES)
        past = None if deal is None else (await deals.history(db, caller.id, record)).best_home
        return replace(record, took_back=past is not None), seat

    async def add(self, db: Connection, caller: Caller, mode: M) -> M:
        """Store a new game, and put it in play."""
        await games.insert(db, mode.record)
        await seats.insert(db, mode.record.id, mode.seat)
        return await self.put_in_play(db, caller, await mode.save(db, None) or mode)

    async def save(self, db: Connection, before: M, after: M) -> M:
        """Store what differs between two states of a game. The transaction must have locked it."""
        if _button_state(after.record) != _button_state(before.record):
            after = after.updated(revision=before.record.revision + 1)
        record, player_id = after.record, after.seat.player_id
        if record != before.record:
            await games.update(db, record)
        if after.seat.helped and not before.seat.helped:
            await deals.mark_helped(db, player_id, record)
        listing = after.listing()
        changed = (record.result, listing) != (before.record.result, before.listing())
        if record.result and listing and changed:
            listing = listing._replace(keeps_par=after.keeps_par, apart=after.counts_apart)
            await results.save(db, player_id, record, record.result, listing)
        elif before.listing() and not listing:
            await results.delete(db, player_id, record.id)
        return await after.save(db, before) or after

    # Showing

    async def view(
        self, mode: Mode, event: Event | None = None, *, improved: bool = False
    ) -> TableView:
        """Return all that there is to show of a game. It may search, so never in a transaction."""
        mode = await self.checked_for_stuck(mode)
        record, player_id, summary = mode.record, mode.seat.player_id, None
        if record.status.over:
            best = record.result.cards_home if record.result else record.game.position.cards_home
            summary = Summary(best, await self._analyzer.analysis_soon(record, player_id))
        if summary or improved:
            with suppress(StoreError):  # the move is saved, so it must be shown
                async with self._database.read() as db:
                    mode = await mode.with_extras(db, improved)
                    summary = summary and await completed(db, mode, summary)
        return replace(mode.view(event), summary=summary)

    async def checked_for_stuck(self, mode: Mode) -> Mode:
        """Return the game, ended and stored as stuck if a short search proves that it is."""
        record = mode.record
        if record.status.over or not mode.can_be_stuck or mode.objection(Action.MOVE):
            return mode
        if not await self._analyzer.is_stuck(record.game.position):
            return mode
        with suppress(StoreError):  # the next look at the game tries again
            async with self._database.write(record.id) as db:
                stored = await self.load(db, record.id, Caller(mode.seat.player_id, ""))
                if stored.record == record:
                    await self.save(db, stored, stored.ended(Status.STUCK))
        return mode.ended(Status.STUCK)


def new_id() -> int:
    """Return an id that is unique across processes, grows with time, and is no clue to the deal."""
    return time.time_ns() // 1000 << 10 | secrets.randbits(10)


def _button_state(record: GameRecord) -> object:
    """Return what a table's buttons depend on. Being found stuck changes no move's meaning."""
    return record.game, record.mode_state, record.status.takes_moves
