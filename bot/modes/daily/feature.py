"""How the daily plugs in."""

from collections import Counter
from collections.abc import Iterable

from bot.model.analysis import DealKind
from bot.model.outbox import Shards
from bot.model.players import Caller, Preferences
from bot.model.stats import Section, Statistics
from bot.modes.daily import calendar
from bot.modes.daily.catch_up import CatchUpMode
from bot.modes.daily.dailies import Dailies
from bot.modes.daily.daily_puzzles import DailyPuzzles
from bot.modes.daily.days import Days, current_day
from bot.modes.daily.leaderboards import Leaderboards
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.moderation import Moderation, rankings_changed
from bot.modes.daily.past_dailies import PastDailies
from bot.modes.daily.puzzle_mode import DailyPuzzleMode
from bot.modes.daily.reminders import Reminders, start_reminders, stop_reminders
from bot.modes.daily.roles import Roles
from bot.modes.daily.server_setup import ServerSetup
from bot.modes.daily.sharing import Sharing
from bot.modes.daily.stats import CALENDAR_SPAN, DailyCalendar
from bot.modes.daily.store import dailies, members, posts, roles, settings, standings, visits
from bot.modes.daily.visiting import spend_open_days
from bot.modes.daily.words import CatchUpWording, DailyPuzzleWording, DailyWording
from bot.service.feature import Feature, Shared, worded
from bot.store import exclusions
from bot.store.database import Connection

_ACTIVE_SECONDS = 7 * 24 * 3600  # a server that has played within this is expected back


class DailyFeature(Feature):
    modes = (
        worded(DailyMode, DailyWording)
        | worded(DailyPuzzleMode, DailyPuzzleWording)
        | worded(CatchUpMode, CatchUpWording)
    )

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        games, database, now = shared.games, shared.database, shared.now
        self.days = days = Days(database, now, shared.fresh_deals)
        self.dailies = Dailies(games, database, now, days)
        self.puzzles = DailyPuzzles(games, database, now, shared.solver, days)
        self.sharing = Sharing(games, database, now)
        self.leaderboards = Leaderboards(database, now)
        self.past = PastDailies(games, database, now)
        self.setup = ServerSetup(database, now, days)
        self.moderation, self.roles = Moderation(database), Roles(database, now)
        self.reminders = Reminders(database, now)

    async def section(
        self, db: Connection, stats: Statistics, player: Caller, asker_id: int
    ) -> Section | None:
        if player.server_id is None:
            return None
        today = await current_day(db, player.server_id, now := self.shared.now())
        member = await members.load(db, player.server_id, player.id, today.streak_days(now))
        recent = await visits.states(
            db, player.server_id, player.id, today.number - CALENDAR_SPAN.days + 1
        )
        excluded = await exclusions.has(db, player.server_id, player.id)
        shown = DailyCalendar(today.date, recent, member.streak, excluded)
        return shown if asker_id == player.id else shown.for_channel()

    async def deals_needed(self, db: Connection, shards: Shards) -> Counter[DealKind]:
        """Return today's deal of each active server that has yet to have it, or else tomorrow's."""
        now, needed = self.shared.now(), Counter[DealKind]()
        for group in await settings.active_servers(db, shards, now - _ACTIVE_SECONDS):
            dealt_from = max(now, group.last.closes_at) if group.last else now
            day = calendar.day_at(dealt_from, group.timezone, group.last)
            needed[DealKind(group.variant, group.level or calendar.level(day))] += group.servers
        return needed

    async def preferences_chosen(
        self, db: Connection, caller: Caller, chosen: Preferences, named: Iterable[str]
    ) -> None:
        if "private" in named and chosen.private:
            await posts.withdraw_results(db, caller.id)
        if "remind" in named and chosen.remind:
            await start_reminders(db, caller, self.shared.now())
        elif "remind" in named:
            await stop_reminders(db, caller.id)

    async def is_misnamed(self, db: Connection, caller: Caller) -> bool:
        return await members.is_misnamed(db, caller)

    async def rename(self, db: Connection, caller: Caller) -> None:
        await members.rename(db, caller)

    async def unname(self, db: Connection, player_id: int, since: int) -> None:
        await visits.lock(db, player_id)  # before the posts, as a move does
        await posts.refresh_naming(db, player_id)
        for server_id in await roles.end_consents(db, player_id):
            await roles.schedule(db, server_id)

    async def exclusion_changed(
        self, db: Connection, server_id: int, player_id: int, excluded: bool
    ) -> None:
        await visits.lock(db, player_id)
        await standings.set_out(db, server_id, player_id, excluded)
        await posts.refresh_results(db, server_id, player_id)
        await rankings_changed(db, server_id)

    async def forget(self, db: Connection, player_id: int, since: int) -> None:
        await spend_open_days(db, player_id, self.shared.now())
        await posts.withdraw_results(db, player_id)
        await stop_reminders(db, player_id)
        for server_id in await roles.give_up(db, player_id):
            await roles.schedule(db, server_id)

    async def drop_server(self, db: Connection, server_id: int) -> None:
        await dailies.release(db, server_id, self.shared.now())

    async def close(self) -> None:
        await self.days.drawing.close()
        await self.puzzles.finding.close()
