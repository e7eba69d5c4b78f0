"""A day's puzzles: what they score, where they count, and catching up."""

from dataclasses import replace
from datetime import date

import pytest

from bot.model.players import Caller
from bot.model.stats import Streak
from bot.modes.daily import refusals
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.stats import DailyCalendar
from bot.modes.daily.values import DayState, Part
from bot.store import servers
from tests.dailies import give_shipped_puzzles, play_puzzles, reach, standings, take_steps, visit_id
from tests.players import ANN, BOB, OTHER_SERVER, SERVER, win, win_daily
from tests.service.test_forget_learning import LEAVER, tables_with

ELSEWHERE, IN_A_DM = replace(ANN, server_id=OTHER_SERVER), Caller(ANN.id, ANN.name, None, 90)
ALL_THREE = ("solve", "solve", "solve")
MONDAY, TUESDAY, WEDNESDAY = (date(2026, 3, day) for day in (2, 3, 4))


@pytest.fixture(autouse=True)
def shipped_puzzles(monkeypatch):
    give_shipped_puzzles(monkeypatch)


async def points(service, caller=ANN, period=Period.TODAY):
    own = (await service.leaderboards.page(caller, period)).own
    return own and own.score.achieved


async def calendar(service, caller=ANN):
    return (await service.stats.statistics(caller)).section(DailyCalendar)


async def test_each_outcome_has_its_points(service):
    expected = {
        "solve": 16,
        "solve see": 16,
        "solve retry miss": 16,
        "begin undo solve": 8,
        "miss retry solve": 8,
        "miss retry solve see": 8,
        "miss": 0,
        "see retry solve": 0,
        "miss see retry solve": 0,
    }
    scored = {}
    for player, way in enumerate(expected, 100):
        await play_puzzles(service, caller := Caller(player, way, SERVER), way)
        scored[way] = await points(service, caller)
    assert scored == expected


async def test_both_parts_make_one_score_and_three_finished_puzzles_keep_the_streak(service):
    await reach(service, ANN, 4)
    await play_puzzles(service, ANN, "solve", "miss")
    assert (await calendar(service)).streak.current == 0
    share = (await play_puzzles(service, ANN, "see")).details.share
    assert (share.outcomes, share.points, share.streak, await points(service)) == ("1xs", 20, 1, 20)


async def test_one_attempt_counts_wherever_the_day_is_opened_before_or_after(service):
    later = replace(ANN, server_id=3000)
    await service.dailies.play(ELSEWHERE)
    await play_puzzles(service, ANN, "solve", "miss retry solve")
    assert [await points(service, each) for each in (ANN, ELSEWHERE, later)] == [24, 24, None]
    assert (await play_puzzles(service, later, "solve")).details.number == 2
    for each in (ANN, ELSEWHERE, later):
        assert (await points(service, each), (await calendar(service, each)).streak) == (
            40,
            Streak(1, 1),
        )


async def test_an_attempt_scores_nothing_where_the_day_has_closed(service, clock):
    await service.setup.set_up(OTHER_SERVER, timezone="Asia/Tokyo")
    await play_puzzles(service, ELSEWHERE, "solve")
    clock.set("2026-03-03T00:00+09:00")
    await play_puzzles(service, ANN, "solve", "solve")
    assert (await points(service), await points(service, ELSEWHERE, Period.ALL_TIME)) == (48, 16)


@pytest.mark.parametrize("place", [ANN, ELSEWHERE, IN_A_DM], ids=["here", "elsewhere", "dm"])
async def test_deleting_ones_data_buys_no_rehearsal(service, clock, place):
    await play_puzzles(service, place, "see")
    await service.players.forget(ANN)
    assert (await play_puzzles(service, ANN, "solve")).details.share.off_the_board
    assert await standings(service) == []
    clock.advance(days=1)
    await play_puzzles(service, ANN, "solve")
    assert await standings(service) == [("Ann", 16)]


async def test_outside_a_server_the_puzzles_keep_a_streak_of_their_own(service, clock):
    streaks = []
    for days in (0, 1, 2):
        clock.advance(days=days)
        share = (await play_puzzles(service, IN_A_DM, "solve", "miss", "see")).details.share
        streaks.append(share.streak)
    assert (streaks, share.points, share.day) == ([1, 2, 1], 16, None)
    assert (await play_puzzles(service, IN_A_DM, *ALL_THREE, on=WEDNESDAY)).details.share is None
    last = await service.daily_puzzles.open(IN_A_DM)
    assert (await service.sharing.result(IN_A_DM, last.record.id)).streak == 1


async def test_a_streak_outside_a_server_counts_the_days_kept_in_one(service, clock):
    await win_daily(service, ANN)
    clock.advance(days=1)
    await play_puzzles(service, ANN, "solve")
    clock.set("2026-03-04T01:00Z")
    await play_puzzles(service, ANN, "solve", "solve", on=TUESDAY)  # begun in time
    assert (await play_puzzles(service, IN_A_DM, *ALL_THREE)).details.share.streak == 3


async def test_a_day_played_in_time_stays_so_when_it_is_caught_up(service, clock):
    await play_puzzles(service, ANN, "solve")
    clock.advance(days=2)
    await play_puzzles(service, ANN, "solve", on=MONDAY)
    assert (await calendar(service)).days == {MONDAY: DayState.PLAYED}


