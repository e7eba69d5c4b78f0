"""A club's standings and streaks, upgraded on a Saturday to days that also have puzzles."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from bot.model.players import Caller
from bot.modes.daily.ranking_values import Period
from tests.dailies import give_shipped_puzzles, play_puzzles
from tests.store.samples import install_released
from tests.store.write_fixture import FIXTURES
from tests.whole import Service

CLUB, PAR = 7, 90
STEADY, KEEN = Caller(101, "Steady", CLUB), Caller(102, "Keen", CLUB)
DATES = [date(2026, 3, 23) + timedelta(n) for n in range(13)]  # a Monday to a Saturday
# Steady leads a week only if all of its days count.
HOME = {STEADY.id: dict.fromkeys(DATES, 40), KEEN.id: dict.fromkeys(DATES[:4] + DATES[-4:], 52)}


def add_club(db):
    """Write a server's past as the released schema held it, beside what the fixture has."""

    def copy(table, condition="TRUE", **changes):
        row = dict(db.execute(f"SELECT * FROM {table} WHERE {condition}").fetchone()) | changes
        db.execute(f"INSERT INTO {table} VALUES (:{', :'.join(row)})", row)

    copy("servers", id=CLUB, timezone="UTC")
    for number, day in enumerate(DATES, 1):
        closes_at = (day - date(1969, 12, 31)).days * 24 * 3600
        when = {"day": number, "date": str(day), "timezone": "UTC", "closes_at": closes_at}
        copy("dailies", server_id=CLUB, par=PAR, **when)
    for player, days in HOME.items():
        copy("players", id=player, private=False)
        copy("members", server_id=CLUB, player_id=player, best_streak=4)
        for count, (day, home) in enumerate(days.items()):
            number, won = DATES.index(day) + 1, int(home == 52)
            game_id, streak = 1000 * number + player, won * (count % 4 + 1)
            copy("games", "mode = 'daily'", id=game_id)
            whose = {"server_id": CLUB, "player_id": player}
            copy("attempts", game_id=game_id, day=number, ranked=True, streak=streak, **whose)
            entry = (CLUB, player, str(day), home, PAR)
            db.execute("INSERT INTO standings VALUES (?, ?, ?, ?, 1, ?, 1, NULL, NULL)", entry)
            for period in (f"week {(day.toordinal() - 1) // 7}", f"{day:%Y-%m}", "all"):
                db.execute(
                    """INSERT INTO standings VALUES (?, ?, ?, ?, ?, 0, 1, NULL, NULL)
                    ON CONFLICT DO UPDATE SET achieved = achieved + excluded.achieved,
                        unassisted = unassisted + excluded.unassisted, days = days + 1""",
                    (CLUB, player, period, home, won),
                )


@pytest.fixture
async def service(location, warm_solver, clock, tmp_path, monkeypatch):
    give_shipped_puzzles(monkeypatch)
    clock.set(f"{DATES[-1]}T12:00Z")
    shutil.copy(FIXTURES / "schema-13.sqlite", source := tmp_path / "released.db")
    with closing(sqlite3.connect(source)) as db, db:
        db.row_factory = sqlite3.Row
        add_club(db)
    await install_released(source, 13, location, monkeypatch)
    async with Service.open(location, solver=warm_solver, clock=clock) as service:
        yield service


async def places(service, period):
    board = await service.leaderboards.page(KEEN, period)
    return [(each.player_id, each.points) for each in board.standings]


async def test_what_has_closed_keeps_its_places_and_what_is_open_loses_nothing(service, clock):
    async def closed():
        periods = (Period.YESTERDAY, Period.LAST_WEEK, Period.LAST_MONTH)
        return [await places(service, period) for period in periods]

    expected = [
        [(KEEN.id, 52), (STEADY.id, 40)],
        [(STEADY.id, 7 * 40), (KEEN.id, 4 * 52)],
        [(STEADY.id, 9 * 40), (KEEN.id, 4 * 52)],
    ]
    assert await closed() == expected
    await play_puzzles(service, STEADY, "solve")
    assert await closed() == expected
    assert await places(service, Period.TODAY) == [(KEEN.id, 52), (STEADY.id, 40)]

    clock.advance(days=1)
    await play_puzzles(service, STEADY, "solve")
    await play_puzzles(service, KEEN, "see", "see", "see")
    assert await places(service, Period.WEEK) == [(STEADY.id, 6 * 40 + 16), (KEEN.id, 4 * 52)]
    week = await service.leaderboards.page(KEEN, Period.WEEK)
    assert (week.own.streak, week.best_days) == (5, 7)

    clock.advance(days=1)
    await play_puzzles(service, KEEN, "solve")
    assert (await service.leaderboards.page(KEEN, Period.WEEK)).best_days == 5
