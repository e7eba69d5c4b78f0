import asyncio
from types import SimpleNamespace

import pytest

from bot.model.outbox import Shards
from cogs import poster
from cogs.ui import in_flight, pacer
from cogs.ui.in_flight import InFlight
from cogs.ui.reply import Reply


def poster_with(servers, shards=None, **client):
    bot = SimpleNamespace(
        service=SimpleNamespace(servers=servers),
        own_shards=shards or Shards(),
        pacer=pacer.Pacer(shards or Shards()),
        work=InFlight(),
        answers=InFlight(),
        get_guild=lambda _: True,
        **client,
    )
    return poster.PosterCog(bot)


@pytest.fixture
async def rush():
    """A poster with one server due, and the servers that it has tried to claim."""
    claimed = []

    async def due(shards):
        return [7]

    async def claim_post(server_id):
        claimed.append(server_id)

    servers = SimpleNamespace(due=due, claim_post=claim_post)
    return poster_with(servers, wait_until_ready=lambda: asyncio.sleep(0)), claimed


async def test_a_post_waits_for_the_answers_in_hand(rush, monkeypatch):
    monkeypatch.setattr(in_flight, "_GIVE_WAY_SECONDS", 60)
    cog, claimed = rush
    with cog.bot.answers.track():
        posting = asyncio.create_task(cog.post_what_is_due())
        await asyncio.sleep(0.05)
        assert claimed == []
    await asyncio.wait_for(posting, 10)
    assert claimed == [7]


async def test_a_bot_that_is_never_idle_still_posts(rush, monkeypatch):
    monkeypatch.setattr(in_flight, "_GIVE_WAY_SECONDS", 0.01)
    cog, claimed = rush
    with cog.bot.answers.track():
        await asyncio.wait_for(cog.post_what_is_due(), 10)
    assert claimed == [7]


@pytest.mark.parametrize(("shards", "gap"), [(Shards(), 1 / 25), (Shards(2, 3, 8), 4 / 25)])
async def test_a_process_keeps_to_its_share_of_25_posts_a_second(shards, gap, monkeypatch):
    """The clock stands still, so each wait shows how far ahead its post has been put."""
    waits, sent, yield_ = [], [], asyncio.sleep

    async def sleep(seconds):
        waits.append(seconds)

    async def due(shards):
        return range(5)

    async def claim_post(server_id):
        return SimpleNamespace(channel_id=server_id, day=SimpleNamespace(number=1, date=None))

    async def send(*_, nonce, **__):
        sent.append(nonce)
        return SimpleNamespace(id=1)

    client = SimpleNamespace(
        wait_until_ready=lambda: yield_(0),
        get_partial_messageable=lambda *_, **__: SimpleNamespace(send=send),
    )
    servers = SimpleNamespace(due=due, claim_post=claim_post)
    monkeypatch.setattr(poster, "morning_post", lambda _: Reply("Today's deal"))
    monkeypatch.setattr(poster.LivePosts, "record", lambda *_: yield_(0))
    monkeypatch.setattr(poster.asyncio, "sleep", sleep)
    monkeypatch.setattr(pacer, "time", SimpleNamespace(monotonic=lambda: 1000.0))

    await poster_with(servers, shards, **vars(client)).post_what_is_due()

    assert len(set(sent)) == 5
    assert waits == pytest.approx([gap * ahead for ahead in range(5)])
