"""A month of play in two servers, checked against a tally that shares no code with the service.

It has hints, strikes, reminders, late finishes, restarts and a change of the clocks.
"""

import random
from collections import defaultdict
from contextlib import AsyncExitStack
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.engine.position import HOME, write_moves
from bot.model.outbox import Shards
from bot.model.players import Caller
from bot.modes.daily.store.reminders import Membership
from bot.modes.daily.values import DailyKind, Period, Reminder
from tests.dailies import game_of
from tests.players import winning_line
from tests.whole import Service

ZONES = {1000: "America/New_York", 2000: "Asia/Kolkata"}
PLAYERS = range(101, 131)
DAY = timedelta(days=1)


class Tally:
    def __init__(self):
        self.alone = defaultdict(dict)  # date: player: (cards home, -moves) before any hint
        self.helped = defaultdict(int)  # (date, player): the most cards home after a hint
        self.struck = set()  # (date, player)
        self.wins = defaultdict(set)  # player: dates
        self.par, self.number = {}, {}

    def note(self, day, player, moves, hinted, in_time):
        homeward = [number for number, move in enumerate(moves, 1) if move.target == HOME]
        if in_time:
            result = (0, 0) if hinted else (len(homeward), -max(homeward, default=0))
            self.alone[day][player] = max(result, self.alone[day].get(player, result))
            self.helped[day, player] = max(self.helped[day, player], len(homeward) * hinted)
        if len(homeward) == 52:
            self.wins[player].add(day)

    def span(self, period, today):
        monday, first = today - DAY * today.weekday(), today.replace(day=1)
        return {
            Period.TODAY: (today, today),
            Period.YESTERDAY: (today - DAY, today - DAY),
            Period.WEEK: (monday, today),
            Period.LAST_WEEK: (monday - 7 * DAY, monday - DAY),
            Period.MONTH: (first, today),
            Period.LAST_MONTH: ((first - DAY).replace(day=1), first - DAY),
            Period.ALL_TIME: (today.min, today),
        }[period]

    def scores(self, period, today):
        start, end = self.span(period, today)
        sums, beside = defaultdict(lambda: (0, 0, 0)), {}
        for day, results in self.alone.items():
            for player, (home, moves) in results.items():
                if start <= day <= end and (day, player) not in self.struck:
                    gain = (home, 1, moves + self.par[day]) if home == 52 else (home, 0, 0)
                    if period.one_day:
                        gain, helped = (home, 1, moves), self.helped[day, player]
                        beside[player] = helped if helped > home else 0
                    sums[player] = tuple(map(sum, zip(sums[player], gain, strict=True)))
        return sums, beside

    def ranking(self, period, today):
        scores, beside = self.scores(period, today)
        return {
            player: (
                1 + sum(other > score for other in scores.values()),
                (score[0], score[1], -score[2]),
                beside.get(player, 0),
                streak(self.wins[player], today, self.span(period, today)[1]),
            )
            for player, score in scores.items()
        }


class ReminderTally:
    """Who is owed a reminder, by the rules as the manual gives them."""

    def __init__(self, players):
        self.wanted, self.active, self.last_close = set(players), {}, {}

    def owed(self, now, tallies):
        """Return the (server, player) of each reminder to send now, and note them as sent."""
        owed = set()
        for server, player in sorted(self.active, key=self.active.get, reverse=True):
            zone = ZoneInfo(ZONES[server])
            today = datetime.fromtimestamp(now, zone).date()
            midnight = datetime.combine(today + DAY, time(), zone).timestamp()
            if midnight - self.active[server, player] > 8 * 86400:
                del self.active[server, player]
                if all(other != player for _, other in self.active):
                    self.wanted.discard(player)
            elif (
                player in self.wanted
                and 1800 <= midnight - now <= 3 * 3600
                and player not in tallies[server].alone[today]
                and midnight - self.last_close.get(player, 0) >= 20 * 3600
            ):
                self.last_close[player] = midnight
                owed.add((server, player))
        return owed


def streak(dates, today, shown):
    """The run of wins on the day shown. Today's stands until midnight, even without a win."""
    day, length = shown - DAY if shown == today and today not in dates else shown, 0
    while day in dates:
        day, length = day - DAY, length + 1
    return length


async def ranking(service, server, period):
    boards = [await service.leaderboards.page(Caller(1, "", server), period, n) for n in range(3)]
    for listed in (standing for board in boards for standing in board.standings[-1:]):
        caller = Caller(listed.player_id, "", server)
        assert (await service.leaderboards.page(caller, period)).own == listed
    return {
        s.player_id: (s.place, s.score, s.helped.cards_home if s.helped else 0, s.streak)
        for board in boards
        for s in board.standings
    }


