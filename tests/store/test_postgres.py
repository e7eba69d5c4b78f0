"""Each way in which PostgreSQL can be set up wrongly has its own message, with no password."""

from urllib.parse import urlsplit

import pytest

from bot.model.players import Preferences
from bot.store import open_database, players
from bot.store.database import StoreError, Unavailable
from tests.e2e.host import opened


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("postgresql://nobody:hunter2@{address}{path}", "user or the password"),
        ("postgresql://{login}/no_such_database", "no database of that name"),
        ("postgresql://{login}{path}?search_path=no_such_schema", "no schema"),
        ("postgresql://{login}{path}?sslmode=hunter2", "malformed"),
        ("postgresql://nobody:hunter2@127.0.0.1:port/alleys", "malformed"),
    ],
)
async def test_a_wrong_url(postgres_location, url, message):
    parts = urlsplit(postgres_location)
    address = parts.netloc.rpartition("@")[2]

    with pytest.raises(StoreError, match=message) as refusal:
        await open_database(url.format(login=parts.netloc, address=address, path=parts.path))

    assert not isinstance(refusal.value, Unavailable)
    assert "hunter2" not in str(refusal.value)


async def test_a_read_only_database_opens_and_refuses_writes(postgres_location):
    async with (
        opened(postgres_location),
        opened(f"{postgres_location}&default_transaction_read_only=on") as database,
    ):
        with pytest.raises(Unavailable, match="read-only"):
            async with database.write(1) as db:
                await players.save(db, 1, Preferences())
