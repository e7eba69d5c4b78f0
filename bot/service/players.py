"""A player's name and preferences, and deleting all about them."""

from dataclasses import dataclass, replace
from typing import Any

from bot.model.players import Caller, Preferences
from bot.modes.daily.reminders import start_reminders, stop_reminders
from bot.modes.daily.store import dailies, posts
from bot.modes.learn.store import challenges
from bot.modes.race.races import leave_races, lock_races
from bot.modes.race.store import races
from bot.modes.together import store as together
from bot.service.repository import GameRepository
from bot.store import deals, messages, players, seats, spent
from bot.store.database import Connection

_RECENT_SECONDS = 2 * 24 * 3600


@dataclass(frozen=True)
class Players:
    """Reads and changes what is stored about a player, apart from their games."""

    games: GameRepository

    async def preferences(self, caller: Caller) -> Preferences:
        async with self.games.database.read() as db:
            return await players.preferences(db, caller.id)

    async def prefer(self, caller: Caller, **changes: Any) -> Preferences:
        """Change fields of the caller's `Preferences`, and return them all."""
        if not changes:
            return await self.preferences(caller)
        async with self.games.database.write(caller.id) as db:
            before = await players.preferences(db, caller.id)
            await players.save(db, caller, chosen := replace(before, **changes))
            if changes.get("remind"):
                await start_reminders(db, caller, self.games.now())
            elif "remind" in changes:
                await stop_reminders(db, caller.id)
            if changes.get("private") or chosen.private != before.private:
                await self._redo_what_names(db, caller.id)
            if changes.get("private"):  # even if it was so already, which takes back any yes
                await messages.withdraw_own(db, caller.id, self._recently, private_too=False)
        return chosen

    async def update_name(self, caller: Caller) -> None:
        """Keep a stored player's name up to date. Someone who is not stored stays so."""
        async with self.games.database.read() as db:
            renamed = await players.is_renamed(db, caller)
        if renamed:
            async with self.games.database.write(caller.id) as db:
                await players.rename(db, caller)

    async def forget(self, caller: Caller) -> None:
        """Delete everything about a player, and have their name taken off what channels see."""
        async with self.games.database.write(caller.id) as db:
            for daily in await dailies.open_for(db, caller.id, self.games.now()):
                await spent.spend(db, daily.deal, caller.id, daily.day.closes_at)
            await players.lock_games(db, caller.id)
            await self._redo_what_names(db, caller.id)
            await messages.withdraw_own(db, caller.id, self._recently, private_too=True)
            await stop_reminders(db, caller.id)
            await leave_races(db, caller.id)
            await challenges.withdraw(db, caller.id)
            await together.withdraw_theirs_alone(db, caller.id, self._recently)
            await players.delete(db, caller.id)
        await self.games.database.scrub()

    async def _redo_what_names(self, db: Connection, player_id: int) -> None:
        """Have each message redone that names a player among others. Their consents end."""
        await lock_races(db, player_id)
        await seats.unname(db, player_id)
        await challenges.unname(db, player_id)
        await races.unname(db, player_id)
        await posts.refresh_naming(db, player_id)
        await together.refresh_naming(db, player_id, self._recently)
        await deals.refresh_rivals(db, player_id, self._recently)

    @property
    def _recently(self) -> int:
        return self.games.now() - _RECENT_SECONDS
