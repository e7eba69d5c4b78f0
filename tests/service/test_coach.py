import asyncio
from dataclasses import replace

import pytest

from bot.engine.position import write_moves
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.events import Blunder
from bot.model.findings import Difficulty, Solution, TurningPoint, Verdict
from bot.model.games import Status
from bot.service.dealer import DealRequest
from bot.solver.pool import Solver, SolverBusy
from bot.store.database import StoreError
from tests.coaching import coach_on_a_known_deal
from tests.fresh_deals import always_deal
from tests.players import ANN, LOSING, STUCK, begin, plays_of, win, winning_line
from tests.solver_clock import stop_solver_clock
from tests.standin import PATIENCE_SECONDS

SOUND, _, FATAL = LOSING.rpartition(", ")
LOSING_RUN = "4f 4f 51 62 51 21 43 57 27 63 82 82 86 17 65 35 71 36 84 17 71 14 84 83 64"
"""On deal 4 the last of these plays is a run, and loses the game."""


@pytest.fixture(autouse=True)
def known_deal(monkeypatch):
    coach_on_a_known_deal(monkeypatch)
    stop_solver_clock(monkeypatch)


@pytest.fixture
async def gentle(service):
    await service.dealer.new(ANN, DealRequest())
    return await service.moves.play(ANN, SOUND)


async def test_a_warning_blames_the_move_and_the_harm_that_the_review_does(service, gentle):
    assert gentle.advice is None
    warning = (await service.moves.play(ANN, FATAL)).advice
    await service.moves.resign(ANN)
    review = await service.reviews.review(ANN)
    assert (warning.number, str(warning.play)) == (4, FATAL)
    assert (warning.play, warning.harm) == (review.losing_play, review.lost)


async def test_only_a_players_first_warning_is_marked_as_the_first(service, gentle):
    assert (await service.moves.play(ANN, FATAL)).advice.first
    await service.moves.undo(ANN)
    assert not (await service.moves.redo(ANN)).advice.first
    await service.moves.resign(ANN)
    await service.players.prefer(ANN, coach=True, autoplay=False)
    await begin(service, ANN, 4)
    assert not (await service.moves.play(ANN, LOSING_RUN)).advice.first


async def test_one_step_takes_it_back_and_the_win_is_assisted(service, gentle):
    warned = await service.moves.play(ANN, FATAL)
    back = await service.moves.rewind(ANN, warned.advice.back_to, warned.version)
    assert back.position == gentle.position
    assert isinstance((await service.moves.redo(ANN)).advice, Blunder)
    await service.moves.undo(ANN)
    assert (await win(service, ANN)).record.result.assisted


async def test_a_win_in_which_it_never_spoke_is_unassisted(service, gentle):
    sound = winning_line(gentle.position)[0]
    assert (await service.moves.play(ANN, str(sound))).advice is None
    assert not (await win(service, ANN)).record.result.assisted


async def test_a_player_who_plays_on_is_still_offered_the_move_that_lost(service):
    await service.dealer.new(ANN, DealRequest())
    lost = await service.moves.play(ANN, LOSING)
    later = await service.moves.play(ANN, str(plays_of(lost)[0]))
    assert (lost.advice.number, lost.advice.back_to) == (4, 3)  # and not the whole list
    assert (later.advice.number, later.advice.back_to) == (4, 3)


async def test_it_speaks_when_no_useful_move_is_left(service):
    await service.dealer.new(ANN, DealRequest())
    table = await service.moves.play(ANN, STUCK)
    assert (table.record.status, table.advice.back_to) == (Status.STUCK, 2)


async def test_a_run_is_taken_back_whole_even_from_a_list(service):
    await service.players.prefer(ANN, coach=True, autoplay=False)
    await begin(service, ANN, 4)
    warning = (await service.moves.play(ANN, LOSING_RUN)).advice
    assert (warning.number, warning.back_to) == (26, 24)


@pytest.mark.parametrize(
    ("setting", "number", "speaks"),
    [(None, None, True), (False, None, False), (None, 100024, False), (True, 100024, True)],
)
async def test_it_is_on_in_gentle_games_unless_the_player_says(service, setting, number, speaks):
    await service.players.prefer(ANN, coach=setting)
    await begin(service, ANN, number)
    table = await service.moves.play(ANN, LOSING)
    assert (table.advice is not None, table.seat.helped) == (speaks, speaks)


async def test_it_is_never_in_a_daily_a_plan_or_a_race(service, monkeypatch):
    always_deal(monkeypatch, 100024)
    racer = replace(ANN, channel_id=5)
    await service.players.prefer(ANN, coach=True)
    await service.dealer.new(ANN, DealRequest(mode="plan"))
    await service.moves.play(ANN, LOSING)
    tables = [await service.plans.run(ANN)]
    board = await service.races.start(racer, DEFAULT_VARIANT, Difficulty.GENTLE, 10)
    await service.races.join(racer, board.race.id)
    tables.append(await service.moves.play(racer, LOSING))
    assert not (await service.dailies.play(ANN)).coached
    for table in tables:
        assert (table.record.deal, write_moves(table.record.game.moves)) == (100024, LOSING)
        assert (table.advice, table.seat.helped) == (None, False)


async def test_it_blames_no_move_on_a_deal_that_was_never_winnable(service):
    await service.players.prefer(ANN, coach=True)
    dealt = await begin(service, ANN, 3)
    table = await service.moves.play(ANN, str(plays_of(dealt)[0]))
    assert (table.advice, table.seat.helped) == (None, False)


async def undecided(*_, **__):
    return Solution(Verdict.UNKNOWN)


async def unlocated(*_, **__):
    return TurningPoint(None, 1)


async def busy(*_, **__):
    raise SolverBusy


async def endless(*_, **__):
    await asyncio.Event().wait()


@pytest.mark.parametrize(
    ("search", "stand_in"),
    [
        ("solve", undecided),
        ("solve", busy),
        ("solve", endless),
        ("turning_point", unlocated),
        ("turning_point", endless),
    ],
)
async def test_without_a_prompt_proof_the_move_is_answered_with_no_warning(
    service, gentle, monkeypatch, search, stand_in
):
    if stand_in is endless:
        monkeypatch.setattr("bot.service.coach._SECONDS", 0.1)
    monkeypatch.setattr(service.solver, search, stand_in)
    table = await asyncio.wait_for(service.moves.play(ANN, FATAL), PATIENCE_SECONDS)
    assert (table.record.game.move_count, table.advice) == (4, None)
    assert not (await service.moves.look(ANN)).seat.helped


async def test_it_asks_nothing_of_a_solver_that_is_starting(service, gentle, monkeypatch):
    monkeypatch.setattr(Solver, "warm", False)
    assert (await service.moves.play(ANN, FATAL)).advice is None


async def test_a_warning_that_cannot_be_recorded_is_not_given(service, gentle, monkeypatch):
    async def failing(*_):
        raise StoreError("The database is locked.")

    monkeypatch.setattr("bot.store.deals.mark_helped", failing)
    table = await service.moves.play(ANN, FATAL)
    assert (table.record.game.move_count, table.advice) == (4, None)
