"""The released version's standings, upgraded to the ranking by what was reached without help."""

import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from importlib import import_module
from random import Random

import pytest

from bot.model.games import Result
from bot.model.players import Caller
from bot.modes.daily import calendar
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.store import dailies
from bot.modes.daily.store.standings import Ranking
from bot.modes.daily.values import Day
from tests.store.samples import install_released
from tests.store.write_fixture import FIXTURES
from tests.whole import Service

CLUB, PLAYERS, PAR = 7, range(101, 109), 90
DATES = [date(2027, 12, 20) + timedelta(n) for n in range(80)]  # over New Year and a leap day
_chance = Random(14)
ENTRIES = {
    day: {
        player: (
            min(_chance.randrange(1, 80), 52),
            int(_chance.random() < 0.7),
            _chance.randrange(80, 120),
        )
        for player in _chance.sample(PLAYERS[:-1], 4)
    }
    | {PLAYERS[-1]: (52, 0, PAR)}  # who pressed nothing but Hint
    for day in DATES
}


def noon(day):
    return datetime.combine(day, time(12), UTC).timestamp()


def streak(player):
    """The days running that the player has won, up to the last."""
    won = [ENTRIES[day].get(player, [0])[0] == 52 for day in reversed(DATES)]
    return [*won, False].index(False)


def add_attempt(db, number, player, cards_home):
    game_id = 1000 * number + player
    found = db.execute("SELECT * FROM games WHERE id IN (SELECT game_id FROM attempts)")
    game = dict(zip([column[0] for column in found.description], found.fetchone(), strict=True))
    game.update(id=game_id, player_id=player, best_home=cards_home, own=False, in_play=False)
    db.execute(f"INSERT INTO games VALUES (:{', :'.join(game)})", game)
    db.execute("INSERT INTO attempts VALUES (?, ?, ?, ?, 1)", [game_id, CLUB, number, player])


def add_club(db):
    """Write a server's past as the released version did, beside what the fixture has."""
    (layout,) = db.execute("SELECT layout FROM dailies").fetchone()
    db.execute(
        "INSERT INTO servers VALUES (?, 'UTC', 'streets-and-alleys', NULL, 9, 0, NULL, NULL, NULL)",
        [CLUB],
    )
    for player in PLAYERS:
        db.execute("INSERT INTO players VALUES (?, 1, 1, 0, 0)", [player])
        db.execute(
            "INSERT INTO members VALUES (?, ?, 'P', ?, 99, 80)", [CLUB, player, streak(player)]
        )
    for number, day in enumerate(DATES, 1):
        db.execute(
            "INSERT INTO dailies VALUES (?, ?, ?, 'UTC', ?, 0, 1, 'streets-and-alleys', '5', ?, ?)",
            [CLUB, number, str(day), int(noon(day)) + 12 * 3600, PAR, layout],
        )
        for player, entry in ENTRIES[day].items():
            add_attempt(db, number, player, entry[0])
            won = int(entry[0] == 52)
            total = (won, won * entry[1], won * (entry[2] - PAR))
            longer = dict.fromkeys((f"{day:%G-W%V}", f"{day:%Y-%m}", "all"), total)
            for period, score in ({str(day): entry} | longer).items():
                db.execute(
                    """INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
                    achieved = achieved + excluded.achieved, moves = moves + excluded.moves,
                    unassisted = unassisted + excluded.unassisted""",
                    [CLUB, player, period, *score],
                )


@pytest.fixture
def upgraded_on():
    return DATES[-1] + timedelta(1)


@pytest.fixture
async def service(location, warm_solver, clock, tmp_path, monkeypatch, upgraded_on):
    clock.seconds = noon(upgraded_on)
    monkeypatch.setattr(import_module("bot.store.migrate"), "time", clock)
    shutil.copy(FIXTURES / "schema-2.sqlite", source := tmp_path / "released.db")
    with closing(sqlite3.connect(source)) as db, db:
        add_club(db)
    await install_released(source, 2, location, monkeypatch)
    async with Service.open(location, solver=warm_solver, clock=clock) as service:
        yield service


