import asyncio
import sys

import pytest

from bot.engine.deals import deal
from bot.engine.rules import replay
from bot.engine.variants import CITADEL, DEFAULT_VARIANT, EIGHT_OFF
from bot.model.findings import Difficulty
from bot.model.outbox import Shards
from bot.modes.daily.store import settings
from bot.modes.daily.values import Server
from bot.service.fresh_deals import DEFAULT_RACE, SPARES
from bot.solver import native
from bot.solver.pool import Solver, SolverNotStarted
from bot.store import analyses, fresh_deals, servers
from tests.fresh_deals import stock
from tests.whole import Service

GENTLE, EASY, HARD = Difficulty.GENTLE, Difficulty.EASY, Difficulty.HARD
ALL = Shards()


async def restocked(service, shards=ALL):
    await service.draw_ahead(shards)
    async with service.database.read() as db:
        return await fresh_deals.counts(db, shards)


async def add_servers(service, *added):
    async with service.database.write(0) as db:
        for server in added:
            await settings.save(db, server)


@pytest.mark.parametrize("stocked", [[], [7]])
async def test_a_deal_comes_with_its_par_stored(service, stocked):
    await stock(service.database, stocked)
    taken = await service.fresh_deals.take(*DEFAULT_RACE)
    assert (taken.number == 7) == bool(stocked)
    assert replay(deal(DEFAULT_VARIANT, taken.number), taken.line).won
    async with service.database.read() as db:
        assert (await analyses.load(db, DEFAULT_VARIANT, taken.number)).line == taken.line


async def test_two_processes_use_each_deal_once(service, location, warm_solver):
    await stock(service.database, range(1, 7), HARD, EIGHT_OFF)
    async with Service.open(location, solver=warm_solver) as other:
        takes = (each.fresh_deals.take(EIGHT_OFF, HARD) for each in (service, other) * 3)
        assert sorted(taken.number for taken in await asyncio.gather(*takes)) == [*range(1, 7)]


async def test_an_idle_bot_stocks_one_deal(service):
    assert await restocked(service) == await restocked(service) == {DEFAULT_RACE: 1}


async def test_a_kind_is_stocked_for_a_week_after_it_was_asked_for(service, clock):
    await service.fresh_deals.take(CITADEL, EASY)
    assert await restocked(service) == {DEFAULT_RACE: 1, (CITADEL, EASY): SPARES}
    await service.fresh_deals.take(CITADEL, EASY)
    clock.advance(days=7)
    assert (await restocked(service))[CITADEL, EASY] == SPARES - 1


async def test_each_active_server_has_a_deal_ready_for_its_next_daily(
    service, location, warm_solver, clock
):
    clock.set("2026-02-20T12:00Z")
    await add_servers(
        service,
        *(Server(id, variant=CITADEL, post=id in (1, 5)) for id in range(1, 6)),
        Server(6, variant=CITADEL, post=True, level=EASY),
        Server(7, "Pacific/Kiritimati", EIGHT_OFF, post=True),
    )
    await service.days.today(3)  # too long ago, and 4 never plays
    clock.set("2026-03-01T12:00Z")  # a Sunday, but Monday in Kiritimati
    for played in (1, 2):
        await service.days.today(played)
    async with service.database.write(5) as db:
        await servers.mark_removed(db, 5, int(clock()))
    async with Service.open(location, solver=warm_solver, clock=clock) as restarted:
        assert await restocked(restarted) == {
            DEFAULT_RACE: 1,
            (CITADEL, GENTLE): 2,
            (CITADEL, EASY): 1,
            (EIGHT_OFF, GENTLE): 1,
        }


async def test_the_stocks_of_two_processes_add_up(service):
    await add_servers(service, *(Server(n << 22, variant=CITADEL, post=True) for n in (1, 2, 3)))
    stocks = [await restocked(service, Shards(shard, shard, 2)) for shard in (0, 1)]
    assert [each[CITADEL, GENTLE] for each in stocks] == [1, 2]


async def test_a_long_restock_is_done_in_parts_and_starves_no_kind(service, monkeypatch):
    monkeypatch.setattr("bot.service.fresh_deals.MOST_AT_ONCE", 3)
    await add_servers(service, *(Server(id, post=True) for id in range(1, 5)))
    await service.fresh_deals.take(CITADEL, EASY)
    assert await restocked(service) == {DEFAULT_RACE: 2, (CITADEL, EASY): 1}


async def test_without_machine_code_only_the_stock_serves(location, tmp_path, monkeypatch):
    solver = Solver()
    async with Service.open(location, solver=solver) as service:
        await stock(service.database, [7], EASY)
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
        monkeypatch.setattr(native, "COMPILER", [sys.executable, "-c", "exit(1)"])
        assert await restocked(service) == {(DEFAULT_VARIANT, EASY): 1}
        assert (await service.fresh_deals.take(DEFAULT_VARIANT, EASY)).number == 7
        with pytest.raises(SolverNotStarted):
            await service.fresh_deals.take(DEFAULT_VARIANT, EASY)
    await solver.close()
