"""A pytest plugin that fails any test in which the bot sends a statement that gets ever slower.

It judges by SQLite's plan. The bot gathers no statistics, so the plan for an empty database is
also the plan for a full one.
"""

import inspect
import re
import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest

from bot.store.migrate import migrations
from bot.store.sqlite import SqliteConnection

# The modules and functions that are meant to read whole tables. No command waits for one.
WHOLE_TABLE_WORK = (
    "bot.store.migrate.",  # once for each upgrade
    "bot.store.transfer.",  # copies every row
    "bot.store.servers.presences",  # the hourly look at all servers
    "bot.store.outbox.pending",  # once, at the start
    "bot.modes.race.store.races.delete_empty",  # part of the same look
    "bot.modes.daily.store.settings.active_servers",  # once a minute, to draw deals ahead
    "bot.modes.together.store.all_under_way",  # once, at the start
    # Each reads the games of one deal, the few times that its par falls.
    "bot.store.results.copy_par",
    "bot.store.results._drop_subtotal",
)
# Those that are meant to read all of one server's rows, though still no other's.
WHOLE_SERVER_WORK = (
    "bot.store.servers.delete",
    "bot.modes.daily.store.dailies.release",
    "bot.modes.daily.store.members.excluded",  # a moderator adds each of them by hand
    "bot.modes.race.store.races.detach_from",
    "bot.modes.together.store.delete_in",
)
# The tables and indexes that may be read whole, because the past does not pile up in them.
BOUNDED = {
    "puzzle_ratings",  # the shipped puzzles
    "spent_attempts",  # kept until the day closes
    "fresh_deals",  # one for each server's next daily, and a few more
    # Each of these holds only work that is waiting to be done.
    "outbox_by_due",
    "unsettled_role_grants",
    "sent_messages_by_age",
}

_PLUMBING = ("bot.store.database", "bot.store.sqlite")
_READ = re.compile(
    r"(?:SCAN|SEARCH) (?P<name>\S+)(?: USING .*?INDEX (?P<index>\w+))?[^(]*(?:\((?P<terms>.*)\))?"
)
_SUBQUERY = re.compile(r"(?:MATERIALIZE|CO-ROUTINE) (\S+)")


class Planner:
    """Finds the steps of a plan that read more rows as the database grows."""

    def __init__(self, scripts):
        self._db = sqlite3.connect(":memory:")
        for script in scripts:
            for statement in script:
                self._db.execute(statement)
        self._table_of = dict(self._db.execute("SELECT name, tbl_name FROM sqlite_master"))

    def close(self):
        self._db.close()

    def slow_steps(self, sql, values=None, whole_server=False):
        steps = self._steps(sql, values or defaultdict(int))
        # The steps that fill a subquery are judged, so reading it back needs no judging.
        exempt = {"CONSTANT", *_SUBQUERY.findall("\n".join(steps))}
        return [
            step
            for step in steps
            if (read := _READ.match(step))
            and read["name"] not in exempt
            and ("AUTOMATIC" in step or not self._is_narrow(read, whole_server))
        ]

    def unindexed_foreign_keys(self):
        """Each one whose rows SQLite has to look for when their parent is deleted."""
        keys = self._db.execute(
            """SELECT name, group_concat("from") FROM sqlite_master, pragma_foreign_key_list(name)
            WHERE type = 'table' GROUP BY name, id"""
        ).fetchall()
        return [
            f"{table} ({columns})"
            for table, columns in keys
            if not self._has_index(table, columns.split(","))
        ]

    def _has_index(self, table, columns):
        match = " AND ".join(f"{column} = 1" for column in columns)
        (step,) = self._steps(f"SELECT 1 FROM {table} WHERE {match}", {})
        return _fixed_columns(_READ.match(step)) >= set(columns)

    def _steps(self, sql, values):
        return [step for *_, step in self._db.execute(f"EXPLAIN QUERY PLAN {sql}", values)]

    def _is_narrow(self, read, whole_server):
        """Whether it reads one row, or only the rows of one game, player, channel or the like."""
        index, fixed = read["index"], _fixed_columns(read)
        table = self._table_of.get(index, read["name"])
        if {table, index} & BOUNDED:
            return True
        if fixed == {"server_id"} and not whole_server:  # one server can hold most of the players
            return "player_id" not in self._names("pragma_table_info(?)", table)
        if any(column.endswith("id") for column in fixed):
            return True
        unique = self._names('pragma_index_list(?) WHERE "unique"', table)
        return index in unique and fixed == self._names("pragma_index_info(?)", index)

    def _names(self, source, argument):
        return {name for (name,) in self._db.execute(f"SELECT name FROM {source}", [argument])}


def _fixed_columns(read):
    return set(re.findall(r"(\w+)=\?", read["terms"] or ""))


def _sender(frame):
    """The function that wrote the statement, or None if a test did."""
    while (module := frame.f_globals["__name__"]) in _PLUMBING:
        frame = frame.f_back
    return f"{module}.{frame.f_code.co_qualname}" if module.startswith("bot.") else None


@pytest.fixture(scope="session")
def planner():
    with closing(Planner(migrations())) as planner:
        yield planner


@pytest.fixture(autouse=True)
def statements_sent(planner):
    """Each statement that the bot sends in this process, with its sender and its values."""
    sent, send = {}, SqliteConnection.all

    async def noting(connection, sql, /, **values):
        sender = _sender(inspect.currentframe().f_back)
        if sender and not sender.startswith(WHOLE_TABLE_WORK):
            sent[sql] = sender, values
        return await send(connection, sql, **values)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SqliteConnection, "all", noting)
        yield sent
    slow = [
        f"Slower as the database grows: {sender}: {step}"
        for sql, (sender, values) in sent.items()
        for step in planner.slow_steps(sql, values, sender in WHOLE_SERVER_WORK)
    ]
    if slow:
        pytest.fail("\n".join(slow), pytrace=False)
