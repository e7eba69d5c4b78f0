import pytest

from bot.model.games import Status
from bot.modes.daily import refusals
from bot.service.errors import NeedsConsent
from tests.dailies import reach
from tests.players import ANN, BOB, CY, win, win_daily


@pytest.fixture
def past(service):
    return service.past_dailies


async def test_nothing_of_an_open_day_is_shown(service, past):
    await win_daily(service, ANN)
    with pytest.raises(refusals.StillOpen):
        await past.winners_game(BOB, 1)
    table = await service.dailies.play(BOB, await past.date_of(BOB, 1))
    assert table.record.mode == "daily"


async def test_watching_the_winner_is_help_except_for_the_winner(service, past, clock):
    won = (await win_daily(service, ANN)).record
    clock.advance(days=1)
    for caller, helped in ((BOB, True), (ANN, False)):
        replay = await past.winners_game(caller, 1)
        assert (replay.moves, replay.helps) == (won.game.moves, helped)


@pytest.mark.parametrize("status", [Status.PLAYING, Status.STUCK])
async def test_a_daily_that_can_still_be_finished_comes_first(service, past, clock, status):
    await win_daily(service, ANN)
    own = (await reach(service, BOB, 4)).record
    async with service.database.write(own.id) as db:
        await db.run("UPDATE games SET status = :s WHERE id = :id", s=status.value, id=own.id)
    clock.set("2026-03-03T01:00Z")
    with pytest.raises(refusals.OwnDailyUnfinished):
        await past.winners_game(BOB, 1)
    assert (await service.dailies.play(BOB, await past.date_of(BOB, 1))).record.id == own.id
    assert not (await win(service, BOB)).record.result.assisted
    assert (await past.winners_game(BOB, 1)).view.seat.name == "Ann"


async def test_a_game_under_way_on_the_deal_is_asked_about_first(service, past, clock):
    await win_daily(service, ANN)
    clock.advance(days=1)
    await service.dailies.play(BOB, await past.date_of(BOB, 1))
    with pytest.raises(NeedsConsent):
        await past.winners_game(BOB, 1)
    assert not (await service.moves.look(BOB)).seat.helped
    replay = await past.winners_game(BOB, 1, agreed=True)
    await service.reviews.note_watched(replay, BOB)
    assert (await service.moves.look(BOB)).seat.helped


async def test_a_private_winners_game_is_not_shown_but_an_equal_one_is(service, past, clock):
    for caller in (ANN, BOB):
        await win_daily(service, caller)
    clock.advance(days=1)
    await service.players.prefer(ANN, private=True)
    assert (await past.winners_game(CY, 1)).view.seat.name == "Bob"
    await service.players.prefer(BOB, private=True)
    with pytest.raises(refusals.PrivateWinner):
        await past.winners_game(CY, 1)


async def test_nobody_wins_a_day_on_hints_alone(service, past, clock):
    await service.dailies.play(ANN)
    await service.hints.hint(ANN, agreed=True)
    await win(service, ANN)
    clock.advance(days=1)
    with pytest.raises(refusals.NoWinner):
        await past.winners_game(BOB, 1)


async def test_a_daily_that_was_only_looked_at_has_no_game_to_review(service, past, clock):
    await service.dailies.play(ANN)
    clock.advance(days=2)
    with pytest.raises(refusals.NotPlayed):
        await past.own_game_id(ANN, 1)


async def test_a_private_winner_can_watch_her_own_game(service, past, clock):
    await service.players.prefer(ANN, private=True)
    won = await win_daily(service, ANN)
    clock.advance(days=1)
    assert (await past.winners_game(ANN, 1)).view.record.id == won.record.id
