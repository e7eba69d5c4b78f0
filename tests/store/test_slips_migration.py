"""A slip that an earlier schema stored as a sentence is carried over as a value."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.modes.together import store
from bot.modes.together.values import Slip
from tests.e2e.host import opened
from tests.store.write_fixture import DEE, FIXTURES


@pytest.mark.parametrize(
    ("stored", "slip"), [("", None), ("5♠ home was taken back: it lost.", Slip(None, 1))]
)
async def test_a_stored_sentence_becomes_a_slip_of_unknown_cause(sqlite_location, stored, slip):
    shutil.copy(FIXTURES / "schema-6.sqlite", sqlite_location)
    with closing(sqlite3.connect(sqlite_location)) as old, old:
        old.execute("UPDATE shared_tables SET last_slip = ?, slips = 3", (stored,))
    async with opened(sqlite_location) as database, database.read() as db:
        table, _ = await store.load(db, await store.under_way_in(db, DEE.channel_id))
    assert (table.last_slip, table.slips) == (slip, 3)
