"""What holds for a whole server, from whom it excludes to whether it still has Alleys."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.model.outbox import Shards
from bot.service.feature import Features
from bot.store import exclusions, messages, players, servers, spent
from bot.store.database import NOBODY, Database
from bot.store.servers import Presence

_DAY = 24 * 3600
KEPT_AFTER_REMOVAL, KEPT_UNUSED, KEPT_MESSAGES = 7 * _DAY, 400 * _DAY, 30 * _DAY


@dataclass(frozen=True)
class Servers:
    """Notes each server's comings and goings, and deletes the data of one that has gone."""

    database: Database
    now: Callable[[], int]
    features: Features

    async def mark_seen(self, server_id: int, name: str | None) -> None:
        """Note that a server has Alleys, because a command was used there or the bot is in it."""
        async with self.database.read() as db:
            presence = await servers.presence(db, server_id)
        if presence and self._is_outdated(presence, name):
            async with self.database.write(server_id) as db:
                await servers.mark_seen(db, server_id, name, self.now())

    async def mark_removed(self, server_id: int) -> None:
        async with self.database.write(server_id) as db:
            await servers.mark_removed(db, server_id, self.now())

    async def exclude(self, server_id: int, player_id: int, excluded: bool) -> None:
        """Take a member out of all of a server's rankings, past and future, or put them back."""
        async with self.database.write(player_id) as db:
            await players.lock_games(db, player_id)
            if await exclusions.save(db, server_id, player_id, excluded):
                for feature in self.features:
                    await feature.exclusion_changed(db, server_id, player_id, excluded)

    async def only_channel(self, server_id: int) -> int | None:
        """Return the channel outside which a server wants every answer private, if it has one."""
        async with self.database.read() as db:
            return await servers.only_channel(db, server_id)

    async def language(self, server_id: int) -> str | None:
        """Return the code of the language that a server's admins have chosen, if any."""
        async with self.database.read() as db:
            return await servers.language(db, server_id)

    async def tidy(self, shards: Shards, joined: Mapping[int, str | None]) -> None:
        """Delete what has expired. `joined` has the names of the servers that the bot is in.

        A server that is not among them may still have the commands, so that alone deletes nothing.
        """
        async with self.database.write(NOBODY) as db:
            await spent.delete_old(db, self.now())
            await messages.delete_old(db, self.now() - KEPT_MESSAGES)
            for feature in self.features:
                await feature.tidy(db, self.now() - KEPT_MESSAGES)
        async with self.database.read() as db:
            presences = await servers.presences(db, shards)
        for server_id, presence in presences.items():
            if server_id in joined or not (presence.seen_at or presence.removed_at):
                if self._is_outdated(presence, joined.get(server_id)):
                    await self.mark_seen(server_id, joined.get(server_id))
            elif self._has_gone(presence):
                async with self.database.write(server_id) as db:
                    if await servers.presence(db, server_id) == presence:
                        for feature in self.features:
                            await feature.drop_server(db, server_id)
                        await servers.delete(db, server_id)
                await self.database.scrub()

    def _is_outdated(self, presence: Presence, name: str | None) -> bool:
        stale = (presence.seen_at or 0) + _DAY <= self.now()
        return stale or presence.removed_at is not None or name not in (None, presence.name)

    def _has_gone(self, presence: Presence) -> bool:
        if presence.removed_at is not None:
            return self.now() >= presence.removed_at + KEPT_AFTER_REMOVAL
        return self.now() >= (presence.seen_at or 0) + KEPT_UNUSED
