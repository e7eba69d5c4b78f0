import asyncio
from dataclasses import replace

import pytest

from bot.model.outbox import Shards
from bot.service import Service
from tests.dailies import reach
from tests.players import ANN, BOB, OTHER_SERVER, SERVER, win_daily


async def claims(service):
    reminders = service.reminders
    return [r for member in await reminders.due(Shards()) if (r := await reminders.claim(member))]


async def hourly(service, clock, hours):
    """Return each reminder of the next hours, with the hours from it to its day's close."""
    sent = []
    for _ in range(hours):
        clock.advance(hours=1)
        sent += [(r, (r.day.closes_at - clock()) / 3600) for r in await claims(service)]
    return sent


@pytest.fixture
async def asked(service):
    await win_daily(service, ANN)
    await service.reminders.turn_on(ANN)


async def test_a_week_of_reminders_goes_to_who_asked_and_then_they_stop(service, clock, asked):
    await win_daily(service, BOB)
    sent = await hourly(service, clock, 10 * 24)
    assert [(r.day.number, left) for r, left in sent] == [(day, 3) for day in range(2, 9)]
    assert [(r.streak, r.last) for r, _ in sent] == [(1, False), *[(0, False)] * 5, (0, True)]
    assert not (await service.players.preferences(ANN)).remind


async def test_the_week_ends_at_midnight_though_two_processes_saw_its_last_reminder(
    service, clock, asked
):
    clock.set("2026-03-09T21:00Z")
    (member,) = await service.reminders.due(Shards())
    assert (await service.reminders.claim(member)).last
    assert await service.reminders.claim(member) is None
    assert await hourly(service, clock, 3) == []
    assert not (await service.players.preferences(ANN)).remind


async def test_a_move_spares_the_days_reminder_and_a_look_does_not(service, clock, asked):
    clock.advance(days=1)
    await reach(service, ANN, 1)
    assert await hourly(service, clock, 24) == []
    await service.dailies.play(ANN)
    assert len(await hourly(service, clock, 24)) == 1


async def test_two_servers_two_processes_and_a_switch_off_and_on_give_one_reminder(
    service, location, warm_solver, clock, asked
):
    await win_daily(service, replace(ANN, server_id=OTHER_SERVER))
    clock.set("2026-03-03T21:30Z")
    async with Service.open(location, solver=warm_solver, clock=clock) as other:
        first, second = await asyncio.gather(claims(service), claims(other))
    assert len(first + second) == 1
    await service.reminders.turn_off(ANN.id)
    await service.reminders.turn_on(ANN)
    assert await hourly(service, clock, 23) == []


async def test_a_server_left_behind_goes_quiet_and_the_other_goes_on(service, clock, asked):
    clock.advance(days=6)
    await service.dailies.play(replace(ANN, server_id=OTHER_SERVER))
    clock.advance(days=2)
    assert [r.server_id for r, _ in await hourly(service, clock, 24)] == [OTHER_SERVER]


async def test_after_downtime_nobody_is_called_to_the_last_minutes(service, clock, asked):
    clock.set("2026-03-03T23:45Z")
    assert await claims(service) == []


async def test_asking_outside_a_server_takes_up_the_last_one_again(service, clock, asked):
    clock.advance(days=30)
    assert await claims(service) == []
    await service.reminders.turn_on(replace(ANN, server_id=None))
    assert [r.server_id for r, _ in await hourly(service, clock, 12)] == [SERVER]


async def test_a_process_reminds_only_for_its_own_shards(service):
    for shard in range(4):
        await service.reminders.turn_on(replace(ANN, server_id=shard << 22 | 7))
    due = await service.reminders.due(Shards(1, 2, 4))
    assert sorted(member.server_id >> 22 for member in due) == [1, 2]
