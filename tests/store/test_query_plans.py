"""The check on query plans: what it catches, and what it lets through."""

from contextlib import closing

import pytest

from bot.modes.learn.store import lessons
from bot.store.migrate import migrations
from tests.e2e.host import opened
from tests.plans import Planner

SLOW = {
    "a scan": "SELECT * FROM games WHERE status = :status",
    "a scan under an alias": "SELECT * FROM seats AS mine WHERE name = :name",
    "a scan of an index": "SELECT COUNT(*) FROM results",
    "a scan in a subquery": "SELECT * FROM (SELECT id FROM games ORDER BY status LIMIT 5) AS few",
    "a scan in a write": "UPDATE races SET ended = TRUE WHERE minutes = :minutes",
    "a range of ids": "SELECT * FROM games WHERE id < :id",
    "a variant": "SELECT * FROM studies WHERE variant = :variant",
    "a deal that many have had": "SELECT * FROM games WHERE variant = :variant AND deal = :deal",
    "all of a server's players": "SELECT * FROM standings WHERE server_id = :id",
    "an automatic index": """SELECT 1 FROM puzzle_ratings CROSS JOIN puzzle_attempts
        WHERE puzzle_attempts.puzzle_id = puzzle_ratings.puzzle_id""",
}
QUICK = {
    "one row": "SELECT * FROM studies WHERE variant = :variant AND deal = :deal",
    "a player's rows": "SELECT * FROM seats JOIN games ON id = game_id WHERE player_id = :id",
    "a page": """SELECT * FROM (SELECT * FROM standings WHERE server_id = :id AND period = :period
        LIMIT 5) AS page JOIN players ON id = player_id ORDER BY moves""",
    "a bounded table": "SELECT * FROM puzzle_ratings",
    "no table": "SELECT 1",
}


@pytest.fixture
def schema_6():
    with closing(Planner(migrations()[:6])) as planner:
        yield planner


@pytest.mark.parametrize("kind", SLOW)
def test_it_catches(schema_6, kind):
    assert len(schema_6.slow_steps(SLOW[kind])) == 1


@pytest.mark.parametrize("kind", QUICK)
def test_it_lets_through(schema_6, kind):
    assert schema_6.slow_steps(QUICK[kind]) == []


@pytest.mark.parametrize(
    "sql",
    [
        """SELECT deal, COUNT(*) FROM seats JOIN games ON id = game_id
        WHERE player_id = :id AND variant = :variant AND origin = :origin GROUP BY deal""",
        """SELECT slips, best_moves - par FROM shared_tables
        JOIN games ON id = game_id JOIN studies USING (variant, deal)
        WHERE channel_id = :channel_id AND id < :id AND variant = :variant
            AND best_home = 52 AND par IS NOT NULL ORDER BY 1, 2 LIMIT 1""",
    ],
    ids=["gentle deals had", "a channel's best"],
)
def test_a_variant_no_longer_leads_through_all_its_games(schema_6, planner, sql):
    assert schema_6.slow_steps(sql) == ["SEARCH games USING INDEX games_by_deal (variant=?)"]
    assert planner.slow_steps(sql) == []


def test_every_foreign_key_has_an_index(schema_6, planner):
    assert schema_6.unindexed_foreign_keys() == ["attempts (server_id,day)"]
    assert planner.unindexed_foreign_keys() == []


async def test_the_bots_statements_are_noted_and_a_tests_own_are_not(
    sqlite_location, statements_sent
):
    async with opened(sqlite_location) as database, database.read() as db:
        await lessons.done(db, 7)
        await db.one("SELECT * FROM games")
    assert list(statements_sent.values()) == [("bot.modes.learn.store.lessons.done", {"id": 7})]
