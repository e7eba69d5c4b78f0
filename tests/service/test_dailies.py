import asyncio
from dataclasses import replace
from datetime import date

import pytest

from bot.engine.position import write_moves
from bot.engine.rules import replay
from bot.engine.variants import BELEAGUERED_CASTLE, EIGHT_OFF
from bot.model.findings import Difficulty
from bot.model.games import Result, Status
from bot.model.outbox import SentMessage
from bot.model.players import Caller
from bot.modes.daily import refusals
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.stats import DailyCalendar
from bot.modes.daily.values import Part
from bot.service.errors import NeedsConsent, Unfinished
from tests.dailies import reach, standings
from tests.players import (
    ANN,
    BOB,
    CY,
    OTHER_SERVER,
    SERVER,
    begin,
    history,
    win,
    win_daily,
    winning_line,
)
from tests.whole import Service


async def board(service, period=Period.TODAY, caller=ANN):
    return await service.leaderboards.page(caller, period)


async def asked(request):
    with pytest.raises(NeedsConsent) as raised:
        await request
    return raised.value.question


async def streak(service, caller=ANN):
    return (await service.stats.statistics(caller)).section(DailyCalendar).streak.current


async def test_first_requests_at_once_in_two_processes_get_one_winnable_deal(
    service, location, warm_solver, clock
):
    async with Service.open(location, solver=warm_solver, clock=clock) as other:
        drawn = await asyncio.gather(*(s.days.today(SERVER) for s in (service, other) * 3))
    assert len(set(drawn)) == 1
    assert replay(drawn[0].layout, winning_line(drawn[0].layout)).won
    assert (await service.days.today(OTHER_SERVER)).deal != drawn[0].deal


async def test_switching_between_games_loses_nothing(service):
    await begin(service, ANN, 100024)
    own = await service.moves.play(ANN, "3 f")
    opened = await service.dailies.play(ANN)
    here = await service.moves.play(ANN, str(winning_line(opened.position)[0]))
    await service.dailies.play(replace(ANN, server_id=OTHER_SERVER))
    with pytest.raises(Unfinished):
        await begin(service, ANN, 7)
    assert (await service.moves.resume(ANN)).record.game == own.record.game
    assert (await service.moves.undo(ANN)).record.id == own.record.id
    assert (await service.dailies.play(ANN)).record.game == here.record.game


async def test_the_daily_belongs_to_a_server(service):
    with pytest.raises(refusals.NoServer):
        await service.dailies.play(Caller(ANN.id, "Ann"))


async def test_win_undo_win_retry_win_is_one_game_and_one_entry(service):
    await win_daily(service, ANN)
    for take_back in (service.moves.undo, service.moves.retry):
        await take_back(ANN)
        await win(service, ANN)
    total = (await service.stats.statistics(ANN)).total
    assert (total.games, total.wins, total.clean) == (1, 1, 1)
    assert [s.score.achieved for s in (await board(service, Period.ALL_TIME)).standings] == [52]
    assert len((await board(service)).standings) == 1


async def test_auto_play_and_grouping_change_nothing_and_ties_share_a_place(service):
    line = winning_line((await service.dailies.play(ANN)).position)
    await service.moves.play(ANN, write_moves(line))
    await service.dailies.play(BOB)
    await service.players.prefer(BOB, autoplay=False)
    for move in line:
        await service.moves.play(BOB, str(move))
    await service.dailies.play(CY)
    await service.moves.resign(CY)
    assert [s.place for s in (await board(service)).standings] == [1, 1, 3]


async def test_a_hint_warns_and_leaves_an_earlier_win_as_it_was(service):
    earlier = (await win_daily(service, ANN)).record.result
    await service.moves.retry(ANN)
    question = await asked(service.hints.hint(ANN))
    assert (type(question), question.arguments) == (refusals.HintFixesRank, {"cards_home": 52})
    assert not (await service.moves.look(ANN)).seat.helped
    await service.hints.hint(ANN, agreed=True)
    assert (await win(service, ANN)).record.result == earlier
    (standing,) = (await board(service)).standings
    assert (standing.score, standing.helped) == ((52, 1, earlier.moves), None)


async def test_a_day_is_ranked_by_what_came_before_the_first_hint(service):
    await reach(service, ANN, 4)
    await reach(service, BOB, 40)
    await service.dailies.play(CY)
    for helped in (ANN, CY):
        await service.hints.hint(helped, agreed=True)
        await win(service, helped)
    for period in (Period.TODAY, Period.WEEK, Period.MONTH, Period.ALL_TIME):
        assert await standings(service, period) == [("Bob", 40), ("Ann", 4), ("Cy", 0)]
    today = (await board(service)).standings
    assert [(bool(s.helped and s.helped.won), s.streak) for s in today] == [
        (False, 0),
        (True, 1),
        (True, 1),
    ]


