from dataclasses import replace

import pytest

from bot.engine.variants import DEFAULT_VARIANT
from bot.model.findings import Difficulty
from bot.modes.together.refusals import TableUnderWay
from bot.service.errors import NeedsConsent, NotYours
from bot.service.rate_limiter import RateLimited
from bot.service.refusals import WouldSpoil
from tests.players import ANN, BOB, STUCK, begin, win_daily

DEAL = 100024


@pytest.fixture
def location(sqlite_location):
    """Watching has no query of its own, so one kind of database is enough."""
    return sqlite_location


@pytest.fixture(params=["review", "replay", "reopen"])
def watch(request, service):
    async def look(caller, game_id, **consent):
        shown = await getattr(service.reviews, request.param)(caller, game_id, **consent)
        if request.param == "replay":
            await service.reviews.note_watched(shown, caller)
        return shown

    return look


async def finished(service):
    await begin(service, ANN, DEAL)
    return (await service.moves.play(ANN, STUCK)).record.id


async def test_watching_is_private_and_is_help_for_the_watcher_alone(service, watch):
    game = await finished(service)
    assert (await watch(BOB, game)).view.private
    assert (await begin(service, BOB, DEAL)).seat.helped
    assert not (await service.moves.look(ANN)).seat.helped
    with pytest.raises(NotYours):
        await service.reviews.export(BOB, game)


@pytest.mark.parametrize("own_moves", ["3 f", STUCK])
async def test_a_watcher_with_that_deal_under_way_is_asked_first(service, watch, own_moves):
    game = await finished(service)
    await begin(service, BOB, DEAL)
    await service.moves.play(BOB, own_moves)
    with pytest.raises(NeedsConsent) as asked:
        await watch(BOB, game)
    assert isinstance(asked.value.question, WouldSpoil)
    assert not (await service.moves.look(BOB)).seat.helped
    await service.reviews.review(BOB, game, agreed=True)
    assert (await service.moves.look(BOB)).seat.helped


async def test_a_replay_that_is_refused_is_no_help(service):
    replay = await service.reviews.replay(BOB, await finished(service))
    with pytest.raises(RateLimited):
        for _ in range(100):
            service.reviews.limiter.charge(BOB.id, 1)
    with pytest.raises(RateLimited):
        await service.reviews.animate(replay, "", BOB)
    assert not (await begin(service, BOB, DEAL)).seat.helped


async def test_no_unfinished_or_private_game_can_be_watched(service, watch):
    await begin(service, ANN, DEAL)
    unfinished = await service.moves.play(ANN, "3 f")
    with pytest.raises(NotYours):
        await watch(BOB, unfinished.record.id)
    await service.moves.resign(ANN)
    daily = await win_daily(service, ANN)
    with pytest.raises(NotYours):
        await watch(BOB, daily.record.id)
    await service.players.prefer(ANN, private=True)
    with pytest.raises(NotYours):
        await watch(BOB, unfinished.record.id)


async def test_a_shared_table_can_be_watched_once_it_is_over(service, watch):
    ann = replace(ANN, channel_id=500, moderator=True)
    await service.shared_tables.sit(ann, DEFAULT_VARIANT, Difficulty.EASY, DEAL)
    game = (await service.moves.play(ann, "3 f")).record.id
    with pytest.raises(TableUnderWay):
        await watch(BOB, game)
    await service.moves.resign(ann, agreed=True)
    assert (await watch(BOB, game)).view.private
    assert len((await service.moves.look(ann)).details.members) == 1
