"""Playing a day's deal, and sharing a day's result."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from bot.model.games import Origin
from bot.model.outbox import SentMessage, Topic, shard_key
from bot.model.players import ONLOOKER, Caller
from bot.model.views import TableView
from bot.modes.daily import refusals
from bot.modes.daily.catch_up import CatchUpMode
from bot.modes.daily.days import Days, server_of
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.puzzle_mode import DailyPuzzleMode
from bot.modes.daily.shares import share_of, share_of_puzzles
from bot.modes.daily.store import visits
from bot.modes.daily.values import LATE_SECONDS, Attempt, DailyKind, Share, Visit
from bot.modes.daily.visiting import visit
from bot.service.errors import GameDeleted, require_name
from bot.service.mode import Mode
from bot.service.repository import GameRepository
from bot.store import outbox, players
from bot.store.database import Connection, Database


@dataclass(frozen=True)
class Dailies:
    """Seats players at a server's deals, and gives their results."""

    games: GameRepository
    database: Database
    now: Callable[[], int]
    days: Days

    async def play(self, caller: Caller, on: date | None = None) -> TableView:
        """Put the caller's game on a day's deal in play, starting it if they have none.

        A day that has closed is played to catch up, unless its own game can still be finished.
        """
        daily = await self.days.on(server_of(caller), on)
        async with self.database.write(caller.id) as db:
            opened = await visit(db, caller, daily, self.now())
            mode = await self._under_way(db, caller, opened) or await self._begin(
                db, caller, opened
            )
            mode = await self.games.put_in_play(db, caller, mode)
            if isinstance(mode, DailyMode):
                unfinished = await self._unfinished_before(db, caller, opened)
                mode = replace(mode, attempt=replace(mode.attempt, unfinished=unfinished))
        return await self.games.view(mode)

    async def result(self, caller: Caller, game_id: int) -> Share:
        """Return the result of the day of one of the caller's games, for their own eyes."""
        async with self.database.read() as db:
            match mode := await self.games.load_seated(db, game_id, caller):
                case DailyMode():
                    share = await share_of(db, mode.attempt.visit, self.now())
                case DailyPuzzleMode():
                    share = await mode.share(db)
                case _:
                    raise refusals.NotADaily
        if share is None:
            raise refusals.NothingToShare
        return share

    async def share(self, caller: Caller, game_id: int) -> Share:
        """Return that result for the caller's channel. May raise `WouldName`."""
        share = await self.result(caller, game_id)
        async with self.database.read() as db:
            shared = await visits.by_id(db, share.id)
            preferences = await players.preferences(db, caller.id)
        if shared and shared.daily.server_id != caller.server_id:
            raise refusals.SharedElsewhere
        require_name(caller, preferences)
        return share

    async def post_later(self, share: Share, game_id: int, server_id: int) -> None:
        """Have a result posted in its server's channel, by the outbox."""
        topic = Topic(DailyKind.NEW_SHARE, share.id, game_id)
        async with self.database.write(share.id) as db:
            await outbox.schedule(db, topic, 0, server_id, shard_key(server_id))

    async def to_post(self, waiting: Topic) -> tuple[Visit, Share] | None:
        """Return a result that is waiting to be posted, unless it has been withdrawn."""
        async with self.database.read() as db:
            if not await outbox.has(db, waiting):
                return None
            shared = await visits.by_id(db, waiting.subject_id)
            share = await share_of(db, shared, self.now()) if shared else None
        return (shared, share) if shared and share else None

    async def as_shared(self, share_id: int, sent: SentMessage) -> Share | None:
        """Return what a message that shares a result should say by now."""
        async with self.database.read() as db:
            if shared := await visits.by_id(db, share_id):
                return await share_of(db, shared, self.now())
            with suppress(GameDeleted):
                mode = await self.games.load(
                    db, share_id, replace(ONLOOKER, channel_id=sent.place_id)
                )
                if isinstance(mode, DailyPuzzleMode):
                    return await share_of_puzzles(
                        db, mode.seat.player_id, mode.seat.name, mode.attempt.of
                    )
        return None

    async def _under_way(self, db: Connection, caller: Caller, opened: Visit) -> Mode | None:
        for game_id in filter(None, (opened.game_id, opened.catch_up_id)):
            if not (mode := await self.games.load_seated(db, game_id, caller)).closed():
                return mode
        return None

    async def _begin(self, db: Connection, caller: Caller, opened: Visit) -> Mode:
        daily, now, games = opened.daily, self.now(), self.games
        if now < daily.day.closes_at:
            begun = await games.prepare(
                db, caller, DailyMode, daily.layout, daily.deal, Origin.DAILY
            )
            attempt = Attempt(replace(opened, game_id=begun[0].id))
            return await games.add(db, caller, DailyMode(*begun, now, attempt))
        begun = await games.prepare(
            db, caller, CatchUpMode, daily.layout, daily.deal, Origin.NUMBER
        )
        late = CatchUpMode(*begun, now).updated(mode_state=daily.day.date.isoformat())
        late = await games.add(db, caller, late)
        await visits.save_catch_up(db, opened.id, late.record.id)
        return late

    async def _unfinished_before(self, db: Connection, caller: Caller, opened: Visit) -> int | None:
        """Return the id of the caller's game of the day before, if it can still be won."""
        daily = opened.daily
        recent = await visits.games_in(db, daily.server_id, caller.id, self.now() - LATE_SECONDS)
        if game_id := recent.get(daily.day.number - 1):
            mode = await self.games.load_seated(db, game_id, caller)
            if isinstance(mode, DailyMode) and mode.is_late:
                return game_id
        return None
