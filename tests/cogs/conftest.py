import logging

import pytest
import simcord

from bot import client
from bot.solver.puzzles.daily import daily_puzzles
from tests.cogs.club import Club
from tests.standin import PATIENCE_SECONDS
from tests.whole import Service

_FOUND = {}


@pytest.fixture
def no_drawing(monkeypatch):
    """For tests of words and buttons, in which the pictures would take most of the time."""
    monkeypatch.setattr("bot.presentation.scene.Scene.png", lambda *_, **__: b"picture")


@pytest.fixture
def puzzles_found_once(monkeypatch):
    """A day's puzzles follow from its variant and date, so the tests can share one search."""

    def find(workspace, *day):
        if day not in _FOUND:
            _FOUND[day] = daily_puzzles(workspace, *day)
        return _FOUND[day]

    monkeypatch.setattr("bot.solver.pool.daily_puzzles", find)


@pytest.fixture
async def club(sqlite_location, migrated, warm_solver, caplog, clock):
    """The real cogs in a server in memory. Whatever they only log fails the test as well."""
    migrated(sqlite_location)
    clock.seconds = 0
    async with Service.open(
        sqlite_location,
        solver=warm_solver,
        clock=lambda: env.now().timestamp() + clock(),  # simcord's, outside the bot's tasks too
        patience=PATIENCE_SECONDS,
    ) as service:
        env = simcord.Env(client.Client(service), shard_count=1, settle_timeout=PATIENCE_SECONDS)
        await env.start()
        upkeep = env.bot.get_cog("UpkeepCog")
        for loop in (upkeep.send_what_is_due, upkeep.draw_ahead):
            loop.cancel()  # simcord would step through each turn, so `Club.deliver` stands in
        yield Club(env, service, days_ahead=clock)
        await env.shutdown()
    env.raise_errors()
    assert not [r.message for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
