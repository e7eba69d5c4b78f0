import pytest

from bot.store import open_database


@pytest.fixture
async def database(location):
    database = await open_database(location)
    yield database
    await database.close()
