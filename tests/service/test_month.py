"""A month of play in two servers, checked against a tally that shares no code with the service.

It has both parts of a day, hints, strikes, reminders, late finishes, restarts and a change of
the clocks. Each member has a time of day at which they play, if they do.
"""

import random
from collections import defaultdict
from contextlib import AsyncExitStack
from datetime import datetime, time, timedelta
from math import inf
from zoneinfo import ZoneInfo

from bot.engine.position import HOME, write_moves
from bot.model.outbox import Shards
from bot.model.players import Caller
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.reminders import Reminder
from bot.modes.daily.store.reminders import Membership
from bot.modes.daily.values import DailyKind
from tests.dailies import give_shipped_puzzles, play_puzzles, visit_id
from tests.players import winning_line
from tests.whole import Service

ZONES = {1000: "America/New_York", 2000: "Asia/Kolkata"}
PLAYERS = range(101, 131)
ASKERS = [player for player in PLAYERS if player % 4 < 2]
DAY, HOUR = timedelta(days=1), 3600
POINTS = {"solve": 16, "miss retry solve": 8, "begin undo solve": 8, "miss": 0, "see": 0}


def midnight_after(day, server):
    return datetime.combine(day + DAY, time(), ZoneInfo(ZONES[server])).timestamp()


class Tally:
    def __init__(self):
        self.alone = defaultdict(dict)  # date: player: (cards home, -moves) before any hint
        self.helped = defaultdict(int)  # (date, player): the most cards home after a hint
        self.puzzles = defaultdict(dict)  # date: player: points
        self.opened = set()  # (date, player)
        self.struck = set()  # (date, player)
        self.kept = defaultdict(set)  # player: the dates that kept their streak
        self.par, self.number = {}, {}
        self.dropped_days = False

    def note(self, day, player, moves, hinted, in_time):
        homeward = [number for number, move in enumerate(moves, 1) if move.target == HOME]
        if in_time:
            result = (0, 0) if hinted else (len(homeward), -max(homeward, default=0))
            self.alone[day][player] = max(result, self.alone[day].get(player, result))
            self.helped[day, player] = max(self.helped[day, player], len(homeward) * hinted)
        if len(homeward) == 52:
            self.kept[player].add(day)

    def note_puzzles(self, day, player, points, since_close):
        if (day, player) in self.opened and points:
            if since_close < 0:
                self.puzzles[day][player] = sum(points)
            if since_close < 6 * HOUR and len(points) == 3:
                self.kept[player].add(day)

    def entries(self):
        return [
            (day, player)
            for day in sorted(self.number)
            for player in self.alone[day] | self.puzzles[day]
        ]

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
        gains, beside = defaultdict(list), {}
        for day, player in self.entries():
            if start <= day <= end and (day, player) not in self.struck:
                home, moves = self.alone[day].get(player, (0, 0))
                points = home + self.puzzles[day].get(player, 0)
                gain = (points, 1, moves + self.par[day]) if home == 52 else (points, 0, 0)
                if period.one_day:
                    gain, helped = (points, 1, moves), self.helped[day, player]
                    beside[player] = helped if helped > home else 0
                gains[player].append(gain)
        best = 5 if period in (Period.WEEK, Period.LAST_WEEK) else None
        self.dropped_days |= any(len(days) > len(days[:best]) for days in gains.values())
        sums = {
            player: tuple(map(sum, zip(*sorted(days, reverse=True)[:best], strict=True)))
            for player, days in gains.items()
        }
        return sums, beside

    def ranking(self, period, today):
        scores, beside = self.scores(period, today)
        return {
            player: (
                1 + sum(other > score for other in scores.values()),
                (score[0], score[1], -score[2]),
                beside.get(player, 0),
                streak(self.kept[player], today, self.span(period, today)[1]),
            )
            for player, score in scores.items()
        }


class ReminderTally:
    """Who is owed a reminder, by the rules as the manual gives them."""

    def __init__(self, players):
        self.wanted, self.active, self.last_sent = set(players), {}, {}
        self.openings = defaultdict(list)  # player: (date, time, whether upon a reminder)

    def note_opening(self, day, player, now):
        self.openings[player].append((day, now, now - self.last_sent.get(player, 0) < 1.5 * HOUR))

    def due(self, player, server, today):
        def by_the_clock(moment):
            local = datetime.fromtimestamp(moment, ZoneInfo(ZONES[server]))
            return local.replace(today.year, today.month, today.day).timestamp()

        latest_first = sorted(self.openings[player], reverse=True)
        own = [by_the_clock(at) for _, at, prompted in latest_first[:7] if not prompted]
        apart = {a: sum(12 * HOUR - abs(abs(a - b) - 12 * HOUR) for b in own) for a in own}
        return min(own, key=apart.get) + HOUR if own else inf  # else they play in its last hour

    def owed(self, now, tallies, solved):
        """Return each player to remind now, with the servers that may do it. Note them as sent."""
        owed = defaultdict(set)
        for server, player in sorted(self.active, key=self.active.get, reverse=True):
            today = datetime.fromtimestamp(now, ZoneInfo(ZONES[server])).date()
            midnight, tally = midnight_after(today, server), tallies[server]
            due = min(self.due(player, server, today), midnight - HOUR)
            if midnight - self.active[server, player] > 8 * 86400:
                del self.active[server, player]
                if all(other != player for _, other in self.active):
                    self.wanted.discard(player)
            elif (
                player in self.wanted
                and due <= now <= min(due + 3 * HOUR, midnight - HOUR / 2)
                and today not in tally.kept[player]
                and (len(solved[today, player]) < 3 or today - DAY in tally.kept[player])
                and now - self.last_sent.get(player, 0) >= 20 * HOUR
            ):
                owed[player].add(server)
        self.last_sent |= dict.fromkeys(owed, now)
        return owed


