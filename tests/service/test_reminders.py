import asyncio
from dataclasses import replace
from datetime import datetime

import pytest

from bot.model.outbox import Shards
from bot.modes.daily.calendar import day_at
from bot.modes.daily.reminders import Reminder, reminder_time
from bot.modes.daily.store.reminders import Membership
from bot.modes.daily.values import DailyKind
from tests.dailies import enter, give_shipped_puzzles, play_puzzles, reach
from tests.players import ANN, BOB, OTHER_SERVER, SERVER, win_daily
from tests.whole import Service

ANN_HERE = Membership(ANN.id, SERVER)


async def remind(service):
    """Deal with each reminder that is due, as its courier does. Returns those that were sent."""
    sent = []
    while items := await service.outbox.due(DailyKind.REMINDER, Shards()):
        for item in items:
            outcome = await service.reminders.prepare(Membership(*item.topic[1:]))
            if isinstance(outcome, Reminder):
                await service.reminders.mark_sent(item.topic.subject_id)
                sent.append(outcome)
                outcome = outcome.day.closes_at
            await service.outbox.settle(item, outcome)
    return sent


async def hourly(service, clock, hours):
    """Return each reminder of the next hours, with the hours from it to its day's close."""
    sent = []
    for _ in range(hours):
        clock.advance(hours=1)
        sent += [(r, (r.day.closes_at - clock()) / 3600) for r in await remind(service)]
    return sent


@pytest.fixture
async def asked(service):
    await win_daily(service, ANN)
    await service.players.prefer(ANN, remind=True)


async def test_a_week_of_reminders_goes_to_who_asked_and_then_they_stop(service, clock, asked):
    await win_daily(service, BOB)
    sent = await hourly(service, clock, 10 * 24)
    assert [(r.day.number, left) for r, left in sent] == [(day, 11) for day in range(2, 9)]
    assert [(r.streak, r.last) for r, _ in sent] == [(1, False), *[(0, False)] * 5, (0, True)]
    assert not (await service.players.preferences(ANN)).remind


async def test_the_week_ends_at_midnight_though_two_processes_saw_its_last_reminder(
    service, clock, asked
):
    clock.set("2026-03-09T13:00Z")
    (last,) = await remind(service)
    assert last.last
    assert await service.reminders.prepare(ANN_HERE) == last.day.closes_at
    assert await hourly(service, clock, 11) == []
    assert not (await service.players.preferences(ANN)).remind


async def test_a_kept_day_spares_the_reminder_and_a_begun_one_does_not(service, clock, asked):
    clock.advance(days=1)
    await win_daily(service, ANN)
    assert await hourly(service, clock, 24) == []
    await reach(service, ANN, 1)
    assert len(await hourly(service, clock, 24)) == 1


async def test_two_servers_two_processes_and_a_switch_off_and_on_give_one_reminder(
    service, location, warm_solver, clock, asked
):
    await win_daily(service, replace(ANN, server_id=OTHER_SERVER))
    clock.set("2026-03-03T13:30Z")
    async with Service.open(location, solver=warm_solver, clock=clock) as other:
        outcomes = await asyncio.gather(
            service.reminders.prepare(ANN_HERE),
            other.reminders.prepare(Membership(ANN.id, OTHER_SERVER)),
        )
    (chosen,) = [outcome for outcome in outcomes if isinstance(outcome, Reminder)]
    assert await remind(service) == [chosen]
    await service.players.prefer(ANN, remind=False)
    await service.players.prefer(ANN, remind=True)
    assert await hourly(service, clock, 23) == []


async def test_a_server_left_behind_goes_quiet_and_the_other_goes_on(service, clock, asked):
    clock.advance(days=6)
    await service.dailies.play(replace(ANN, server_id=OTHER_SERVER))
    clock.advance(days=2)
    assert [r.server_id for r, _ in await hourly(service, clock, 24)] == [OTHER_SERVER]


async def test_after_downtime_nobody_is_called_to_the_last_minutes(service, clock):
    clock.set("2026-03-02T22:00Z")
    await service.players.prefer(ANN, remind=True)
    clock.set("2026-03-03T23:45Z")
    assert await remind(service) == []


async def test_asking_outside_a_server_takes_up_the_last_one_again(service, clock, asked):
    clock.advance(days=30)
    assert await remind(service) == []
    await service.players.prefer(replace(ANN, server_id=None), remind=True)
    assert [r.server_id for r, _ in await hourly(service, clock, 12)] == [SERVER]


async def test_a_process_reminds_only_for_its_own_shards(service):
    for shard in range(4):
        await service.players.prefer(replace(ANN, server_id=shard << 22 | 7), remind=True)
    due = await service.outbox.due(DailyKind.REMINDER, Shards(1, 2, 4))
    assert sorted(item.topic.part >> 22 for item in due) == [1, 2]


async def test_a_late_reminder_does_not_make_the_next_late(service, clock, asked):
    clock.set("2026-03-03T16:00Z")
    assert len(await remind(service)) == 1
    assert [left for _, left in await hourly(service, clock, 48)] == [11, 11]


@pytest.mark.parametrize("start", ["2026-03-27T12:00+01:00", "2026-10-23T12:00+02:00"])
async def test_a_reminder_keeps_its_time_of_day_when_the_clocks_change(service, clock, start):
    clock.set(start)
    await service.setup.set_up(SERVER, timezone="Europe/Berlin")
    await service.players.prefer(ANN, remind=True)
    assert [left for _, left in await hourly(service, clock, 5 * 24 - 1)] == [11] * 5


def test_a_late_player_is_not_reminded_after_midnight_once_the_clocks_go_forward():
    last_week = int(datetime.fromisoformat("2026-03-05T23:30-05:00").timestamp())
    day = day_at(at("09T12:00"), "America/New_York", None)
    assert reminder_time([last_week], day) == day.closes_at - 3600


