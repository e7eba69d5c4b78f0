"""Giving a player their result of a day, and having it posted."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.model.outbox import SentMessage, Topic, shard_key
from bot.model.players import ONLOOKER, Caller
from bot.modes.daily import refusals
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.puzzle_mode import DailyPuzzleMode
from bot.modes.daily.shares import share_of, share_of_puzzles
from bot.modes.daily.store import visits
from bot.modes.daily.values import DailyKind, Share, Visit
from bot.service.errors import GameDeleted, require_name
from bot.service.repository import GameRepository
from bot.store import outbox, players
from bot.store.database import Database


@dataclass(frozen=True)
class Sharing:
    """Finds a day's result from any of its games, or from the message that shares it."""

    games: GameRepository
    database: Database
    now: Callable[[], int]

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
