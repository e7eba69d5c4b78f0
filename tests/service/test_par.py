"""A shorter win that the solver finds becomes par, except in a daily."""

from functools import partial

import pytest

from bot.engine.deals import deal
from bot.engine.position import write_moves
from bot.engine.rules import legal_moves, replay
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.analysis import DealAnalysis, FreshDeal
from bot.model.outbox import Shards
from bot.modes.daily.ranking_values import Period
from bot.service.fresh_deals import DEFAULT_RACE
from bot.solver import search
from bot.solver.shorten import daily_par
from bot.store import analyses, fresh_deals, totals
from tests.players import ANN, BOB, begin, history, win, winning_line
from tests.solver.test_detours import circle

NUMBER = 453711508
START = deal(DEFAULT_VARIANT, NUMBER)


def with_circle(line, made, length):
    return line[:made] + circle(START.after(*line[:made]), length) + line[made:]


@pytest.fixture
async def long_par(service, monkeypatch):
    """The deal has a par that wastes 40 moves, and a review has all the time that it needs."""
    monkeypatch.setattr(service.solver, "detours", partial(service.solver.detours, seconds=600))
    line = with_circle(winning_line(START), 20, 40)
    async with service.database.write(0) as db:
        await analyses.insert(db, DEFAULT_VARIANT, NUMBER, DealAnalysis.of_win(line, False))
    for caller in (ANN, BOB):
        await service.players.prefer(caller, autoplay=False)
    return line


def another_first_move():
    """A move that keeps the win, and is not the par line's."""
    others = (move for move in legal_moves(START) if move != winning_line(START)[0])
    return next(move for move in others if search.solve(START.after(move), 30).moves)


async def win_over_par(service, caller):
    """Win by another way than `long_par`, and waste more moves than it does."""
    first = another_first_move()
    line = with_circle((first, *winning_line(START.after(first))), 20, 80)
    return await service.moves.play(caller, write_moves(line))


def check(review):
    """Its detours add up to the moves over the par that it states, and none beats that."""
    moves, par = review.game.moves, review.analysis.par
    assert sum(detour.extra for detour in review.detours) == len(moves) - par
    for detour in review.detours:
        line = moves[: detour.first] + detour.line
        assert detour.first < detour.last and len(line) >= par and replay(START, line).won
    return par


async def figures(service, caller):
    best = (await service.stats.statistics(caller)).best_against_par
    return (await history(service, caller))[-1].par, best


async def test_a_review_lowers_par_in_everyones_history_and_statistics(
    service, long_par, clock, monkeypatch
):
    monkeypatch.setattr(totals, "LOOSE_GAMES", 1)
    await begin(service, BOB, NUMBER)
    await service.moves.play(BOB, write_moves(long_par))
    for _ in range(3):
        clock.advance(seconds=1)
        await begin(service, BOB, 100024)
        await service.moves.play(BOB, "3 f")
        await service.moves.resign(BOB)
    assert await figures(service, BOB) == (len(long_par), 0)

    await begin(service, ANN, NUMBER)
    await win_over_par(service, ANN)
    par = check(await service.reviews.review(ANN))
    assert par < len(long_par)
    assert (await service.moves.look(ANN)).summary.analysis.par == par
    assert await figures(service, BOB) == (par, len(long_par) - par)


async def test_a_stored_review_follows_a_par_that_has_fallen(service, long_par, monkeypatch):
    monkeypatch.setattr(service.solver, "detours", partial(service.solver.detours, seconds=0))
    await begin(service, ANN, NUMBER)
    record = (await win_over_par(service, ANN)).record
    before = check(await service.reviews.review(ANN))
    shorter = daily_par(search.workspace(), START, search.solve(START, 30)).moves
    await service.analyzer.offer_win(record, shorter)
    assert check(await service.reviews.reopen(ANN, record.id)) == len(shorter) < before


@pytest.mark.parametrize("asks", ["hint", "review"])
async def test_the_way_on_from_an_unfinished_game_lowers_par(service, long_par, asks):
    await begin(service, ANN, NUMBER)
    record = (await service.moves.play(ANN, str(another_first_move()))).record
    if asks == "hint":
        await service.hints.hint(ANN, agreed=True)
    else:
        await service.moves.resign(ANN)
        review = await service.reviews.review(ANN)
        assert len(review.solver_moves) == review.analysis.par
    analysis = await service.analyzer.stored(record)
    assert analysis.par < len(long_par)
    assert replay(START, analysis.line).won


async def test_a_daily_keeps_its_par_everywhere_and_its_deal_does_not(service, long_par, clock):
    async with service.database.write(0) as db:
        await fresh_deals.insert(db, DEFAULT_RACE, FreshDeal(NUMBER, long_par, False), Shards(), 0)
    await service.dailies.play(ANN)
    record = (await win_over_par(service, ANN)).record
    clock.advance(days=1)
    assert {
        check(await service.reviews.review(ANN)),
        (await service.moves.look(ANN)).summary.analysis.par,
        (await service.moves.look(ANN)).details.daily.par,
        (await service.leaderboards.page(ANN, Period.YESTERDAY)).par,
    } == {len(long_par)}
    assert await figures(service, ANN) == (len(long_par), record.result.moves - len(long_par))
    await begin(service, BOB, NUMBER)
    fallen = (await win(service, BOB)).summary.analysis
    assert fallen.par < len(long_par)
    assert not fallen.superseded
    kept = (await service.moves.look(ANN)).summary.analysis
    assert kept.superseded
