"""A player's name and preferences, and deleting all about them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.model.players import Caller, Preferences, Spoken
from bot.service.feature import Features
from bot.store import deals, messages, players, seats
from bot.store.database import Connection, Database

_RECENT_SECONDS = 2 * 24 * 3600


@dataclass(frozen=True)
class Players:
    """Reads and changes what is stored about a player, apart from their games."""

    database: Database
    now: Callable[[], int]
    features: Features

    async def preferences(self, caller: Caller) -> Preferences:
        async with self.database.read() as db:
            return await players.preferences(db, caller.id)

    async def prefer(self, caller: Caller, **changes: Any) -> Preferences:
        """Change fields of the caller's `Preferences`, and return them all."""
        if not changes:
            return await self.preferences(caller)
        async with self.database.write(caller.id) as db:
            before = await players.preferences(db, caller.id)
            await players.save(db, caller, chosen := replace(before, **changes))
            for feature in self.features:
                await feature.preferences_chosen(db, caller, chosen, changes.keys())
            if changes.get("private") or chosen.private != before.private:
                await self._redo_what_names(db, caller.id)
            if changes.get("private"):  # even if it was so already, which takes back any yes
                await messages.withdraw_own(db, caller.id, self._recently, private_too=False)
        return chosen

    async def spoken(self, player_id: int) -> Spoken:
        async with self.database.read() as db:
            return await players.spoken(db, player_id)

    async def note_language(self, player_id: int, code: str) -> None:
        """Keep the language that a stored player has just used. One who is not stored stays so."""
        async with self.database.read() as db:
            is_stored = await players.is_stored(db, player_id)
        if is_stored:
            async with self.database.write(player_id) as db:
                await players.save_last_language(db, player_id, code)

    async def update_name(self, caller: Caller) -> None:
        """Keep a stored player's name up to date. Someone who is not stored stays so."""
        async with self.database.read() as db:
            renamed = [await players.is_misnamed(db, caller)]
            renamed += [await feature.is_misnamed(db, caller) for feature in self.features]
        if any(renamed):
            async with self.database.write(caller.id) as db:
                await players.rename(db, caller)
                for feature in self.features:
                    await feature.rename(db, caller)

    async def forget(self, caller: Caller) -> None:
        """Delete everything about a player, and have their name taken off what channels see."""
        async with self.database.write(caller.id) as db:
            await players.lock_games(db, caller.id)
            await self._redo_what_names(db, caller.id)
            await messages.withdraw_own(db, caller.id, self._recently, private_too=True)
            for feature in self.features:
                await feature.forget(db, caller.id, self._recently)
            await players.delete(db, caller.id)
        await self.database.scrub()

    async def _redo_what_names(self, db: Connection, player_id: int) -> None:
        """Have each message redone that names a player among others. Their consents end."""
        await seats.unname(db, player_id)
        for feature in self.features:
            await feature.unname(db, player_id, self._recently)
        await deals.refresh_rivals(db, player_id, self._recently)

    @property
    def _recently(self) -> int:
        return self.now() - _RECENT_SECONDS
