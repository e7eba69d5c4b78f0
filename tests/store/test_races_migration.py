"""A released database's races go on as races of one deal, and keep their results."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.modes.race.stats import RaceStats
from tests.players import win
from tests.store.samples import install_released
from tests.store.write_fixture import DEE, EVE, FIXTURES, LAST_MOMENT
from tests.whole import Service


@pytest.fixture
def upgraded(location, tmp_path, monkeypatch, warm_solver, clock):
    """Upgrade a released database after some changes, and return it with its race's id."""

    async def upgrade(changes):
        shutil.copy(FIXTURES / "schema-13.sqlite", released := tmp_path / "released.db")
        with closing(sqlite3.connect(released)) as db:
            db.executescript(changes)
            ((race_id,),) = db.execute("SELECT id FROM races")
        await install_released(released, 13, location, monkeypatch)
        clock.set(LAST_MOMENT)
        return Service.open(location, solver=warm_solver, clock=clock, patience=30), race_id

    return upgrade


async def test_a_race_under_way_carries_on(upgraded, clock):
    clock.set(LAST_MOMENT)
    opening, race = await upgraded(
        f"""UPDATE races SET ended = FALSE, announced = FALSE, ends_at = {int(clock()) + 60};
        UPDATE racers SET place = NULL, won = FALSE;"""
    )
    async with opening as service:
        eve, dee = (await service.races.scoreboard(race)).racers
        assert (eve.name, eve.cards_home > dee.cards_home) == (EVE.name, True)
        assert (await service.races.join(DEE, race)).record.id == dee.game_id
        clock.advance(seconds=59)
        await win(service, DEE)
        clock.advance(seconds=1)
        first, second = (await service.races.finish(race)).racers
        assert first == eve._replace(won=True)
        assert (second.name, second.place, second.cards_home) == (DEE.name, 2, 52)


@pytest.mark.parametrize(
    "rival", ["UPDATE racers SET place = 1", "DELETE FROM racers WHERE place = 2"]
)
async def test_a_dead_heat_stays_one_though_the_rival_has_left(upgraded, rival):
    opening, _ = await upgraded(f"UPDATE racers SET won = FALSE; {rival}")
    async with opening as service:
        assert (await service.stats.statistics(EVE)).section(RaceStats) == RaceStats(1, 0, None)