async def board(service, period):
    return (await service.leaderboards.page(Caller(1, "", CLUB), period)).standings


async def test_closed_days_keep_their_order_and_everyone_their_streak(service):
    for number, day in enumerate(DATES, 1):
        shown = await service.moderation.results(CLUB, number, struck=False)
        expected = sorted(ENTRIES[day].items(), key=lambda e: (-e[1][0], -e[1][1], e[1][2], e[0]))
        assert [(each.player_id, each.score) for each in shown.standings.values()] == expected
    streaks = {each.player_id: each.streak for each in await board(service, Period.ALL_TIME)}
    assert streaks == {player: streak(player) for player in PLAYERS}


async def test_every_longer_period_is_rebuilt_from_its_days(service):
    for today in DATES:
        for period, pattern in (
            (Period.WEEK, "%G %V"),
            (Period.MONTH, "%Y %m"),
            (Period.ALL_TIME, ""),
        ):
            expected = defaultdict(lambda: (0, 0, 0, 0))
            for day in (day for day in DATES if day.strftime(pattern) == today.strftime(pattern)):
                for player, (home, alone, moves) in ENTRIES[day].items():
                    won = alone and home == 52
                    gain = (home * alone, won, won * (moves - PAR), 1)
                    expected[player] = tuple(map(sum, zip(expected[player], gain, strict=True)))
            key = calendar.period_key(period, Day(0, today, "UTC", 0))
            async with service.database.read() as db:
                found = await Ranking(db, CLUB, key).page(0, 99, range(1))
            assert {each.player_id: (*each.score, each.days) for each in found} == expected


async def test_every_day_has_the_level_that_its_weekday_was_drawn_at(service):
    levels = ("easy", "easy", "easy", "medium", "medium", "expert", "expert")
    async with service.database.read() as db:
        for number, day in enumerate(DATES, 1):
            assert (await dailies.by_day(db, CLUB, number)).level == levels[day.weekday()]


async def test_a_dailys_result_has_the_date_of_its_day_and_no_other_has_one(service):
    async with service.database.read() as db:
        rows = await db.all(
            """SELECT results.date, dailies.date AS dealt_on FROM results
            LEFT JOIN visits USING (game_id) LEFT JOIN dailies USING (server_id, day)"""
        )
    assert all(row["date"] == row["dealt_on"] for row in rows)
    assert {row["date"] is None for row in rows} == {True, False}


async def test_striking_an_assisted_entry_takes_no_cards_from_the_totals(service):
    await service.moderation.set_struck(CLUB, 1000 + PLAYERS[-1], True)
    last = (await board(service, Period.ALL_TIME))[-1]
    assert (last.player_id, last.score, last.days) == (PLAYERS[-1], (0, 0, 0), len(DATES) - 1)


@pytest.mark.parametrize("upgraded_on", [DATES[-1]])
async def test_on_the_day_of_the_upgrade_help_moves_out_of_the_ranking(service):
    last = (await board(service, Period.TODAY))[-1]
    assert (last.player_id, last.score, last.helped.won) == (PLAYERS[-1], (0, 1, 0), True)
    assert (52, 0, PAR) in [each.score for each in await board(service, Period.YESTERDAY)]


async def test_an_entry_that_was_ranked_with_its_help_is_shown_as_helped(service):
    shown = (await service.moderation.results(CLUB, 1, struck=False)).standings.values()
    for each in shown:
        home, alone, moves = ENTRIES[DATES[0]][each.player_id]
        reached = Result(home, moves, assisted=not alone)
        assert (each.alone, each.helped) == (
            (reached, None) if alone else (Result(0, 0, False), reached)
        )
    assert {each.helped is None for each in shown} == {True, False}
