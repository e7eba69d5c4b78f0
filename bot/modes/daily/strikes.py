"""Striking a result from a server's leaderboards, and putting it back."""

from dataclasses import dataclass

from bot.model.outbox import Topic
from bot.modes.daily.days import dealt_on
from bot.modes.daily.leaderboards import PAGE, paged
from bot.modes.daily.refusals import ResultDeleted
from bot.modes.daily.scoring import Scoresheet
from bot.modes.daily.store import dailies, visits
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
                visit.id: each
                for each in await shown.page(page * PAGE, PAGE, range(day, day + 1))
                if (visit := await visits.of_member(db, server_id, day, each.player_id))
            }
            others, around = await other.size(), await dailies.neighbours(db, server_id, day)
        return StrikeList(sheet.daily.day, struck, page, pages, standings, others, *around)

    async def set_struck(self, server_id: int, day: int, visit_id: int, struck: bool) -> None:
        """Strike a player's result for a day, both parts of it, or put it back."""
        async with self.database.write(visit_id) as db:
            sheet = Scoresheet(db, await dealt_on(db, server_id, day))
            visit = await visits.by_id(db, visit_id)
            if visit is None or visit.daily != sheet.daily:
                raise ResultDeleted
            await visits.lock(db, visit.player_id)
            await (sheet.strike if struck else sheet.put_back)(visit.player_id)
            await outbox.refresh(db, Topic(DailyKind.SHARE, visit_id))
