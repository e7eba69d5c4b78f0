"""A player's preferences, the messages that show their games, and forgetting them."""

from dataclasses import dataclass, replace

from bot.model.players import Caller, Posted, Preferences
from bot.model.tables import Table
from bot.service.dailies import attempt_digest
from bot.service.desk import Desk
from bot.store import dailies, games, messages, players

_RECENT = 2 * 24 * 3600
_FRESH_TOKEN_SECONDS = 120


@dataclass(frozen=True)
class Players:
    """The calls that return messages leave it to the front end to remove them."""

    desk: Desk

    async def preferences(self, caller: Caller) -> Preferences:
        async with self.desk.database.read() as db:
            return await players.preferences(db, caller.id)

    async def prefer(self, caller: Caller, **changes: bool) -> tuple[Preferences, Posted | None]:
        """Change fields of `Preferences`. Also returns a public table that is now to be hidden."""
        if not changes:
            return await self.preferences(caller), None
        async with self.desk.database.write(caller.id) as db:
            preferences = replace(await players.preferences(db, caller.id), **changes)
            await players.save(db, caller.id, preferences)
            own = await games.own(db, caller.id) if preferences.private else None
            if own and own.live_table and not own.live_table.private:
                await messages.delete(db, own.id, "table")
                return preferences, own.live_table
        return preferences, None

    async def shown(self, table: Table, posted: Posted) -> Posted | None:
        """Note where a table was shown, and return the table that is now one too many."""
        before, seen = table.record.live_table, table.seen
        in_place = before is not None and before.message_id == posted.message_id
        if before and in_place and posted.token_at - before.token_at < _FRESH_TOKEN_SECONDS:
            return None  # which spares most presses a second write
        if before and (in_place or not table.is_a_look):
            async with self.desk.database.write_once() as db:
                if await messages.swap_table(db, seen, before, posted):
                    return None if in_place else before
        async with self.desk.database.write(table.record.player_id) as db:
            live, revision = await messages.load(db, seen.game_id, "table")
            other = live if live and live.message_id != posted.message_id else None
            if other and table.is_a_look and await games.has_moved_on(db, seen):
                return posted  # a press on the other has overtaken this look
            # Another answer got here first. It has removed the message that was live before it,
            # and it stays unless this one shows a later position.
            got_here_first = other and not (before and before.message_id == other.message_id)
            if got_here_first and (in_place or revision >= seen.revision):
                return posted
            await messages.save(db, seen.game_id, "table", seen.revision, posted)
        return other

    async def shared(self, caller: Caller, game_id: int, posted: Posted) -> Posted | None:
        """Note where a daily result was shared, and return the message if it is a second one."""
        async with self.desk.database.write(caller.id) as db:
            if (await messages.load(db, game_id, "result"))[0]:
                return posted
            await messages.save(db, game_id, "result", 0, posted)
        return None

    async def unshared(self, caller: Caller, game_id: int) -> None:
        """The shared result has been deleted, so there is room for another."""
        async with self.desk.database.write(caller.id) as db:
            await messages.delete(db, game_id, "result")

    async def forget(self, caller: Caller) -> list[Posted]:
        """Delete everything about a player, and return their latest messages."""
        now = self.desk.now()
        async with self.desk.database.write(caller.id) as db:
            for daily in await dailies.open_for(db, caller.id, now):
                await dailies.spend(db, attempt_digest(daily, caller.id), daily.day.closes_at)
            posted = await messages.of_current_games(db, caller.id, now - _RECENT)
            await players.delete(db, caller.id)
        return posted
