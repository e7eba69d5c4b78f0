"""Requests that the shared services turn down, each with a refusal of its own."""

import asyncio

import pytest

from bot.model.steps import NEW
from bot.service import refusals, replay_renderer
from bot.service.errors import GameDeleted, NoOwnGame
from tests.players import ANN, BOB, STUCK, begin, win

DEAL = 100024


async def test_there_is_no_returning_to_a_game_that_was_never_dealt(service):
    with pytest.raises(NoOwnGame) as refused:
        await service.moves.resume(ANN)
    assert refused.value.steps == (NEW,)


async def test_a_game_goes_with_the_player_who_is_forgotten(service):
    dealt = await begin(service, ANN, DEAL)
    await service.players.forget(ANN)
    with pytest.raises(GameDeleted):
        await service.moves.look(ANN, dealt.record.id)


async def test_a_won_game_cannot_be_resigned(service):
    await begin(service, ANN, DEAL)
    await win(service, ANN)
    with pytest.raises(refusals.AlreadyWon):
        await service.moves.resign(ANN)


async def test_an_untouched_game_has_nothing_to_retry_or_to_show(service):
    await begin(service, ANN, DEAL)
    with pytest.raises(refusals.NothingToRetry):
        await service.moves.retry(ANN)
    with pytest.raises(refusals.NoMovesYet):
        await service.reviews.export(ANN)


async def test_a_game_that_was_resigned_untouched_has_no_replay(service):
    await begin(service, ANN, DEAL)
    await service.moves.resign(ANN)
    with pytest.raises(refusals.NothingToReplay):
        await service.reviews.replay(ANN)


async def test_a_second_try_comes_only_after_a_review(service):
    await begin(service, ANN, DEAL)
    stuck = await service.moves.play(ANN, STUCK)
    with pytest.raises(refusals.NotReviewed):
        await service.dealer.try_again(ANN, stuck.record.id)


async def test_others_see_the_statistics_only_of_someone_who_plays_in_public(service):
    with pytest.raises(refusals.NoPublicStatistics):
        await service.stats.statistics(ANN, BOB.id)
    await begin(service, ANN, DEAL)
    await service.moves.resign(ANN)
    assert (await service.stats.statistics(ANN, BOB.id)).total.games == 1
    await service.players.prefer(ANN, private=True)
    with pytest.raises(refusals.NoPublicStatistics):
        await service.stats.statistics(ANN, BOB.id)
    assert (await service.stats.statistics(ANN, ANN.id)).total.games == 1


async def test_a_replay_is_refused_by_a_full_queue_and_by_a_stopped_renderer(service, monkeypatch):
    monkeypatch.setattr(replay_renderer, "_MOST_WAITING", 1)
    await begin(service, ANN, DEAL)
    await service.moves.play(ANN, STUCK)
    replay = await service.reviews.replay(ANN)
    waiting = asyncio.create_task(service.reviews.animate(replay, "", ANN))
    await asyncio.sleep(0)
    with pytest.raises(refusals.ReplayQueueFull):
        await service.reviews.animate(replay, "", ANN)
    service.renderer.stop()
    with pytest.raises(refusals.ReplayInterrupted):
        await waiting
    with pytest.raises(refusals.ReplayInterrupted):
        await service.reviews.animate(replay, "", ANN)
