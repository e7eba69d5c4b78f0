import asyncio

import pytest

from bot.modes.daily import refusals
from bot.modes.daily.ranking_values import Period
from tests.dailies import reach, standings, visit_id
from tests.players import ANN, BOB, OTHER_SERVER, SERVER, win, win_daily


async def strike(service, caller, struck=True, day=1):
    await service.moderation.set_struck(SERVER, await visit_id(service, caller, day), struck)


async def boards(service):
    return [await service.leaderboards.page(ANN, period) for period in Period]


async def test_a_strike_leaves_every_ranking_and_putting_back_restores_them(service, clock):
    await win_daily(service, ANN)
    clock.advance(days=1)
    await reach(service, ANN, 4)
    await reach(service, BOB, 9)
    before = await boards(service)
    await asyncio.gather(strike(service, ANN), strike(service, ANN))
    assert await standings(service, Period.YESTERDAY) == []
    assert await standings(service, Period.WEEK) == [("Bob", 9), ("Ann", 4)]
    assert (await service.leaderboards.page(ANN, Period.TODAY)).own.streak == 1
    await asyncio.gather(strike(service, ANN, False), strike(service, ANN, False))
    assert await boards(service) == before


async def test_playing_on_does_not_undo_a_strike_and_counts_once_it_is_put_back(service):
    await reach(service, ANN, 4)
    await strike(service, ANN)
    assert (await win(service, ANN)).details.share.off_the_board
    assert not any(board.standings for board in await boards(service))
    await strike(service, ANN, False)
    assert await standings(service, Period.ALL_TIME) == [("Ann", 52)]


async def test_the_list_steps_over_days_that_were_never_dealt(service, clock):
    for _ in range(2):
        await reach(service, ANN, 4)
        clock.advance(days=7)
    await strike(service, ANN, day=8)
    shown = await service.moderation.results(SERVER, 8, struck=True, page=5)
    assert (shown.earlier, shown.later, shown.page, shown.others) == (1, None, 0, 0)
    assert [standing.name for standing in shown.standings.values()] == ["Ann"]


async def test_a_result_that_is_deleted_or_another_servers_is_refused(service):
    visit = (await reach(service, ANN, 4)).details.visit
    await service.days.today(OTHER_SERVER)
    with pytest.raises(refusals.ResultDeleted):
        await service.moderation.set_struck(OTHER_SERVER, visit.id, True)
    await strike(service, ANN)
    await service.players.forget(ANN)
    with pytest.raises(refusals.ResultDeleted):
        await service.moderation.set_struck(SERVER, visit.id, False)


async def test_a_day_that_was_never_dealt_is_refused(service):
    with pytest.raises(refusals.NeverDealt):
        await service.moderation.results(SERVER, 1, struck=False)
