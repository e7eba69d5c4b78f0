"""What was stored as hard is expert, and those who have played before are not guided again."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.engine.variants import CITADEL
from bot.model.games import Origin
from bot.service.dealer import DealRequest
from bot.service.errors import NeedsConsent
from tests.players import ANN, BOB, begin, history
from tests.store.samples import install_released
from tests.store.write_fixture import DEE, FIXTURES, LAST_MOMENT
from tests.whole import Service

LEVEL_COLUMNS = {
    "levels": "difficulty",
    "servers": "level",
    "dailies": "level",
    "races": "difficulty",
    "games": "origin",
    "results": "origin",
}


@pytest.fixture
def upgraded(location, tmp_path, monkeypatch, warm_solver, clock):
    """Upgrade a released database in which everything is of one level."""

    async def upgrade(level):
        shutil.copy(FIXTURES / "schema-13.sqlite", released := tmp_path / "released.db")
        with closing(sqlite3.connect(released)) as db, db:
            for table, column in LEVEL_COLUMNS.items():
                assert db.execute(f"UPDATE {table} SET {column} = ?", (level,)).rowcount
        await install_released(released, 13, location, monkeypatch)
        clock.set(LAST_MOMENT)
        return Service.open(location, solver=warm_solver, clock=clock, patience=30)

    return upgrade


@pytest.mark.parametrize(("stored", "now"), [("hard", Origin.EXPERT), ("medium", Origin.MEDIUM)])
async def test_hard_becomes_expert_everywhere_and_other_levels_stay(upgraded, stored, now):
    async with await upgraded(stored) as service:
        async with service.database.read() as db:
            for table, column in LEVEL_COLUMNS.items():
                rows = await db.all(f"SELECT DISTINCT {column} FROM {table}")
                assert (table, [row[column] for row in rows]) == (table, [now])
        assert {game.origin for game in await history(service, ANN)} == {now}
        assert (await service.dealer.new(DEE, DealRequest())).record.origin is now


async def test_a_veterans_guides_are_retired_for_what_they_have_played(upgraded):
    async with await upgraded("hard") as service:
        for caller in (ANN, BOB):
            await service.moves.resume(caller)
            await service.moves.resign(caller, agreed=True)
        assert (await begin(service, ANN, 7, variant=CITADEL)).seat.guided
        # She has had two such games.
        assert [(await begin(service, ANN, n)).seat.guided for n in (6, 7)] == [True, False]
        with pytest.raises(NeedsConsent):
            await service.hints.hint(ANN)
        await begin(service, BOB, 7)
        assert (await service.hints.hint(BOB)).seat.helped  # he has had a hint before
