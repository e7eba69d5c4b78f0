"""The bot while its solver is still being compiled."""

import sys

import pytest

from bot.model.findings import Solution, Verdict
from bot.model.levels import LADDER
from bot.solver import native, search
from bot.solver.pool import Solver
from tests.fresh_deals import stock


@pytest.fixture
async def warm_solver(tmp_path, monkeypatch):
    """Takes the place of the club's solver, and never gets warm."""
    search.kernel()  # for the tests' own searches
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(native, "COMPILER", [sys.executable, "-c", "import time; time.sleep(600)"])
    solver = Solver()
    yield solver
    await solver.close()


async def test_a_daily_from_the_stock_works_at_once_and_has_a_par_to_keep(club):
    for level in LADDER:
        await stock(club.service.database, [7], level)
    table = (await club.slash("daily")).response
    assert table.attachments
    await club.slash("resign")
    view = await club.stored()
    line = view.summary.analysis.line
    assert view.position.after(*line).won
    assert view.details.daily.par == len(line)
    assert not club.service.solver.warm


async def test_an_undecided_hint_says_that_the_solver_is_starting_and_is_no_help(club, monkeypatch):
    async def out_of_time(position, **_):
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr(club.service.solver, "short_win", out_of_time)
    await club.slash("new", deal="100024")
    assert "solver is still starting" in (await club.hint()).content
    assert not (await club.stored()).seat.helped
