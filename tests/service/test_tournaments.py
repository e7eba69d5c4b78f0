"""Races of several deals, races that are announced ahead, and racers who do not count."""

from dataclasses import replace

import pytest

from bot.modes.race import refusals
from bot.modes.race.delays import read_delay
from bot.modes.race.stats import RaceStats
from bot.modes.race.values import LONGEST_MINUTES, RaceKind
from bot.service.errors import WouldName
from tests.e2e.winning import DEAL
from tests.fresh_deals import always_deal, stock
from tests.players import OTHER_SERVER, SERVER, win
from tests.service.test_races import (
    ANN,
    BOB,
    CY,
    all_delivered,
    due,
    finish,
    members,
    shown,
    standings,
    start,
)
from tests.whole import wording


@pytest.fixture
def known_deal(monkeypatch):
    always_deal(monkeypatch, int(DEAL))


with_known_deal = pytest.mark.usefixtures("known_deal")


async def record_of(service, player, asker_id=None):
    return (await service.stats.statistics(player, asker_id or player.id)).section(RaceStats)


async def test_the_deals_come_in_turn_and_a_rematch_has_as_many_new_ones(service, clock):
    await stock(service.database, deals := (int(DEAL), 4, 6, 7))
    race = await start(service, ANN, deals=2, minutes=10)
    seen = [await service.races.join(ANN, race) for _ in range(2)]
    await service.moves.resign(ANN)
    with pytest.raises(refusals.StillRacing):
        await service.races.close(ANN, race)
    seen.append(await service.races.join(ANN, race))
    with pytest.raises(refusals.HelpLocked):
        await service.reviews.review(ANN, seen[0].record.id)
    await service.moves.resign(ANN)
    seen.append(await service.races.join(ANN, race))
    assert [view.record.deal for view in seen] == [deals[0], deals[0], deals[1], deals[1]]
    assert len({view.record.id for view in seen}) == 2
    await service.races.close(ANN, race)
    again = (await service.races.rematch(BOB, race)).race
    assert (again.deals, again.minutes) == (deals[2:], 10)


@with_known_deal
async def test_total_cards_win_then_total_time_and_a_break_is_free(service, clock):
    race = await start(service, ANN, deals=2)
    for racer, pause, seconds in ((ANN, 300, (10, 20)), (BOB, 0, (5, 26)), (CY, 0, (1,))):
        for taken in seconds:
            await service.races.join(racer, race)
            clock.advance(seconds=taken)
            await service.moves.play(racer, "3 f")
            await service.moves.resign(racer)
            clock.advance(seconds=pause)
    assert standings(await finish(service, clock, race)) == [
        (1, "Annika", 4, 30, True),
        (2, "Bobby", 4, 31, False),
        (3, "Cyrus", 2, 1, False),
    ]
    assert await record_of(service, ANN, BOB.id) == RaceStats(1, 1, (0, 1, 0))


@with_known_deal
async def test_a_deal_that_has_been_left_stands_even_against_a_move_under_way(service):
    race = await start(service, ANN, ANN, deals=2)
    await service.moves.resign(ANN)
    games = service.races.games
    before = await games.get(ANN)
    await service.races.join(ANN, race)
    assert not (await service.races.table_of(ANN, race)).allowed
    with pytest.raises(refusals.DealLeft):
        async with service.database.write(before.record.id) as db:
            await games.save(db, before, before.taken_back(before.record.game))


@with_known_deal
async def test_a_private_player_is_asked_once_and_the_next_deal_renews_no_yes(service):
    await service.players.prefer(ANN, private=True)
    race = await start(service, BOB, deals=3)
    with pytest.raises(WouldName):
        await service.races.join(ANN, race)
    await service.races.join(replace(ANN, by_name=True), race)
    for named in (True, False):
        await service.moves.resign(ANN)
        await service.races.join(ANN, race)
        assert (ANN.name in await shown(service, race)) == named
        await service.players.prefer(ANN, private=True)


@with_known_deal
async def test_a_forgotten_racers_total_stands(service, clock):
    race = await start(service, CY, BOB, deals=3)
    await service.moves.play(BOB, "3 f")
    for _ in range(2):
        await service.races.join(ANN, race)
        await service.moves.play(ANN, "3 f")
        await service.moves.resign(ANN)
    await service.players.forget(ANN)
    with pytest.raises(refusals.AlreadyRaced):
        await service.races.join(ANN, race)
    assert standings(await finish(service, clock, race)) == [(2, "Bobby", 2, 0, False)]


