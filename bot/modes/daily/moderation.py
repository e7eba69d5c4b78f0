"""What a moderator sees of a day's results, and striking one from the leaderboards."""

from dataclasses import dataclass

from bot.model.outbox import Topic
from bot.model.players import Caller
from bot.modes.daily.days import dealt_on
from bot.modes.daily.leaderboards import PAGE, paged
from bot.modes.daily.ranking_values import Evidence, ExcludedMember, Standing
from bot.modes.daily.refusals import ResultDeleted
from bot.modes.daily.scoring import Scoresheet
from bot.modes.daily.setup_refusals import NoSuchPlayer
from bot.modes.daily.store import dailies, members, posts, roles, visits
from bot.modes.daily.store.standings import OUT
from bot.modes.daily.values import DailyKind, Day, Visit
from bot.store import exclusions, outbox, players
from bot.store.database import Connection, Database


@dataclass(frozen=True, slots=True)
class StrikeList:
    """A page of one day's results, for an admin: those that are ranked, or those struck."""

    day: Day
    struck: bool
    page: int
    pages: int
    standings: dict[int, Standing]
    """By the id of the visit, which unlike a player's id does not say whose it is."""
    others: int
    """How many results the day's other list has."""
    evidence: dict[int, Evidence]
    """By the same ids. A private player has none."""
    excluded: int
    """How many members are out of the rankings."""
    earlier: int | None
    """The number of the day that was dealt before this one."""
    later: int | None


@dataclass(frozen=True)
class Moderation:
    """Lists a day's results and strikes them. Who may do so is for the front end to check."""

    database: Database

    async def results(self, server_id: int, day: int, struck: bool, page: int = 0) -> StrikeList:
        """Return a page of the ranked or the struck results of the last daily up to that day."""
        async with self.database.read() as db:
            dealt, _ = await dailies.neighbours(db, server_id, day + 1)
            sheet = Scoresheet(db, await dealt_on(db, server_id, day := dealt or day))
            shown, other = (sheet.struck, sheet.ranked) if struck else (sheet.ranked, sheet.struck)
            page, pages = await paged(shown, page)
            listed = [
                (visit, each)
                for each in await shown.page(page * PAGE, PAGE, range(day, day + 1))
                if (visit := await visits.of_member(db, server_id, day, each.player_id))
            ]
            earlier, later = await dailies.neighbours(db, server_id, day)
            return StrikeList(
                day=sheet.daily.day,
                struck=struck,
                page=page,
                pages=pages,
                standings={visit.id: each for visit, each in listed},
                others=await other.size(),
                evidence={
                    v.id: await visits.evidence(db, v) for v, each in listed if not each.private
                },
                excluded=len(await members.excluded(db, server_id)),
                earlier=earlier,
                later=later,
            )

    async def set_struck(self, server_id: int, visit_id: int, struck: bool) -> None:
        """Strike a player's result for a day, both parts of it, or put it back."""
        async with self.database.write(visit_id) as db:
            visit = await _visit_in(db, server_id, visit_id)
            await visits.lock(db, visit.player_id)
            await rankings_changed(db, server_id)  # first, so that posts are locked in day order
            excluded = await exclusions.has(db, server_id, visit.player_id)  # since it was listed
            sheet = Scoresheet(db, visit.daily, OUT if excluded else "")
            await (sheet.strike if struck else sheet.put_back)(visit.player_id)
            await outbox.refresh(db, Topic(DailyKind.SHARE, visit_id))

    async def player_of(self, server_id: int, visit_id: int) -> int:
        async with self.database.read() as db:
            return (await _visit_in(db, server_id, visit_id)).player_id

    async def enrol(self, member: Caller) -> None:
        """Store the name of a player who is to be excluded, and may only ever have raced.

        A private player is refused as a stranger is: the place that emptied would name them.
        """
        async with self.database.write(member.id) as db:
            if not await players.is_public(db, member.id):
                raise NoSuchPlayer
            await players.ensure(db, member)
            await members.save(db, member)

    async def excluded_player(self, server_id: int, exclusion_id: int) -> int | None:
        async with self.database.read() as db:
            return await exclusions.player_of(db, server_id, exclusion_id)

    async def excluded(self, server_id: int) -> list[ExcludedMember]:
        async with self.database.read() as db:
            return await members.excluded(db, server_id)

    async def is_untold(self, server_id: int, caller: Caller) -> bool:
        """Whether the caller is out of the rankings, and has yet to hear of it."""
        async with self.database.read() as db:
            return await exclusions.is_untold(db, server_id, caller.id)

    async def mark_told(self, server_id: int, caller: Caller) -> None:
        async with self.database.write(caller.id) as db:
            await exclusions.mark_told(db, server_id, caller.id)


async def rankings_changed(db: Connection, server_id: int) -> None:
    """Have all that follows from a server's past rankings brought up to date."""
    await posts.refresh_all(db, server_id)
    await roles.schedule(db, server_id)


async def _visit_in(db: Connection, server_id: int, visit_id: int) -> Visit:
    visit = await visits.by_id(db, visit_id)
    if visit is None or visit.daily.server_id != server_id:
        raise ResultDeleted
    return visit
