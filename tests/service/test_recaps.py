"""What a week's recap says, and when it is due."""

from datetime import date

from bot.model.outbox import SentMessage
from bot.model.players import Caller
from tests.dailies import enter
from tests.players import ANN, BOB, CY, SERVER

DEE, EVE = Caller(14, "Dee", SERVER, username="dee.14"), Caller(15, "Eve", SERVER)


async def due(service):
    return await service.setup.prepare_recap(SERVER, (await service.days.today(SERVER)).day)


def podium(recap):
    return [(each.place, None if each.private else each.name, each.points) for each in recap.podium]


def awards(recap):
    return [a and (a.name, a.figure) for a in (recap.improved, recap.newcomer, recap.streak)]


async def test_it_names_the_top_three_and_those_who_stood_out(service, clock):
    clock.set("2026-03-08T12:00Z")
    for day in ({ANN: 52, BOB: 10, CY: 40}, {ANN: 52, BOB: 52, CY: 45, DEE: 52, EVE: 30}):
        await enter(service, day)
        clock.advance(days=1)
    await enter(service, {ANN: 52, BOB: 52, DEE: 9})
    clock.advance(days=6)
    await enter(service, {ANN: 52, EVE: 52})  # of the new week

    recap = await due(service)
    assert (recap.monday, recap.players) == (date(2026, 3, 9), 5)
    assert podium(recap) == [(1, "Ann", 104), (1, "Bob", 104), (3, "Dee", 61)]
    assert awards(recap) == [("Bob", 94), ("Dee", 61), ("Ann", 3)]
    assert recap.usernames[2] == recap.newcomer.username == "dee.14"

    await service.servers.exclude(SERVER, ANN.id, True)
    await service.players.prefer(DEE, private=True)
    recap = await service.setup.current_recap(SERVER, recap.sunday.number)
    assert podium(recap) == [(1, "Bob", 104), (2, None, 61), (3, "Cy", 45)]
    assert (recap.players, awards(recap)) == (4, [("Bob", 94), ("Eve", 30), ("Bob", 2)])

    await service.players.prefer(BOB, private=True)
    assert awards(await due(service)) == [("Cy", 5), ("Eve", 30), None]


async def test_it_is_due_before_the_first_post_after_a_week_with_points(service, clock):
    await enter(service, {ANN: 52, BOB: 0})
    assert await due(service) is None
    clock.advance(days=8)  # Monday's post was missed
    recap = await due(service)
    assert (podium(recap), awards(recap)) == ([(1, "Ann", 52)], [None] * 3)
    await service.setup.mark_posted(SERVER, 9, SentMessage(5, 1, False, "", 0, True, True, SERVER))
    await enter(service, {ANN: 0})
    assert await due(service) is None
    clock.advance(days=6)
    assert await due(service) is None