def streak(dates, today, shown):
    """The run of days kept, on the day shown. Today's stands until midnight, even if not kept."""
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
    location, warm_solver, clock, monkeypatch
):
    give_shipped_puzzles(monkeypatch)
    chance, tallies = random.Random(4), {server: Tally() for server in ZONES}
    lines, hinted, dawdlers = {}, set(), []
    solved = defaultdict(list)  # (date, player): the points of each puzzle
    last_server = {}
    reminders, sent = ReminderTally(ASKERS), []

    def today(server):
        return datetime.fromtimestamp(clock(), ZoneInfo(ZONES[server])).date()

    def part_of(line):  # one draw whatever its length, so that the secret deals shift nothing
        return line[: 1 + int(chance.random() * (len(line) - 1))]

    async def attempt(caller, table, day):
        deal = table.details.daily.deal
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

    def count_puzzles(day, player):
        for server, tally in tallies.items():
            since_close = clock() - midnight_after(day, server)
            tally.note_puzzles(day, player, solved[day, player], since_close)

    async def note_opened(caller):
        server, day = caller.server_id, today(caller.server_id)
        daily, tally = await service.days.today(server), tallies[server]
        tally.par[day], tally.number[day] = daily.par, daily.day.number
        if (day, caller.id) not in tally.opened:
            reminders.note_opening(day, caller.id, clock())
        tally.opened.add((day, caller.id))
        reminders.active[server, caller.id] = clock()
        last_server[caller.id] = server
        count_puzzles(day, caller.id)

    async def do_puzzles(caller):
        day = today(caller.server_id or last_server[caller.id])
        points = solved[day, caller.id]
        ways = chance.choices(list(POINTS), (6, 1, 1, 1, 1), k=chance.choice((1, 3, 3, 3)))
        if ways := ways[: 3 - len(points)]:
            await play_puzzles(service, caller, *ways)
            if caller.server_id:
                await note_opened(caller)
            points += [POINTS[way] for way in ways]
            count_puzzles(day, caller.id)

    async def take_part(player):
        # A third of the members share their time between the servers.
        server, other = sorted(ZONES, reverse=chance.random() < (0, 0.5, 1)[player // 6 % 3])
        caller = Caller(player, f"P{player}", server)
        if chance.random() < 0.12 and player in last_server:
            await do_puzzles(Caller(player, caller.name, chance.choice((other, None))))
        puzzles, deal = chance.choice(("before", "after", "", "")), chance.random() < 0.55
        if puzzles == "before" or not deal:
            await do_puzzles(caller)
        if deal:
            table = await service.dailies.play(caller)
            await note_opened(caller)
            if chance.random() < 0.2:  # plays four hours on, which may be past midnight
                dawdlers.append((caller, table.record.id, today(server)))
            else:
                await attempt(caller, table, today(server))
            if puzzles == "after":
                await do_puzzles(caller)

    async def check_reminders():
        owed, reminded = reminders.owed(clock(), tallies, solved), await remind(service)
        assert sorted(player for _, player in reminded) == sorted(owed)
        assert all(server in owed[player] for server, player in reminded)
        sent.extend(reminded)

    async def strike_or_put_back(server):
        tally = tallies[server]
        entries = tally.entries()
        for among in (entries[-3:], entries, sorted(tally.struck)):
            if among and chance.random() < 0.3:
                day, player = entry = chance.choice(among)
                tally.struck ^= {entry}
                struck = entry in tally.struck
                visit = await visit_id(service, Caller(player, "", server), tally.number[day])
                await service.moderation.set_struck(server, visit, struck)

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
            for player in PLAYERS[step % 6 :: 6]:
                stopped = step > 60 and player in PLAYERS[:3]
                if chance.random() < 0.55 and not stopped:
                    await take_part(player)
            await strike_or_put_back(chance.choice(list(ZONES)))
            for minutes in (70, 140):
                clock.advance(seconds=60 * minutes)
                await check_reminders()
            for player in ASKERS:
                chosen = await service.players.preferences(Caller(player, ""))
                assert chosen.remind == (player in reminders.wanted)
            for server, tally in tallies.items() if step % 11 == 9 else ():
                for period in Period:
                    expected = tally.ranking(period, today(server))
                    assert await ranking(service, server, period) == expected
                board = await service.leaderboards.page(Caller(1, "", server), Period.TODAY)
                assert board.server_streak == streak(
                    set().union(*tally.kept.values()), today(server), today(server)
                )
            clock.advance(seconds=30 * 60)
    assert len(sent) > 100
    assert any(tally.dropped_days for tally in tallies.values())
    assert 0 < len(reminders.wanted) < len(ASKERS)
    assert all(tally.struck and any(tally.helped.values()) for tally in tallies.values())