async def test_any_past_day_can_be_caught_up_for_no_rank_and_no_streak(service, clock):
    dealt = await service.days.today(SERVER)
    clock.advance(days=2)
    await play_puzzles(service, ANN, *ALL_THREE)
    assert (await service.dailies.play(ANN, MONDAY)).record.deal == dealt.deal
    await win(service, ANN)
    await play_puzzles(service, ANN, *ALL_THREE, on=TUESDAY)  # which nobody had opened
    tuesdays = {(await service.dailies.play(each, TUESDAY)).record.deal for each in (ANN, BOB)}
    assert len(tuesdays - {dealt.deal}) == 1
    assert await standings(service, Period.YESTERDAY) == []
    assert await standings(service, Period.ALL_TIME) == [("Ann", 48)]
    shown = await calendar(service)
    assert shown.streak == Streak(1, 1)
    assert shown.days == {
        MONDAY: DayState.CAUGHT_UP,
        TUESDAY: DayState.CAUGHT_UP,
        WEDNESDAY: DayState.KEPT,
    }


async def test_a_day_to_come_and_one_before_the_first_are_refused(service):
    for caller, too_early in ((ANN, date(2026, 3, 1)), (IN_A_DM, date(2025, 12, 31))):
        with pytest.raises(refusals.NotYet):
            await service.daily_puzzles.open(caller, TUESDAY)
        with pytest.raises(refusals.BeforeTheFirst):
            await service.daily_puzzles.open(caller, too_early)


async def test_a_leaderboard_shows_the_neighbours_that_its_page_lacks(service):
    crowd = [Caller(100 + number, f"P{number}", SERVER) for number in range(14)]
    for caller, way in zip(crowd, [*["solve"] * 11, *["begin undo solve"] * 2, "see"], strict=True):
        await play_puzzles(service, caller, way)
    for number, expected in {
        0: [],
        9: [("P10", 1)],
        11: [("P10", 1), ("P11", 12), ("P12", 12)],
        12: [("P11", 12), ("P12", 12), ("P13", 14)],
        13: [("P12", 12), ("P13", 14)],
    }.items():
        board = await service.leaderboards.page(crowd[number], Period.TODAY)
        assert [(each.name, each.place) for each in board.around] == expected
        assert board.adjoins is (number < 12)


async def test_a_result_of_puzzles_alone_is_struck_in_one_server_and_put_back(service):
    await service.dailies.play(ELSEWHERE)
    missed = await play_puzzles(service, ANN, "solve", "miss")
    (listed,) = (await service.moderation.results(SERVER, 1, struck=False)).standings
    assert listed == await visit_id(service, ANN, 1)
    await service.moderation.set_struck(SERVER, listed, True)
    assert (await take_steps(service, ANN, missed, "retry solve")).details.share.off_the_board
    periods = (Period.TODAY, Period.WEEK, Period.MONTH, Period.ALL_TIME)
    assert [await points(service, ANN, period) for period in periods] == [None] * 4
    assert await points(service, ELSEWHERE) == 24
    await service.moderation.set_struck(SERVER, listed, False)
    assert [await points(service, ANN, period) for period in periods] == [24] * 4


@pytest.fixture
async def leavers_games(service, clock):
    await service.days.today(SERVER)
    clock.advance(days=1)
    solved = await play_puzzles(service, LEAVER, "solve")
    await service.dailies.play(LEAVER, MONDAY)
    return solved.record.id, (await win(service, LEAVER)).record.id


async def test_forgetting_leaves_nothing_of_puzzles_or_catching_up(service, leavers_games):
    traces = (LEAVER.id, LEAVER.name, *leavers_games, await visit_id(service, LEAVER, 2))
    assert await tables_with(service, *traces) >= {"visits", "daily_attempts", "standings"}
    await service.players.forget(LEAVER)
    assert await tables_with(service, *traces) == set()


async def test_a_servers_removal_leaves_nothing_of_it_and_the_player_their_games(
    service, leavers_games
):
    visit = await visit_id(service, LEAVER, 2)
    async with service.database.write(SERVER) as db:
        for feature in service.features:
            await feature.drop_server(db, SERVER)
        await servers.delete(db, SERVER)
    assert await tables_with(service, SERVER, visit) == set()
    in_a_dm = replace(LEAVER, server_id=None)
    puzzle, deal = [await service.moves.look(in_a_dm, game_id) for game_id in leavers_games]
    assert (puzzle.details.outcomes, deal.record.won) == ("1", True)


@pytest.mark.parametrize("caller", [ANN, IN_A_DM])
async def test_puzzles_left_at_midnight_are_offered_while_they_can_keep_the_streak(
    service, clock, caller
):
    async def offered():
        return (await service.daily_puzzles.open(caller)).details.leftover

    clock.set("2026-03-02T23:58Z")
    await play_puzzles(service, caller, "solve", "begin")
    assert await offered() is None
    clock.set("2026-03-03T05:59Z")
    assert await offered() == (Part.PUZZLES, MONDAY)
    clock.set("2026-03-03T06:00Z")
    assert await offered() is None


async def test_a_day_that_is_kept_already_offers_no_puzzles_after_midnight(service, clock):
    await play_puzzles(service, ANN, "solve")
    await win_daily(service, ANN)
    clock.set("2026-03-03T00:02Z")
    assert (await service.daily_puzzles.open(ANN)).details.leftover is None


async def test_a_date_begun_as_catching_up_has_a_share_where_it_is_still_today(service, clock):
    await service.setup.set_up(OTHER_SERVER, timezone="Asia/Tokyo")
    await service.days.today(OTHER_SERVER)
    clock.set("2026-03-02T16:00Z")
    await play_puzzles(service, ELSEWHERE, "solve", on=MONDAY)
    clock.advance(seconds=1)
    await service.dailies.play(ANN)
    share = (await play_puzzles(service, IN_A_DM, "solve", "solve")).details.share
    assert (share.points, share.streak) == (48, 1)
