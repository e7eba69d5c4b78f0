"""The daily deal: drawing it, playing it, and its leaderboards."""

import hashlib
import hmac
from dataclasses import dataclass, field, replace
from functools import partial

from bot.engine.deals import deal
from bot.engine.errors import Refusal
from bot.model.dailies import Daily, Leaderboard, Period
from bot.model.games import Origin, Study
from bot.model.players import Caller
from bot.model.tables import Dealt, Share, Table
from bot.service import calendar, scoring
from bot.service.dealer import Dealer
from bot.service.desk import Desk
from bot.service.shared_work import SharedWork
from bot.store import dailies, games, members, servers, studies
from bot.store.standings import Ranking

_PAGE = 10


def attempt_digest(daily: Daily, player_id: int) -> str:
    """Recognises a player on this one day, without holding who they are."""
    return hmac.new(b"%d" % daily.deal, b"%d" % player_id, hashlib.sha256).hexdigest()


@dataclass(frozen=True)
class Dailies:
    desk: Desk
    dealer: Dealer
    drawing: SharedWork[Daily] = field(default_factory=SharedWork)

    async def today(self, server_id: int) -> Daily:
        """The server's deal for today, drawn now if nobody has asked before."""
        async with self.desk.database.read() as db:
            daily = await dailies.latest(db, server_id)
        if daily and self.desk.now() < daily.day.closes_at:
            return daily
        return await self.drawing.result(server_id, partial(self._draw, server_id))

    async def play(self, caller: Caller) -> Table:
        """Turn to the caller's attempt at today's deal, where it was left."""
        server_id = _server_of(caller)
        daily = await self.today(server_id)
        news = None
        async with self.desk.database.write(caller.id) as db:
            record = await games.attempt(db, caller.id, server_id, daily.day.number)
            if record is None:
                record = replace(
                    await self.dealer.record(db, caller, daily.deal, daily.layout, Origin.DAILY),
                    daily=daily,
                    ranked=not await dailies.is_spent(db, attempt_digest(daily, caller.id)),
                )
                await games.insert(db, record)
                news = Dealt()
            await members.save(db, caller)
            record = await games.put_in_play(db, record)
            before = await games.attempt(db, caller.id, server_id, daily.day.number - 1)
        late = before.id if before and before.is_sealed(self.desk.now()) else None
        return replace(await self.desk.table(record, news), unfinished_daily=late)

    async def share(self, caller: Caller, game_id: int) -> Share:
        async with self.desk.database.read() as db:
            share = await scoring.share_of(db, await self.desk.find(db, caller, game_id))
        if share is None:
            raise Refusal("Only a daily that has been played has a result to share.")
        if share.daily.server_id != caller.server_id:
            raise Refusal("A result is shared in the server whose daily it is.")
        return share

    async def leaderboard(self, caller: Caller, period: Period, page: int = 0) -> Leaderboard:
        server_id = _server_of(caller)
        async with self.desk.database.read() as db:
            today = await scoring.current_day(db, server_id, self.desk.now())
            shown = calendar.day_before(today) if period is Period.YESTERDAY else today
            daily = await dailies.by_day(db, server_id, shown.number)
            shown = daily.day if daily else shown
            ranking = Ranking(db, server_id, calendar.period_key(period, shown))
            pages = max(-(-await ranking.size() // _PAGE), 1)
            page = min(max(page, 0), pages - 1)
            alive_from = today.number - 1
            return Leaderboard(
                period=period,
                day=shown,
                par=daily.par if daily and period.one_day else None,
                page=page,
                pages=pages,
                standings=await ranking.page(page * _PAGE, _PAGE, alive_from),
                own=await ranking.of(caller.id, alive_from),
                server_streak=await scoring.server_streak(db, server_id, today),
            )

    async def _draw(self, server_id: int) -> Daily:
        async with self.desk.database.read() as db:
            variant = (await servers.load(db, server_id)).variant
            day = await scoring.current_day(db, server_id, self.desk.now())
        number, win = await self.desk.solver.secret_deal(variant, calendar.hardness(day))
        async with self.desk.database.write(server_id) as db:
            day = await scoring.current_day(db, server_id, self.desk.now())
            if drawn_elsewhere := await dailies.by_day(db, server_id, day.number):
                return drawn_elsewhere
            daily = Daily(server_id, day, number, deal(variant, number), len(win.moves))
            await servers.save(db, await servers.load(db, server_id))
            await dailies.insert(db, daily)
            await studies.insert(db, variant, number, Study.of_win(win.moves, win.shortest))
        return daily


def _server_of(caller: Caller) -> int:
    if caller.server_id is None:
        raise Refusal(
            "The daily belongs to a server: everyone there gets the same deal. Use this in a "
            "server that has added Alleys, or play your own game here with /new."
        )
    return caller.server_id