async def test_help_before_the_first_move_leaves_the_cards_that_were_dealt_home(service):
    await service.setup.set_up(SERVER, variant=BELEAGUERED_CASTLE)
    await begin(service, ANN, (await service.days.today(SERVER)).deal, variant=BELEAGUERED_CASTLE)
    await service.hints.hint(ANN, agreed=True)
    share = (await win_daily(service, ANN)).details.share
    assert (share.deal.alone, share.deal.result.assisted) == (Result(4, 0, False), True)
    assert not share.off_the_board
    assert await standings(service) == [("Ann", 4)]


async def test_every_day_counts_and_last_week_and_month_can_be_seen(service, clock):
    clock.set("2026-05-30T12:00Z")  # a Saturday, and Monday is the first of June
    await win_daily(service, ANN)
    for _ in range(3):
        await reach(service, BOB, 30)
        clock.advance(days=1)
    for period in (Period.LAST_WEEK, Period.LAST_MONTH):
        assert await standings(service, period) == [("Bob", 60), ("Ann", 52)]
    for period in (Period.WEEK, Period.MONTH):
        assert await standings(service, period) == [("Bob", 30)]


async def test_a_share_has_the_take_backs_that_led_to_the_result(service):
    moves = (await reach(service, ANN, 4)).record.game.move_count
    await service.moves.undo(ANN)
    await service.moves.redo(ANN)
    await service.moves.retry(ANN)
    won = await win(service, ANN)
    await service.moves.undo(ANN)
    deal = (await service.sharing.share(ANN, won.record.id)).deal
    assert deal.take_backs == {moves: 2}
    assert (len(deal.progress), deal.progress[-1]) == (deal.result.moves, 52)


async def test_monday_is_gentle_and_has_the_par_of_its_table(service):
    table = await win_daily(service, ANN)
    daily = table.details.daily
    assert (daily.level, daily.par) == (Difficulty.GENTLE, table.summary.analysis.par)


async def test_a_fixed_level_holds_from_the_next_deal(service, clock):
    clock.advance(days=1)
    await service.days.today(SERVER)
    await service.setup.set_up(SERVER, level=Difficulty.GENTLE)
    assert (await service.days.today(SERVER)).level is Difficulty.EASY
    clock.advance(days=1)
    assert (await service.days.today(SERVER)).level is Difficulty.GENTLE


async def test_every_daily_and_race_has_a_long_number_of_its_own(service):
    numbers = [(await service.days.today(server)).deal for server in range(1, 4)]
    for caller in (ANN, BOB):
        board = await service.races.start(caller, EIGHT_OFF, Difficulty.GENTLE, 10)
        numbers += board.race.deals
    assert len(set(numbers)) == 5
    assert min(numbers) >= 10**9


async def test_deleting_ones_data_buys_no_fresh_ranked_attempt(service, clock):
    await service.dailies.play(ANN)
    await service.hints.hint(ANN, agreed=True)
    await service.players.forget(ANN)
    await service.dailies.play(ANN)
    assert isinstance(await asked(service.hints.hint(ANN)), refusals.HintMarksAssisted)
    assert (await win_daily(service, ANN)).details.share.off_the_board
    assert (await board(service)).standings == ()
    clock.advance(days=1)
    assert not (await win_daily(service, ANN)).details.share.off_the_board


async def test_a_game_begun_at_2359_and_won_at_0001_keeps_the_streak_and_not_the_rank(
    service, clock
):
    await win_daily(service, ANN)
    clock.set("2026-03-03T23:59Z")
    late = await service.dailies.play(ANN)
    clock.set("2026-03-04T00:01Z")
    await win(service, ANN)
    assert await streak(service) == 2
    assert (await board(service, Period.YESTERDAY)).standings == ()
    today = await service.dailies.play(ANN)
    assert (today.details.daily.day.date, today.record.status) == (date(2026, 3, 4), Status.PLAYING)
    assert today.record.deal != late.record.deal


async def test_a_late_finish_joins_the_streak_even_after_todays_win(service, clock):
    await win_daily(service, ANN)
    clock.advance(days=1)
    late = await service.dailies.play(ANN)
    clock.set("2026-03-04T05:59Z")
    assert (await service.dailies.play(ANN)).details.leftover == (
        Part.DEAL,
        late.details.daily.day.date,
    )
    await win(service, ANN)
    assert await streak(service) == 1
    await service.moves.resume(ANN, late.record.id)
    await win(service, ANN)
    assert (await streak(service), (await board(service)).server_streak) == (3, 3)


