import asyncio
from types import SimpleNamespace

import pytest

from bot.model.dailies import Shards
from cogs import in_hand, poster
from cogs.front import Front


@pytest.fixture
async def rush():
    """A poster with one server due, and the servers that it has tried to claim."""
    claimed = []

    async def due(shards):
        return [7]

    async def claim_post(server_id):
        claimed.append(server_id)

    servers = SimpleNamespace(due=due, claim_post=claim_post)
    client = SimpleNamespace(wait_until_ready=lambda: asyncio.sleep(0))
    front = Front(client, SimpleNamespace(now=int, servers=servers))
    return poster.Poster(front, Shards()), claimed


async def test_a_post_waits_for_the_answers_in_hand(rush, monkeypatch):
    monkeypatch.setattr(in_hand, "_GIVE_WAY_SECONDS", 60)
    cog, claimed = rush
    with cog.front.answers.held():
        posting = asyncio.create_task(cog.post_what_is_due())
        await asyncio.sleep(0.05)
        assert claimed == []
    await asyncio.wait_for(posting, 10)
    assert claimed == [7]


async def test_a_bot_that_is_never_idle_still_posts(rush, monkeypatch):
    monkeypatch.setattr(in_hand, "_GIVE_WAY_SECONDS", 0.01)
    cog, claimed = rush
    with cog.front.answers.held():
        await asyncio.wait_for(cog.post_what_is_due(), 10)
    assert claimed == [7]