@with_known_deal
async def test_an_announced_race_is_open_from_its_start_for_its_whole_length(service, clock):
    race = await start(service, ANN, starts_in=60)
    assert f"<t:{service.now() + 3600}:F>" in await shown(service, race)
    clock.advance(seconds=3599)
    with pytest.raises(refusals.NotStarted):
        await service.races.join(ANN, race)
    clock.advance(seconds=1)
    assert (await service.races.join(ANN, race)).details.race.ends_at == service.now() + 900
    assert await due(service, RaceKind.RESULT) == []


@with_known_deal
@pytest.mark.parametrize("terms", [{"starts_in": 1}, {"minutes": LONGEST_MINUTES}])
async def test_a_race_to_come_or_of_many_days_takes_no_place_in_the_channel(service, terms):
    for starter in (ANN, BOB, CY):
        await start(service, starter, **terms)
    for starter in members(3):
        await start(service, starter)
    with pytest.raises(refusals.ChannelFull):
        await start(service, ANN)


@with_known_deal
@pytest.mark.parametrize("when", ["before", "during", "after"])
async def test_an_excluded_racer_counts_for_nothing_until_put_back(service, clock, when):
    async def exclude_if(now):
        if when == now:
            await service.servers.exclude(SERVER, ANN.id, True)

    await service.players.prefer(ANN, coach=False)
    race = await start(service, CY, BOB, CY)
    await service.moves.play(BOB, "3 f")
    await exclude_if("before")
    await service.races.join(ANN, race)
    await win(service, ANN)
    await exclude_if("during")
    assert (await service.moves.look(BOB)).details.place == (2 if when == "after" else 1)
    await finish(service, clock, race)
    await all_delivered(service)
    await exclude_if("after")

    board = await service.races.scoreboard(race)
    assert standings(board) == [(1, "Bobby", 2, 0, True), (2, "Cyrus", 0, 0, False)]
    assert "deleted" not in await shown(service, race)
    assert await record_of(service, ANN) is None
    assert await record_of(service, BOB, ANN.id) == RaceStats(1, 1, (0, 0, 0))
    assert "Unranked" in wording(await service.races.table_of(ANN, race)).narration()[-1]

    await all_delivered(service)
    await service.servers.exclude(SERVER, ANN.id, False)
    assert await due(service, RaceKind.SCOREBOARD) == [race]
    assert standings(await service.races.scoreboard(race)) == [
        (1, "Annika", 52, 0, True),
        (2, "Bobby", 2, 0, False),
        (3, "Cyrus", 0, 0, False),
    ]


@with_known_deal
async def test_an_exclusion_leaves_other_servers_and_a_tie_with_one_who_has_left(service, clock):
    away = [replace(caller, server_id=OTHER_SERVER, channel_id=9) for caller in (ANN, BOB)]
    here, there = await start(service, ANN, ANN, BOB, CY), await start(service, away[0], *away)
    for race in (here, there):
        await finish(service, clock, race)
    assert await record_of(service, BOB) == RaceStats(2, 0, None)
    await service.players.forget(CY)
    await service.servers.exclude(SERVER, ANN.id, True)
    assert standings(await service.races.scoreboard(here)) == [(1, "Bobby", 0, 0, False)]
    assert len((await service.races.scoreboard(there)).racers) == 2


@with_known_deal
@pytest.mark.parametrize("ended_first", [False, True])
async def test_an_excluded_racers_forget_brings_no_result_back(service, clock, ended_first):
    race = await start(service, CY, ANN, BOB, CY)
    for racer in (ANN, BOB):
        await service.moves.play(racer, "3 f")
    if ended_first:
        await finish(service, clock, race)
    await service.servers.exclude(SERVER, ANN.id, True)
    await service.players.forget(ANN)
    assert standings(await finish(service, clock, race))[0] == (1, "Bobby", 2, 0, True)


@pytest.mark.parametrize(
    ("text", "minutes"),
    {
        "45": 45,
        "0": 0,
        " 2H ": 120,
        "2h30": 150,
        "1.5 hours": 90,
        "1,5h": 90,
        "in 1 day, 6 hrs and 5 mins": 1805,
        "1d6h": 1800,
        "\uff12\u00a0h": 120,
        "1 week": 10080,
    }.items(),
)
def test_a_delay_is_read_as_people_type_it(text, minutes):
    assert read_delay(text) == minutes


@pytest.mark.parametrize("text", ["friday", "20:00", "8pm", "-5", "1 month", "1d6", "1,440", " "])
def test_what_is_no_delay_is_not_guessed_at(text):
    with pytest.raises(refusals.NotADelay):
        read_delay(text)


def test_a_delay_is_a_week_at_most():
    with pytest.raises(refusals.DelayTooLong):
        read_delay("7d 1m")