async def remind(service):
    """Do as the courier does with each item that is due, twice over. Return whom it reminds."""
    reminded = []
    for item in await service.outbox.due(DailyKind.REMINDER, Shards()) * 2:
        member = Membership(*item.topic[1:])
        outcome = await service.reminders.prepare(member)
        if isinstance(outcome, Reminder):
            await service.reminders.mark_sent(member.player_id)
            reminded.append((member.server_id, member.player_id))
            outcome = outcome.day.closes_at
        await service.outbox.settle(item, outcome)
    return reminded


async def test_rankings_streaks_and_reminders_equal_an_independent_tally(
    location, warm_solver, clock
):
    chance, tallies = random.Random(4), {server: Tally() for server in ZONES}
    lines, hinted, dawdlers = {}, set(), []
    reminders, sent = ReminderTally(PLAYERS[::2]), []

    def today(server):
        return datetime.fromtimestamp(clock(), ZoneInfo(ZONES[server])).date()

    def part_of(line):  # one draw whatever its length, so that the secret deals shift nothing
        return line[: 1 + int(chance.random() * (len(line) - 1))]

    async def attempt(caller, table, day):
        tally, deal = tallies[caller.server_id], table.details.daily.deal
        tally.par[day], tally.number[day] = table.details.daily.par, table.details.daily.day.number
        line = lines[deal] = lines.get(deal) or winning_line(table.record.game.start)
        if table.record.game.done:
            await service.moves.retry(caller)
        if chance.random() < 0.25:
            if chance.random() < 0.6:  # after some way alone
                await play(caller, part_of(line), day, deal)
                await service.moves.retry(caller)
            await service.hints.hint(caller, agreed=True)
            hinted.add((caller.id, deal))
        moves = line if chance.random() < 0.7 else part_of(line)
        await play(caller, moves, day, deal)

    async def play(caller, moves, day, deal):
        await service.moves.play(caller, write_moves(moves))
        in_time = day == today(caller.server_id)
        tallies[caller.server_id].note(day, caller.id, moves, (caller.id, deal) in hinted, in_time)

    async def strike_or_put_back(server):
        tally = tallies[server]
        entries = [(day, player) for day, results in tally.alone.items() for player in results]
        for among in (entries[-3:], entries, sorted(tally.struck)):
            if among and chance.random() < 0.3:
                day, player = entry = chance.choice(among)
                tally.struck ^= {entry}
                struck = entry in tally.struck
                game_id = await game_of(service, Caller(player, "", server), tally.number[day])
                await service.strikes.set_struck(server, tally.number[day], game_id, struck)

    clock.set("2026-02-23T06:10Z")
    async with AsyncExitStack() as running:
        for step in range(31 * 6):
            if step % 17 == 0:
                await running.aclose()
                opening = Service.open(location, solver=warm_solver, clock=clock)
                service = await running.enter_async_context(opening)
            if step == 0:
                for server, zone in ZONES.items():
                    await service.setup.set_up(server, timezone=zone)
                for player in PLAYERS:
                    await service.players.prefer(Caller(player, ""), autoplay=False)
                for player in reminders.wanted:
                    await service.players.prefer(Caller(player, ""), remind=True)
            while dawdlers:
                caller, game_id, day = dawdlers.pop()
                await attempt(caller, await service.moves.resume(caller, game_id), day)
            for player in chance.sample(PLAYERS[3 * (step > 60) :], 5):  # three stop playing
                caller = Caller(player, f"P{player}", chance.choice(list(ZONES)))
                table, day = await service.dailies.play(caller), today(caller.server_id)
                reminders.active[caller.server_id, player] = clock()
                clock.advance(seconds=1)
                if chance.random() < 0.2:  # plays four hours on, which may be past midnight
                    dawdlers.append((caller, table.record.id, day))
                else:
                    await attempt(caller, table, day)
            await strike_or_put_back(chance.choice(list(ZONES)))
            owed = reminders.owed(clock(), tallies)
            assert sorted(await remind(service)) == sorted(owed)
            sent += owed
            for player in PLAYERS[::2]:
                chosen = await service.players.preferences(Caller(player, ""))
                assert chosen.remind == (player in reminders.wanted)
            for server, tally in tallies.items() if step % 9 == 5 else ():
                for period in Period:
                    expected = tally.ranking(period, today(server))
                    assert await ranking(service, server, period) == expected
                board = await service.leaderboards.page(Caller(1, "", server), Period.TODAY)
                assert board.server_streak == streak(
                    set().union(*tally.wins.values()), today(server), today(server)
                )
            clock.advance(hours=4, seconds=-5)
    assert len(sent) > 100
    assert 0 < len(reminders.wanted) < len(PLAYERS[::2])
    assert all(tally.struck and any(tally.helped.values()) for tally in tallies.values())
