"""What a released schema stored opens whole, in place or copied to PostgreSQL."""

import shutil
from dataclasses import astuple
from datetime import date
from pathlib import Path

import pytest

from bot.engine.deals import deal
from bot.engine.notation import read_moves
from bot.engine.variants import CITADEL, DEFAULT_VARIANT, EIGHT_OFF
from bot.model.outbox import Kind, Topic
from bot.model.players import Preferences
from bot.model.stats import Streak, Tally
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.stats import DailyCalendar
from bot.modes.daily.values import DailyKind
from bot.modes.learn.stats import PuzzleStats
from bot.modes.race.stats import RaceStats
from bot.service.dealer import DealRequest
from bot.store.migrate import migrations
from bot.store.transfer import copy_into
from tests.e2e.host import opened
from tests.players import ANN, BOB, CY, LOSING, SERVER, history, win_daily
from tests.store.write_fixture import DEE, EVE, FIXTURES, LAST_MOMENT, LIVE_TABLE, SHARED_RESULT
from tests.whole import Service

ALL = sorted(FIXTURES.glob("*.sqlite"))


@pytest.fixture(params=ALL, ids=lambda path: path.stem)
async def service(request, location, sqlite_location, warm_solver, clock):
    shutil.copy(request.param, sqlite_location)
    if location != sqlite_location:
        async with opened(sqlite_location), opened(location) as database:
            await copy_into(Path(sqlite_location), database)
    clock.set(LAST_MOMENT)
    async with Service.open(location, solver=warm_solver, clock=clock, patience=30) as service:
        yield service


def after(variant, moves):
    return read_moves(deal(variant, 100024), moves).position


async def is_recorded(service, subject_id, kind, sent):
    """Whether a game's message is stored with all that every release has kept of one."""
    stored = await service.messages.load(Topic(kind, subject_id))
    return astuple(stored)[:7] == astuple(sent)[:7]


def test_todays_schema_has_a_fixture():
    assert (FIXTURES / f"schema-{len(migrations())}.sqlite").exists()


async def test_games_in_hand_go_on_where_they_were_left(service):
    own = await service.moves.resume(ANN)
    assert own.position == after(EIGHT_OFF, "1 c")
    assert await is_recorded(service, own.record.id, Kind.TABLE, LIVE_TABLE)
    assert own.seat.preferences == Preferences(autoplay=False, four_colour=False)
    assert (await service.moves.redo(ANN)).position == after(EIGHT_OFF, "1 c, 2 c")
    assert (await service.moves.look(BOB)).details == ["3 f", "4 f"]


async def test_finished_games_keep_their_results_and_reviews(service, request):
    assert (await service.stats.statistics(ANN)).total == Tally(4, 3, 3, 3)
    assert (await service.stats.statistics(BOB)).total == Tally(1, 1, 0, 0)
    *_, lost, won = await history(service, ANN)
    rivals = (await service.moves.look(ANN, won.id)).summary.rivals
    placeless = request.node.callspec.params["service"].stem == "schema-2"  # so shown nowhere
    assert (won.deal, [rival.name for rival in rivals]) == (4, [None if placeless else "Bob"])
    review = await service.reviews.reopen(ANN, lost.id)
    assert review.game.position == after(DEFAULT_VARIANT, LOSING)
    assert (review.point.last_winnable, review.point.first_lost) == (3, 4)


async def test_the_daily_keeps_its_deal_rankings_and_post(service, clock):
    today = await service.dailies.play(ANN)
    assert (today.details.daily.day.date, today.position.won) == (date(2026, 3, 3), True)
    assert await is_recorded(service, today.details.visit.id, DailyKind.SHARE, SHARED_RESULT)
    assert today.details.share.streak == 2
    (ever,) = (await service.leaderboards.page(ANN, Period.ALL_TIME)).standings
    assert (ever.name, ever.score.achieved) == ("Ann", 2 * 52)
    assert await service.setup.prepare_post(SERVER) == today.details.daily.day.closes_at
    assert not (await service.dailies.play(CY)).details.visit.ranked

    clock.advance(days=1)
    post = await service.setup.prepare_post(SERVER)
    assert (post.channel_id, post.day.timezone) == (70, "America/New_York")
    assert [standing.name for standing in post.podium] == ["Ann"]
    await win_daily(service, ANN)
    assert (await service.stats.statistics(ANN)).section(DailyCalendar).streak == Streak(3, 3)


@pytest.mark.parametrize("service", [p for p in ALL if p.stem != "schema-2"], indirect=True)
async def test_learning_races_and_a_shared_table_go_on(service):
    table = await service.moves.look(DEE)
    assert (table.record.mode, table.position) == ("together", after(DEFAULT_VARIANT, "3 f, 4 f"))
    assert (await service.lessons.open(DEE)).details.number == 2
    assert (await service.stats.statistics(DEE)).section(PuzzleStats).solved == 1
    assert (await service.stats.statistics(EVE, DEE.id)).section(RaceStats) == RaceStats(
        1, 1, (0, 1, 0)
    )
    dealt = (await service.dealer.new(DEE, DealRequest())).record
    assert (dealt.variant, dealt.origin) == (CITADEL, "gentle")