async def test_six_hours_after_midnight_the_game_is_over_and_lost(service, clock):
    line = winning_line((await service.dailies.play(ANN)).position)
    await service.moves.play(ANN, str(line[0]))
    clock.set("2026-03-03T06:00Z")
    assert (await service.moves.look(ANN)).record.status is Status.EXPIRED
    with pytest.raises(refusals.DailyClosed):
        await win(service, ANN)
    total = (await service.stats.statistics(ANN)).total
    assert (total.games, total.wins) == (1, 0)


@pytest.mark.parametrize(
    "moments",
    [
        ("03-02T23:59-05:00", "03-03T00:01-05:00", "03-04T23:01-05:00"),
        ("03-07T23:30-05:00", "03-08T23:30-04:00", "03-09T00:30-04:00"),
        ("10-31T23:30-04:00", "11-01T23:30-05:00", "11-02T00:30-05:00"),
    ],
)
async def test_wins_on_three_dates_make_three_however_far_apart(service, clock, moments):
    await service.setup.set_up(SERVER, timezone="America/New_York")
    for moment in moments:
        clock.set(f"2026-{moment}")
        await win_daily(service, ANN)
    assert await streak(service) == 3
    clock.advance(days=2)
    assert (await streak(service), (await board(service)).server_streak) == (0, 0)


async def test_a_new_zone_and_variant_wait_for_the_next_deal_and_keep_the_streak(service, clock):
    await win_daily(service, ANN)
    clock.set("2026-03-03T20:00Z")  # already the 4th in Tokyo, and nobody has played the 3rd
    await service.setup.set_up(SERVER, timezone="Asia/Tokyo", variant=EIGHT_OFF)
    assert (await win_daily(service, ANN)).record.variant != EIGHT_OFF
    clock.set("2026-03-04T00:00Z")
    assert (await win_daily(service, ANN)).record.variant == EIGHT_OFF
    assert await streak(service) == 3


async def test_pages_keep_ties_and_always_show_the_callers_place(service):
    crowd = [Caller(100 + number, f"P{number}", SERVER) for number in range(12)]
    for caller in crowd:
        await win_daily(service, caller)
    await service.dailies.play(ANN)
    await service.moves.resign(ANN)
    first = await board(service)
    assert (first.pages, len(first.standings), first.own.place) == (2, 10, 13)
    last = await service.leaderboards.page(ANN, Period.TODAY, page=9)
    assert [standing.place for standing in last.standings] == [1, 1, 13]


async def test_an_open_daily_gives_nothing_away(service, clock):
    won = await win_daily(service, ANN)
    await service.dailies.play(BOB)
    await service.moves.play(BOB, str(won.record.game.moves[0]))

    async def locked(caller, refusal):
        for look in (service.reviews.review, service.reviews.replay, service.reviews.export):
            with pytest.raises(refusal):
                await look(caller)

    await locked(ANN, refusals.LockedUntilClosed)
    await locked(BOB, refusals.LockedUntilClosedAndEnded)
    assert (await history(service, ANN))[0].deal is None
    with pytest.raises(refusals.DealIsSecret):
        await service.dealer.same_deal(ANN, won.record.id)
    clock.set("2026-03-03T00:01Z")
    assert str(won.record.deal) in await service.reviews.export(ANN)
    await locked(BOB, refusals.LockedUntilEnded)
    assert isinstance(await asked(service.moves.resign(BOB)), refusals.ResigningIsFinal)
    await service.moves.resign(BOB, agreed=True)
    assert (await service.reviews.review(BOB)).solver_moves
    with pytest.raises(refusals.DailyClosed):
        await service.moves.retry(BOB)


async def test_history_dates_a_daily_by_its_own_day(service, clock):
    await reach(service, ANN, 4)
    clock.advance(days=1)
    (game,) = await history(service, ANN)
    assert game.day == date(2026, 3, 2)


async def test_only_a_played_daily_is_shared_and_only_in_its_server(service):
    own = await begin(service, ANN, 100024)
    with pytest.raises(refusals.NotADaily):
        await service.sharing.share(ANN, own.record.id)
    sent = SentMessage(5, 1, False, "", 0, True, True, SERVER)
    assert await service.sharing.as_shared(own.record.id, sent) is None
    game_id = (await service.dailies.play(ANN)).record.id
    with pytest.raises(refusals.NothingToShare):
        await service.sharing.share(ANN, game_id)
    await reach(service, ANN, 4)
    with pytest.raises(refusals.SharedElsewhere):
        await service.sharing.share(replace(ANN, server_id=OTHER_SERVER), game_id)
