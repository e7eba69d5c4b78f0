"""The limit on a player falls on the searches that they cause, and on nothing else."""

import pytest

from bot.model.events import Hinted
from bot.model.findings import Solution, Verdict
from bot.service.rate_limiter import RateLimited
from tests.e2e.winning import LINE
from tests.players import ANN, BOB, begin

RATION = 40


@pytest.fixture
def searches(warm_solver, monkeypatch):
    """The positions searched. Each search is over at once, with a win that is never replayed."""
    searched = []

    async def short_win(position, **_):
        searched.append(position)
        return Solution(Verdict.WINNABLE, LINE)

    monkeypatch.setattr(warm_solver, "short_win", short_win)
    return searched


async def deal_and_resign(service, caller, numbers):
    for number in numbers:
        if not (await begin(service, caller, number)).record.status.over:
            await service.moves.resign(caller)


async def test_dealing_and_resigning_search_no_more_than_the_ration(service, clock, searches):
    await deal_and_resign(service, ANN, range(1, RATION + 11))
    await service.stats.statistics(ANN)
    assert len(searches) == RATION
    await deal_and_resign(service, BOB, [100])
    assert len(searches) == RATION + 1
    clock.advance(seconds=120)
    await service.stats.statistics(ANN)
    assert len(searches) == RATION + 11


async def test_many_deals_take_nothing_from_hints(service, searches):
    await deal_and_resign(service, ANN, range(1, RATION + 2))
    await begin(service, ANN, 100024)
    assert isinstance((await service.hints.hint(ANN, agreed=True)).event, Hinted)


async def test_a_hint_that_needs_no_search_is_free(service):
    await begin(service, ANN, 100024)
    await service.hints.hint(ANN, agreed=True)
    with pytest.raises(RateLimited):
        for _ in range(RATION + 1):
            service.hints.limiter.charge(ANN.id, 1)
    assert isinstance((await service.hints.hint(ANN, agreed=True)).event, Hinted)
