"""Who is to have a server's champion's role and its ping role."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.model.players import Caller
from bot.modes.daily import calendar
from bot.modes.daily.days import current_day, server_of
from bot.modes.daily.ranking_values import Period, Standing
from bot.modes.daily.role_values import Grant, RoleFault
from bot.modes.daily.setup_refusals import NoLongerChampion, NotOurRole
from bot.modes.daily.store import roles, settings
from bot.modes.daily.store.standings import Ranking
from bot.modes.daily.values import Day
from bot.store.database import Connection, Database

_MOST_CHAMPIONS = 100  # who share a week by a tie


class RoleWork(NamedTuple):
    """What Discord is to be told of a server's roles now, and when to look again after that."""

    grants: list[Grant]
    again_at: int | None


@dataclass(frozen=True)
class Roles:
    """Keeps the roles that are wanted equal to what the rankings and the members say."""

    database: Database
    now: Callable[[], int]

    async def prepare(self, server_id: int) -> RoleWork:
        """Work out the last week's champions afresh, however long ago that week turned."""
        async with self.database.write(server_id) as db:
            role_id, again_at = (await settings.load(db, server_id)).champion_role_id, None
            if role_id:
                today = await current_day(db, server_id, self.now())
                crowned = [
                    each.player_id
                    for each in await _champions(db, server_id, today)
                    if not each.private
                    or await roles.crown_answer(db, server_id, each.player_id, _last_week(today))
                ]
                await roles.want_only(db, server_id, role_id, crowned)
                again_at = today.closes_at
            return RoleWork(await roles.unsettled(db, server_id), again_at)

    async def claim(self, grant: Grant) -> None:
        """Note that the bot is about to give a role, so that no crash leaves it for good."""
        async with self.database.write(grant.server_id) as db:
            await roles.mark_ours(db, grant, True)

    async def disclaim(self, grant: Grant) -> None:
        """Note that Discord refused to give a role, which an admin may now give by hand."""
        async with self.database.write(grant.server_id) as db:
            await roles.mark_ours(db, grant, False)

    async def settle(self, grant: Grant) -> None:
        async with self.database.write(grant.server_id) as db:
            await roles.settle(db, grant)
            if not await roles.unsettled(db, grant.server_id):
                await roles.mark_mended(db, grant.server_id)

    async def report(self, server_id: int, role_id: int, fault: RoleFault) -> None:
        """Keep a fault for an admin to be told of. A deleted role is no longer set."""
        async with self.database.write(server_id) as db:
            if fault is RoleFault.DELETED:
                await roles.drop_role(db, server_id, role_id)
                server = await settings.load(db, server_id)
                if server.champion_role_id == role_id:
                    await settings.save(db, replace(server, champion_role_id=None))
                elif server.ping_role_id == role_id:
                    await settings.save(db, replace(server, ping_role_id=None))
                else:
                    return
                await roles.save_fault(db, server_id, None)  # each deletion is news
            await roles.save_fault(db, server_id, fault)

    async def retry(self, server_id: int) -> None:
        """Have any change that is waiting tried again now."""
        async with self.database.read() as db:
            waiting = await roles.unsettled(db, server_id)
        if waiting:
            async with self.database.write(server_id) as db:
                await roles.schedule(db, server_id)

    async def untold_fault(self, server_id: int) -> RoleFault | None:
        async with self.database.read() as db:
            return await roles.untold_fault(db, server_id)

    async def fault_told(self, server_id: int) -> None:
        async with self.database.write(server_id) as db:
            await roles.mark_fault_told(db, server_id)

    async def switch_ping(self, caller: Caller, role_id: int, has_it: bool) -> None:
        """Have the caller given a role that they lack, or else lose it if it was the bot's gift."""
        async with self.database.write(server_id := server_of(caller)) as db:
            grant = await roles.load(db, server_id, role_id, caller.id)
            if has_it and not (grant and grant.ours):
                raise NotOurRole
            await roles.schedule(db, server_id)  # before the grant, as /forget locks them
            await roles.want(db, server_id, role_id, caller.id, not has_it)

    async def week_to_ask_about(self, caller: Caller) -> int | None:
        """Return the last day of a week whose role the caller has won in private, only once."""
        async with self.database.read() as db:
            today = await self._won_in_private(db, caller)
            server_id = server_of(caller)
            if today is None:
                return None
            if await roles.crown_answer(db, server_id, caller.id, _last_week(today)) is not None:
                return None
        async with self.database.write(server_id) as db:
            await roles.save_crown_answer(db, server_id, caller.id, _last_week(today), False)
        return _last_sunday(today)

    async def accept(self, caller: Caller, sunday: int) -> None:
        """Store a private champion's yes to the role, if that week's is still theirs."""
        async with self.database.write(server_id := server_of(caller)) as db:
            today = await self._won_in_private(db, caller)
            if not today or _last_sunday(today) != sunday:
                raise NoLongerChampion
            await roles.save_crown_answer(db, server_id, caller.id, _last_week(today), True)
            await roles.schedule(db, server_id)

    async def _won_in_private(self, db: Connection, caller: Caller) -> Day | None:
        """Return today, if the caller plays in private and has won the last week's role."""
        if not (await settings.load(db, server_id := server_of(caller))).champion_role_id:
            return None
        today = await current_day(db, server_id, self.now())
        champions = await _champions(db, server_id, today)
        return today if any(c.player_id == caller.id and c.private for c in champions) else None


def _last_sunday(today: Day) -> int:
    return today.number - today.date.isoweekday()


def _last_week(today: Day) -> str:
    return calendar.period_key(Period.LAST_WEEK, calendar.day_in(Period.LAST_WEEK, today))


async def _champions(db: Connection, server_id: int, today: Day) -> list[Standing]:
    first = await Ranking(db, server_id, _last_week(today)).page(0, _MOST_CHAMPIONS, range(1))
    return [each for each in first if each.place == 1 and each.points]
