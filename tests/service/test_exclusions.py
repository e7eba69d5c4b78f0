"""Taking a member out of a server's rankings, and what helps a moderator to judge."""

from collections import Counter
from dataclasses import replace
from datetime import date

import pytest

from bot.engine.position import write_moves
from bot.model.stats import Streak
from bot.modes.daily.ranking_values import Evidence, Period
from bot.modes.daily.setup_refusals import NoSuchPlayer
from bot.modes.daily.stats import DailyCalendar
from tests.dailies import enter, give_shipped_puzzles, line_to, play_puzzles, take_steps, visit_id
from tests.players import ANN, BOB, CY, OTHER_SERVER, SERVER, win_daily

SPANS = {  # as they are on Tuesday 3 March
    Period.TODAY: ("03-03", "03-03"),
    Period.YESTERDAY: ("03-02", "03-02"),
    Period.WEEK: ("03-02", "03-08"),
    Period.LAST_WEEK: ("02-23", "03-01"),
    Period.MONTH: ("03-01", "03-31"),
    Period.LAST_MONTH: ("02-01", "02-28"),
    Period.ALL_TIME: ("01-01", "12-31"),
}


async def assert_rankings(service, results):
    """Compare every period with a tally of these cards, which are by date and player."""
    for period, (first, last) in SPANS.items():
        points, days = Counter(), Counter()
        for (on, player), cards in results.items():
            if first <= on <= last:
                points[player.name] += cards
                days[player.name] += 1
        board = await service.leaderboards.page(BOB, period)
        shown = await service.leaderboards.whole(board, SERVER)
        assert [(s.place, s.name, s.points, s.days) for s in shown] == [
            (place, name, total, days[name])
            for place, (name, total) in enumerate(points.most_common(), 1)
        ], period


async def test_every_period_equals_a_tally_with_a_member_out_and_back(service, clock):
    results = {}

    async def play(on, cards):
        clock.set(f"2026-{on}T12:00Z")
        await enter(service, cards)
        results.update({(on, player): home for player, home in cards.items()})

    async def strike(on, player, struck):
        day = (date.fromisoformat(f"2026-{on}") - date(2026, 2, 26)).days
        await service.moderation.set_struck(SERVER, await visit_id(service, player, day), struck)

    await play("02-27", {ANN: 40, BOB: 7})
    await play("02-28", {ANN: 41, BOB: 8, CY: 30})
    await play("03-01", {ANN: 42, CY: 3})
    await play("03-02", {ANN: 20, BOB: 9})
    await strike("02-27", ANN, True)
    await strike("02-28", ANN, True)
    for _ in range(2):
        await service.servers.exclude(SERVER, ANN.id, True)
    await play("03-02", {ANN: 43})
    await play("03-03", {ANN: 44, BOB: 11, CY: 12})
    await strike("03-01", ANN, True)  # these two from a list that was open before
    await strike("02-28", ANN, False)
    await strike("03-02", BOB, True)
    del results["02-27", ANN], results["03-01", ANN], results["03-02", BOB]
    await assert_rankings(service, {key: n for key, n in results.items() if key[1] != ANN})
    for _ in range(2):
        await service.servers.exclude(SERVER, ANN.id, False)
    await assert_rankings(service, results)
    await strike("02-27", ANN, False)
    await assert_rankings(service, results | {("02-27", ANN): 40})


async def test_others_are_shown_no_place_or_streak_in_that_server(service, clock):
    elsewhere = replace(ANN, server_id=OTHER_SERVER)
    await enter(service, {ANN: 52, BOB: 9})
    clock.advance(days=1)
    await enter(service, {elsewhere: 52, BOB: 9})
    await service.servers.exclude(SERVER, ANN.id, True)
    share = (await win_daily(service, ANN)).details.share
    assert (share.streak, share.off_the_board) == (0, True)
    post = await service.setup.current_post(SERVER, 2, 5)
    assert [(s.place, s.name) for s in (*post.podium, *post.players.listed)] == [(1, "Bob")] * 2
    board = await service.leaderboards.page(ANN, Period.WEEK)
    assert (board.own, board.own_struck) == (None, True)
    own, asked = await service.stats.statistics(ANN), await service.stats.statistics(ANN, BOB.id)
    assert own.section(DailyCalendar).streak == Streak(2, 2)
    for seen in (asked, own.for_channel()):
        assert not seen.section(DailyCalendar).lines()
    assert (await service.leaderboards.page(elsewhere, Period.TODAY)).own.place == 1
    await service.servers.exclude(SERVER, ANN.id, False)
    assert (await service.leaderboards.page(ANN, Period.TODAY)).own.streak == 2


async def test_those_out_are_listed_unless_private_until_they_are_forgotten(service):
    await enter(service, {ANN: 9, BOB: 9})
    await service.players.prefer(BOB, private=True)
    for each in (ANN, BOB):
        await service.servers.exclude(SERVER, each.id, True)
    listed = await service.moderation.excluded(SERVER)
    players = {
        each.name: await service.moderation.excluded_player(SERVER, each.id) for each in listed
    }
    assert players == {"Ann": ANN.id, None: BOB.id}
    with pytest.raises(NoSuchPlayer):
        await service.moderation.enrol(BOB)
    await service.players.forget(ANN)
    assert [each.name for each in await service.moderation.excluded(SERVER)] == [None]


async def test_the_list_has_each_players_time_and_longest_paste(service, clock, monkeypatch):
    give_shipped_puzzles(monkeypatch)
    await service.players.prefer(ANN, autoplay=False)
    line = line_to((await service.dailies.play(ANN)).position, 12)
    for moves in (line[:-2], line[-2:]):
        clock.advance(seconds=20)
        await service.moves.play(ANN, write_moves(moves))
    await service.players.prefer(BOB, autoplay=False)
    await service.dailies.play(BOB)
    for move in (first := line_to((await service.moves.look(BOB)).position, 2)):
        clock.advance(seconds=7)
        await service.moves.play(BOB, write_moves([move]))
    puzzle = await service.daily_puzzles.open(BOB)
    clock.advance(seconds=15)
    await take_steps(service, BOB, puzzle, "solve")
    await play_puzzles(service, CY, "solve")
    await service.players.prefer(CY, private=True)

    shown = await service.moderation.results(SERVER, 1, struck=False)
    assert {shown.standings[visit].name: each for visit, each in shown.evidence.items()} == {
        "Ann": Evidence(None, 40, len(line) - 2),
        "Bob": Evidence(15, 7 * len(first), None),
    }
