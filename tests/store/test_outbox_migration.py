"""What schema 6 kept in many places reaches the outbox, and the rest of today's schema, whole."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store.migrate import migrations
from tests.e2e.host import opened
from tests.players import ANN, SERVER
from tests.store.samples import contents, install_released
from tests.store.write_fixture import DEE, EVE, FIXTURES

RACE, CHALLENGE, SHARED = 1841441929921730988, 1841441929915257683, 1841441929956533936
OWN, FIRST_DAILY, DAILY = 1841441929843254936, 1841441929974734965, 1841441930047055286
NO_ROW = 5 << 22  # a server that has only raced
ADDED = f"""
INSERT INTO posts VALUES ({SERVER}, 2, 70, 73, 'digest', 40, FALSE);
INSERT INTO races VALUES
    (1, {NO_ROW}, 90, {EVE.id}, NULL, 'citadel', 'easy', '7', 15, 5000, FALSE, FALSE),
    (2, 0, 91, NULL, NULL, 'citadel', 'easy', '8', 15, 6000, TRUE, TRUE);
INSERT INTO notices VALUES (1, 90, 74, FALSE, 'board', 41, TRUE, FALSE),
    ({CHALLENGE}, 80, 75, FALSE, 'dare', 42, FALSE, TRUE), (404, 80, 76, FALSE, '', 0, TRUE, TRUE);
INSERT INTO messages VALUES ({SHARED}, 'table', 80, 77, FALSE, 'ours', 43, TRUE, TRUE);
INSERT INTO public_replays VALUES ({OWN}, 70, 'line');
-- Begun in one server, and then shown in another.
UPDATE seats SET server_id = {NO_ROW} WHERE game_id = {OWN};
UPDATE players SET remind = TRUE, reminded_at = 1000 WHERE id = {ANN.id};
INSERT INTO members VALUES ({SERVER}, {DEE.id}, 'Dee', 0, 0, 0, 1, 1);
"""


@pytest.fixture
def released(tmp_path):
    shutil.copy(FIXTURES / "schema-6.sqlite", path := tmp_path / "released.db")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(ADDED)
    return path


async def test_everything_is_carried_over(released, location, monkeypatch):
    await install_released(released, 6, location, monkeypatch)
    async with opened(location) as database:
        tables = await contents(database)

        async def rows(sql):
            async with database.read() as db:
                return {tuple(row) for row in await db.all(f"SELECT {sql}")}

        assert {row[:14] for row in tables["sent_messages"]} == {
            ("table", OWN, 0, OWN, ANN.id, SERVER, 0, 70, 71, False, "table", 1, False, True),
            ("share", DAILY, 0, DAILY, ANN.id, SERVER, 0, 70, 72, False, "result", 2, False, True),
            ("post", SERVER, 2, None, None, SERVER, 0, 70, 73, False, "", 0, True, True),
            ("scoreboard", 1, 0, None, None, NO_ROW, 5, 90, 74, False, "board", 41, True, False),
            ("challenge", CHALLENGE, 0, None, None, SERVER, 0, 80, 75, False, "dare", 42, 0, 1),
            ("table", SHARED, 0, SHARED, None, SERVER, 0, 80, 77, False, "ours", 43, True, True),
        }
        assert {row[:6] for row in tables["outbox"]} == {
            ("next post", SERVER, 0, SERVER, 0, 1772600400),
            ("reminder", ANN.id, SERVER, SERVER, 0, 0),
            ("result", RACE, 0, SERVER, 0, 1772460900),
            ("result", 1, 0, NO_ROW, 5, 5000),
            ("post", SERVER, 2, SERVER, 0, 0),
            ("scoreboard", 1, 0, NO_ROW, 5, 0),
            ("challenge", CHALLENGE, 0, SERVER, 0, 0),
            ("turn", SHARED, 0, SERVER, 0, 0),
        }
        assert tables["last_tables"] == {(ANN.id, 70, SERVER, OWN), (DEE.id, 80, SERVER, SHARED)}
        assert tables["public_replays"] == {(OWN, 70, "line", SERVER)}
        assert await rows("server_id FROM challenges") == {(SERVER,)}
        assert await rows("game_id, streak FROM visits") == {(FIRST_DAILY, 1), (DAILY, 2)}
        assert await rows("id FROM servers WHERE seen_at > 0 AND NOT post") == {(NO_ROW,)}
        assert await rows("reminded_for FROM players") == {(0,), (1000 + 3 * 3600,)}
        races = {(RACE, 80, 2), (1, 90, 0), (2, 0, 0)}
        assert await rows("id, channel_id, entrants FROM races") == races


async def test_nothing_old_names_a_private_player_or_goes_by_a_guessed_server(
    released, location, monkeypatch
):
    with closing(sqlite3.connect(released)) as db:
        db.executescript(
            f"""UPDATE players SET private = TRUE;
            UPDATE messages SET channel_id = 99 WHERE game_id = {OWN};"""
        )
    await install_released(released, 6, location, monkeypatch)
    async with opened(location) as database:
        tables = await contents(database)
    assert {("unwanted", 72), ("table", SHARED)} <= {row[:2] for row in tables["outbox"]}
    places = {row[:2]: (row[5], row[-2]) for row in tables["sent_messages"]}
    assert ("share", DAILY) not in places
    (guessed, own_place), (server, shared_place) = places["table", OWN], places["table", SHARED]
    assert (bool(guessed), own_place, shared_place) == (True, 99, server)


def multiply(db, copies):
    """Give the database so many more clubs like its own."""
    tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for (table,) in tables:
        columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
        ids = {name for name in columns if name.endswith("id")} - {"puzzle_id"}
        values = ", ".join(f"{c} + n * 1000003" if c in ids else c for c in columns)
        if ids:
            db.execute(
                f"""WITH RECURSIVE copy (n) AS (SELECT 1 UNION SELECT n + 1 FROM copy WHERE n < ?)
                INSERT INTO {table} SELECT {values} FROM copy CROSS JOIN {table}""",
                [copies],
            )


def steps_to_upgrade(released, statements, copies):
    """How many hundred instructions SQLite runs for each statement, which no machine changes."""
    steps = {}

    def count():
        steps[statement] += 1

    with closing(sqlite3.connect(released)) as source, closing(sqlite3.connect(":memory:")) as db:
        source.backup(db)
        multiply(db, copies)
        db.set_progress_handler(count, 100)
        for statement in statements:
            steps[statement] = 0
            db.execute(statement)
    return steps


def test_no_statement_takes_quadratic_time(released):
    statements = [each for script in migrations()[6:] for each in script]  # some hold the time
    small, large = (steps_to_upgrade(released, statements, copies) for copies in (100, 400))
    assert [statement for statement in small if large[statement] > 5 * (small[statement] + 1)] == []