async def days_of_reminders(service, clock, days, plays_at):
    """Return the hour of each day's reminder, to a player who wins at the hour `plays_at` gives."""
    hours = []
    for _ in range(days):
        reminded = None
        for half_hour in range(48):
            if await remind(service):
                reminded = half_hour / 2
            if half_hour / 2 == plays_at(reminded):
                await enter(service, {ANN: 52})
            clock.advance(seconds=1800)
        hours.append(reminded)
    return hours


async def test_the_reminder_gives_way_to_a_habit_that_has_moved_just_past_it(service, clock):
    clock.set("2026-03-02T00:00Z")
    await days_of_reminders(service, clock, 3, lambda _: 8)
    await service.players.prefer(ANN, remind=True)
    assert await days_of_reminders(service, clock, 10, lambda _: 10) == [9] * 7 + [None] * 3


@pytest.mark.parametrize(
    ("habit", "hours"),
    [(8, [9] * 7 + [10.5] * 3), (23.5, [23] * 10), (None, [1] + [2] * 6 + [3.5] * 3)],
)
async def test_always_waiting_for_the_reminder_does_not_drive_it_into_the_night(
    service, clock, habit, hours
):
    clock.set("2026-03-02T00:00Z")
    await days_of_reminders(service, clock, 1, lambda _: habit)
    await service.players.prefer(ANN, remind=True)
    sent = await days_of_reminders(service, clock, 10, lambda reminded: reminded)
    assert sent == hours


@pytest.mark.parametrize("streak", [0, 1])
async def test_puzzles_done_elsewhere_bring_a_reminder_only_if_a_streak_hangs_on_it(
    service, clock, monkeypatch, streak
):
    give_shipped_puzzles(monkeypatch)
    await enter(service, {ANN: 52 if streak else 4})
    clock.advance(days=1)
    await service.players.prefer(ANN, remind=True)
    await play_puzzles(service, replace(ANN, server_id=OTHER_SERVER), "solve", "miss", "see")
    sent = await hourly(service, clock, 6)
    assert [(r.server_id, r.done_elsewhere) for r, _ in sent] == [(SERVER, True)] * streak


async def test_a_reminder_is_offered_until_it_is_sent_or_too_late(service, clock, asked):
    clock.set("2026-03-03T13:00Z")
    first = await service.reminders.prepare(ANN_HERE)
    clock.set("2026-03-03T16:00Z")
    assert await service.reminders.prepare(ANN_HERE) == first
    clock.advance(seconds=1)
    assert await service.reminders.prepare(ANN_HERE) == first.day.closes_at


async def test_a_reminder_that_was_due_is_not_sent_once_they_are_off(service, clock, asked):
    clock.set("2026-03-03T13:00Z")
    await service.players.prefer(ANN, remind=False)
    assert await service.outbox.due(DailyKind.REMINDER, Shards()) == []
    assert await service.reminders.prepare(ANN_HERE) is None


async def test_days_that_close_hours_apart_get_one_reminder_between_them(service, clock):
    await service.setup.set_up(OTHER_SERVER, timezone="America/New_York")
    clock.set("2026-03-02T23:00Z")  # so one is due an hour before its close, the other after it
    for server_id in (SERVER, OTHER_SERVER):
        await service.players.prefer(replace(ANN, server_id=server_id), remind=True)
    assert [r.server_id for r in await remind(service)] == [SERVER]
    assert [r.server_id for r, _ in await hourly(service, clock, 50)] == [SERVER] * 2


async def test_asking_again_does_not_take_up_a_server_left_behind(service, clock, asked):
    await service.players.prefer(ANN, remind=False)
    clock.advance(days=30)
    await service.players.prefer(replace(ANN, server_id=OTHER_SERVER), remind=True)
    (item,) = await service.outbox.due(DailyKind.REMINDER, Shards())
    assert item.topic.part == OTHER_SERVER


async def test_a_refusal_ends_the_reminders_of_every_server(service, asked):
    await service.players.prefer(replace(ANN, server_id=OTHER_SERVER), remind=True)
    await service.reminders.mark_refused(ANN.id)
    assert await service.outbox.due(DailyKind.REMINDER, Shards()) == []


def at(moment):
    return int(datetime.fromisoformat(f"2026-03-{moment}Z").timestamp())


@pytest.mark.parametrize(
    ("openings", "due"),
    [
        (["01T08:00", "02T08:20", "03T19:00"], "09T09:20"),
        (["01T23:50", "03T00:10", "04T00:20"], "09T01:10"),
        (["01T23:40", "02T23:50", "04T00:20"], "09T23:00"),
        (["01T00:00"], "09T01:00"),
        (["01T22:00"], "09T23:00"),
        (["01T22:30"], "09T23:00"),
    ],
)
def test_a_reminder_comes_an_hour_after_the_usual_time_and_in_time_to_finish(openings, due):
    day = day_at(at("09T12:00"), "UTC", None)
    assert reminder_time([at(each) for each in openings], day) == at(due)


async def test_a_member_in_tokyo_is_reminded_in_her_evening_under_the_defaults(service, clock):
    clock.set("2026-03-02T20:00+09:00")
    await reach(service, ANN, 1)
    await service.players.prefer(ANN, remind=True)
    for day in (3, 4, 5):  # to answer a reminder does not make the next one later
        clock.set(f"2026-03-0{day}T20:59+09:00")
        assert await remind(service) == []
        clock.advance(seconds=60)
        assert len(await remind(service)) == 1
        clock.advance(seconds=600)
        await reach(service, ANN, 1)
