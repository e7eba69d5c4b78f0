"""The dispatcher on a real outbox, with couriers that only do as each test says."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.model.outbox import Shards, Topic
from bot.modes.daily.values import DailyKind
from bot.modes.race.values import RaceKind
from bot.service.errors import GameDeleted
from bot.store import outbox
from cogs.daily.dm_openings import DmOpenings
from cogs.ui import in_flight, pacer
from cogs.ui import outbox as dispatching
from cogs.ui.in_flight import InFlight
from cogs.ui.requests import RequestFailed
from tests.standin import PATIENCE_SECONDS


def refusal(status, code=0):
    response = SimpleNamespace(status=status, reason="")
    return RequestFailed(discord.HTTPException(response, {"code": code}))


class Office:
    """A dispatcher whose courier notes each subject, then does what `script` has for it."""

    def __init__(self, service):
        self.service, self.answers, self.tried, self.script = service, InFlight(), [], {}
        self.work = InFlight()
        self.dispatcher = dispatching.Dispatcher(service.outbox, Shards(), self.answers, self.work)
        self.dispatcher.couriers = dict.fromkeys((DailyKind.POST, RaceKind.RESULT), self._courier)

    async def _courier(self, topic):
        self.tried.append(topic.subject_id)
        step = self.script.get(topic.subject_id)
        if isinstance(step, Exception):
            raise step
        return await step() if step else None

    async def ask(self, *subjects, kind=DailyKind.POST):
        async with self.service.database.write(0) as db:
            for due_at, subject in enumerate(subjects):
                await outbox.schedule(db, Topic(kind, subject), due_at, None, 0)

    async def round(self, but=()):
        """Work through one batch of each kind, and return the subjects that were tried."""
        self.tried = []
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.gather(*await self.dispatcher.start_what_is_due(but))
        return self.tried


@pytest.fixture
async def office(service, monkeypatch):
    monkeypatch.setattr(dispatching, "_STALLED_SECONDS", PATIENCE_SECONDS)
    office = Office(service)
    yield office
    await office.dispatcher.close()


@pytest.mark.parametrize(
    "error", [refusal(500), refusal(401), refusal(429), refusal(403, 40333), KeyError()], ids=repr
)
async def test_a_passing_failure_is_tried_again_until_it_is_taken(office, clock, error):
    office.script[1] = error
    await office.ask(1)
    assert await office.round() == [1]
    for pause in (2, 4, 8, 16, 32, 64, 128, 256, 300, 300):
        clock.advance(seconds=pause - 1)
        assert await office.round() == []
        clock.advance(seconds=1)
        assert await office.round() == [1]
    office.script.clear()
    for expected in ([1], []):
        clock.advance(seconds=300)
        assert await office.round() == expected


@pytest.mark.parametrize("error", [refusal(403, 50013), refusal(404, 10008), GameDeleted()])
async def test_what_can_never_be_delivered_is_dropped(office, clock, error):
    office.script[1] = error
    await office.ask(1)
    assert await office.round() == [1]
    clock.advance(days=1)
    assert await office.round() == []


async def test_a_long_rate_limit_is_kept_to_whatever_the_news_and_delays_no_other(office, clock):
    office.script[1] = RequestFailed(discord.RateLimited(19 * 60))
    await office.ask(1, 2)
    assert await office.round() == [1, 2]
    clock.advance(seconds=19 * 60 - 1)
    await office.ask(1, 2)
    assert await office.round() == [2]
    clock.advance(seconds=1)
    office.script.clear()
    assert await office.round() == [1]


async def test_news_during_a_delivery_is_delivered_too(office, clock):
    office.script[1] = refusal(500)
    await office.ask(1)
    await office.round()
    clock.advance(seconds=2)
    office.script[1] = lambda: office.ask(1)
    assert await office.round() == [1]
    assert [
        item.failures for item in await office.service.outbox.due(DailyKind.POST, Shards())
    ] == [0]


async def test_a_repeat_does_not_wait_behind_a_long_queue(office, clock, monkeypatch):
    monkeypatch.setattr(outbox, "_BATCH", 2)
    office.script[1] = refusal(500)
    await office.ask(1, 2, 3, 4, 5)
    assert await office.round() == [1, 2]
    clock.advance(seconds=2)
    assert await office.round() == [1, 3]


async def test_deliveries_that_hang_hold_up_no_other_and_outlast_a_stop(office, monkeypatch):
    monkeypatch.setattr(dispatching, "_STALLED_SECONDS", 0.01)
    office.script = dict.fromkeys(range(7), asyncio.Event().wait)
    await office.ask(*range(7))
    assert await office.round() == list(range(7))
    assert await office.round() == []
    await office.dispatcher.close()
    assert await Office(office.service).round() == list(range(7))


async def test_a_delivery_that_ends_while_the_list_is_read_is_not_repeated(office, monkeypatch):
    release, due = asyncio.Event(), outbox.due

    async def post():
        await release.wait()

    async def out_of_date(_, *which):
        async with office.service.database.read() as db:
            items = await due(db, *which, office.service.now())
        release.set()
        await office.work.wait_until_idle(PATIENCE_SECONDS)
        await asyncio.sleep(0)  # for the dispatcher to see its task end
        return items

    monkeypatch.setattr(dispatching, "_STALLED_SECONDS", 0.01)
    office.script[1] = post
    await office.ask(1)
    assert await office.round() == [1]
    monkeypatch.setattr(type(office.service.outbox), "due", out_of_date)
    assert await office.round() == []


async def test_three_go_at_once_and_one_kind_does_not_wait_for_another(office):
    release = asyncio.Event()

    async def result():
        while len(office.tried) < 4:  # noqa: ASYNC110
            await asyncio.sleep(0)
        office.tried.append("released")
        release.set()

    async def post():
        await release.wait()

    office.script = dict.fromkeys(range(4), post) | {9: result}
    await office.ask(*range(4))
    await office.ask(9, kind=RaceKind.RESULT)
    assert (await office.round())[-2:] == ["released", 3]


async def test_a_kind_can_be_held_back(office):
    await office.ask(1)
    await office.ask(2, kind=RaceKind.RESULT)
    assert await office.round(but=[DailyKind.POST]) == [2]
    assert await office.round() == [1]


async def test_a_delivery_waits_for_the_answers_in_hand(office, monkeypatch):
    monkeypatch.setattr(in_flight, "_GIVE_WAY_SECONDS", PATIENCE_SECONDS)
    waiting, give_way = asyncio.Event(), office.answers.give_way
    monkeypatch.setattr(office.answers, "give_way", lambda: waiting.set() or give_way())
    await office.ask(1)
    with office.answers.track():
        working = asyncio.create_task(office.round())
        await asyncio.wait_for(waiting.wait(), PATIENCE_SECONDS)
        await office.service.outbox.due_kinds(Shards())  # which lets every other task run
        assert office.tried == []
    assert await working == [1]


async def test_a_bot_that_is_never_idle_still_delivers(office, monkeypatch):
    monkeypatch.setattr(in_flight, "_GIVE_WAY_SECONDS", 0.01)
    await office.ask(1)
    with office.answers.track():
        assert await office.round() == [1]


@pytest.mark.parametrize(("shards", "gap"), [(Shards(), 1 / 25), (Shards(2, 3, 8), 4 / 25)])
async def test_a_process_keeps_to_its_share_of_25_requests_a_second(shards, gap, monkeypatch):
    """The clock stands still, so each wait shows how far ahead its request has been put."""
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(pacer, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(pacer, "time", SimpleNamespace(monotonic=lambda: 1000.0))
    paced = pacer.Pacer(shards)
    for _ in range(5):
        await paced.wait_turn()
    assert waits == pytest.approx([gap * ahead for ahead in range(5)])


def test_processes_share_the_rate_of_new_direct_messages_and_a_pause_doubles_to_an_hour():
    openings = DmOpenings(Shards(0, 1, 8))
    assert [openings.wait(100) for _ in range(3)] == [None, 112, 125]
    assert [openings.back_off(0) for _ in range(8)] == [60, 120, 240, 480, 960, 1920, 3600, 3600]
    openings.succeeded()
    assert openings.back_off(0) == 60
