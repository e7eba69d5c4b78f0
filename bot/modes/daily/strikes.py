"""Striking a result from a server's leaderboards, and putting it back."""

from dataclasses import dataclass

from bot.model.outbox import Topic
from bot.modes.daily.dailies import PAGE, dealt_on, paged
from bot.modes.daily.refusals import ResultDeleted
from bot.modes.daily.scoring import Scoresheet
from bot.modes.daily.store import dailies
from bot.modes.daily.values import DailyKind, StrikeList
from bot.store import outbox
from bot.store.database import Database


@dataclass(frozen=True)
class Strikes:
    """Lists a day's results and strikes them. Who may do so is for the front end to check."""

    database: Database

    async def results(self, server_id: int, day: int, struck: bool, page: int = 0) -> StrikeList:
        """Return a page of a day's ranked results, or of its struck ones."""
        async with self.database.read() as db:
            sheet = Scoresheet(db, await dealt_on(db, server_id, day))
            shown, other = (sheet.struck, sheet.ranked) if struck else (sheet.ranked, sheet.struck)
            page, pages = await paged(shown, page)
            standings = {
                await dailies.game_of(db, server_id, day, each.player_id) or 0: each
                for each in await shown.page(page * PAGE, PAGE, range(day, day + 1))
            }
            others, around = await other.size(), await dailies.neighbours(db, server_id, day)
        return StrikeList(sheet.daily.day, struck, page, pages, standings, others, *around)

    async def set_struck(self, server_id: int, day: int, game_id: int, struck: bool) -> None:
        """Strike the result of a game on one day's deal, or put it back."""
        async with self.database.write(game_id) as db:
            sheet = Scoresheet(db, await dealt_on(db, server_id, day))
            player_id = await dailies.player_of(db, sheet.daily, game_id)
            if player_id is None:
                raise ResultDeleted
            await (sheet.strike if struck else sheet.put_back)(player_id)
            await outbox.refresh(db, Topic(DailyKind.SHARE, game_id))
