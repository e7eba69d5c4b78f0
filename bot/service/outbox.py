"""The queue of what is to be sent unasked, and the record of what has been sent."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.model.games import GameVersion
from bot.model.outbox import Item, Kind, SentMessage, Shards, Topic
from bot.store import messages, outbox, servers
from bot.store.database import Database


@dataclass(frozen=True)
class Outbox:
    """Hands out the items that are due, and notes what has become of each."""

    database: Database
    now: Callable[[], int]

    async def due_kinds(self, shards: Shards) -> list[str]:
        async with self.database.read() as db:
            return await outbox.due_kinds(db, shards, self.now())

    async def due(self, kind: str, shards: Shards) -> list[Item]:
        async with self.database.read() as db:
            return await outbox.due(db, kind, shards, self.now())

    async def settle(self, item: Item, again_at: int | None) -> None:
        """Note that an item has been dealt with, for good or until then."""
        async with self.database.write(item.topic.subject_id) as db:
            await outbox.settle(db, item, again_at)

    async def postpone(self, item: Item, seconds: int) -> None:
        """Note that an item has failed, and is to be tried again after a pause."""
        async with self.database.write(item.topic.subject_id) as db:
            await outbox.postpone(db, item.topic, self.now() + seconds)


@dataclass(frozen=True)
class SentMessages:
    """Remembers which message shows each topic."""

    database: Database

    async def load(self, topic: Topic) -> SentMessage | None:
        async with self.database.read() as db:
            return await messages.load(db, topic)

    async def record(
        self,
        topic: Topic,
        sent: SentMessage,
        *,
        game_id: int | None = None,
        player_id: int | None = None,
    ) -> SentMessage | None:
        """Record a message that the outbox is to keep true. Returns any other that it replaces."""
        async with self.database.write(topic.subject_id) as db:
            earlier = await messages.load(db, topic)
            if sent.server_id:
                await servers.ensure(db, sent.server_id)
            await messages.save(db, topic, sent, game_id, player_id)
            if topic.kind != Kind.PERSONAL:  # it may have changed while it was being sent
                await outbox.refresh(db, topic)
        return earlier if earlier and earlier.message_id != sent.message_id else None

    async def record_table(
        self,
        shown: GameVersion,
        sent: SentMessage,
        player_id: int | None,
        loser: Callable[[SentMessage, bool], SentMessage | None],
    ) -> SentMessage | None:
        """Make a message a game's live table, and return the message that must go, if any.

        If another is live, `loser` is given that one and whether the game has moved on, and says
        which must go. Unless that is the other, it stays live.
        """
        async with self.database.write(shown.game_id) as db:
            live, moved_on = await messages.live_table(db, shown)
            other = live if live and live.message_id != sent.message_id else None
            going = loser(other, moved_on) if other else None
            if going is other:
                await messages.save(
                    db, Topic(Kind.TABLE, shown.game_id), sent, shown.game_id, player_id
                )
        return going

    async def update(self, topic: Topic, sent: SentMessage, **changes: object) -> None:
        """Change fields of a recorded `SentMessage`."""
        async with self.database.write(topic.subject_id) as db:
            await messages.update(db, topic, sent.message_id, **changes)

    async def take(self, topic: Topic, message_id: int | None = None) -> SentMessage | None:
        """Forget a topic's message, and return it. With an id, only if it is that message."""
        async with self.database.write(topic.subject_id) as db:
            return await messages.take(db, topic, message_id)

    async def claim_replay(
        self, game_id: int, channel_id: int, line: str, server_id: int | None
    ) -> bool:
        """Note that a channel is shown a replay. Returns False if it has been shown it before."""
        async with self.database.write(game_id) as db:
            if server_id:
                await servers.ensure(db, server_id)
            return await messages.claim_replay(db, game_id, channel_id, line, server_id)

    async def release_replay(self, game_id: int, channel_id: int, line: str) -> None:
        async with self.database.write(game_id) as db:
            await messages.release_replay(db, game_id, channel_id, line)
