import asyncio
import os
import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import asyncpg
import pytest
from hypothesis import settings

from bot.solver import fresh
from bot.solver.pool import Solver
from bot.store import is_postgres, open_database
from tests.fresh_deals import any_winnable
from tests.solver_clock import stop_solver_clock
from tests.standin import PATIENCE_SECONDS
from tests.whole import Service

os.environ["LANGUAGE"] = "en"  # or `alleys play` would answer in the developer's language
POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


class Clock:
    """A clock that moves only when a test moves it."""

    def __init__(self):
        self.set("2026-03-02T12:00Z")

    def __call__(self):
        return self.seconds

    def set(self, moment):
        self.seconds = datetime.fromisoformat(moment).timestamp()

    def advance(self, *, days=0, hours=0, seconds=0):
        self.seconds += (days * 24 + hours) * 3600 + seconds


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def postgres_location():
    """An empty schema of its own in the PostgreSQL that TEST_POSTGRES_URL names."""
    if not POSTGRES_URL:
        pytest.skip("TEST_POSTGRES_URL is not set")
    schema = f"test_{secrets.token_hex(8)}"
    connection = await asyncpg.connect(POSTGRES_URL)
    await connection.execute(f"CREATE SCHEMA {schema}")
    yield f"{POSTGRES_URL}?search_path={schema}"
    await connection.execute(f"DROP SCHEMA {schema} CASCADE")
    await connection.close()


@pytest.fixture
def sqlite_location(tmp_path):
    return str(tmp_path / "alleys.db")


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """Puts an empty database of today's schema at a new SQLite location, quicker than migrating."""

    async def make():
        await (await open_database(str(template))).close()

    def put(location):
        if not (is_postgres(location) or Path(location).exists()):
            shutil.copy(template, location)

    template = tmp_path_factory.mktemp("schema") / "empty.db"
    with ThreadPoolExecutor() as apart:  # from any test's event loop
        apart.submit(asyncio.run, make()).result()
    return put


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES_URL else ["sqlite"])
def location(request):
    """An empty database of each kind that there is to test on."""
    return request.getfixturevalue(f"{request.param}_location")


@pytest.fixture
def real_levels():
    """Asking for this turns `cheap_fresh_deals` off."""


@pytest.fixture(autouse=True)
def cheap_fresh_deals(request, monkeypatch):
    """A fresh deal of a level takes up to a second, so in this process any winnable one will do."""
    if "real_levels" not in request.fixturenames:
        monkeypatch.setattr(fresh, "_in_band", any_winnable)


@pytest.fixture
async def warm_solver(monkeypatch):
    stop_solver_clock(monkeypatch)
    solver = Solver()
    await solver.ready()
    yield solver
    await solver.close()


@pytest.fixture
async def service(location, migrated, warm_solver, clock):
    migrated(location)
    async with Service.open(
        location, solver=warm_solver, clock=clock, patience=PATIENCE_SECONDS
    ) as service:
        yield service
