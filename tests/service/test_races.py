import asyncio
from dataclasses import replace

import pytest

from bot.engine.errors import Refusal
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.findings import Difficulty
from bot.model.games import Status
from bot.model.outbox import Shards
from bot.model.players import Caller
from bot.model.stats import HeadToHead, RaceStats
from bot.service.errors import NotYours
from bot.service.modes.race import RaceOver
from bot.store import messages
from bot.store.messages import SentMessage
from cogs.ui.race_messages import result_reply
from tests.e2e.winning import DEAL
from tests.fresh_deals import always_deal
from tests.players import LOSING, SERVER, STUCK, begin, history, win
from tests.store.samples import contents

HERE, ELSEWHERE = 500, 501
ANN, BOB, CY = (
    Caller(id, name, SERVER, HERE) for id, name in ((11, "Annika"), (12, "Bobby"), (13, "Cyrus"))
)


@pytest.fixture(autouse=True)
def known_deal(monkeypatch):
    always_deal(monkeypatch, int(DEAL))


async def start(service, starter, *racers):
    race = (await service.races.start(starter, DEFAULT_VARIANT, Difficulty.GENTLE, 15)).race
    for racer in racers:
        await service.races.join(racer, race.id)
    return race.id


async def finish(service, clock, race_id):
    clock.advance(seconds=900)
    return await service.races.finish(race_id)


def standings(board):
    return [(r.place, r.name, r.cards_home, r.seconds, r.won) for r in board.racers]


async def test_most_cards_win_then_the_least_time_on_each_racers_own_clock(service, clock):
    race = await start(service, ANN, ANN, CY)
    clock.advance(seconds=60)
    await service.moves.play(ANN, "3 f")
    await service.races.join(BOB, race)
    clock.advance(seconds=20)
    await service.races.join(BOB, race)
    await service.moves.play(BOB, "3 f")
    clock.advance(seconds=5)
    for act in (service.moves.undo, service.moves.redo, service.moves.retry):
        await act(BOB)
    assert standings(await finish(service, clock, race)) == [
        (1, "Bobby", 2, 20, True),
        (2, "Annika", 2, 60, False),
        (3, "Cyrus", 0, 0, False),
    ]
    assert (await service.stats.statistics(BOB)).races == RaceStats(1, 1, None)
    assert (await service.stats.statistics(BOB, ANN.id)).races.asker == HeadToHead(0, 1, 0)


@pytest.mark.parametrize(("racers", "why"), [([ANN], "someone to beat"), ([ANN, BOB], "dead heat")])
async def test_a_race_run_alone_or_tied_is_no_win(service, clock, racers, why):
    race = await start(service, ANN, *racers)
    for racer in racers:
        await win(service, racer)
    board = await service.races.close(ANN, race)
    assert {(racer.place, racer.won) for racer in board.racers} == {(1, False)}
    assert why in result_reply(board).text
    counted = RaceStats(1, 0, None) if BOB in racers else None
    assert (await service.stats.statistics(ANN)).races == counted


async def test_help_is_locked_until_the_end_even_for_a_racer_who_is_done(service, clock):
    await service.players.prefer(ANN, coach=True)
    race = await start(service, ANN, ANN)
    lost = await service.moves.play(ANN, LOSING)
    assert (lost.advice, lost.private) == (None, True)
    await service.moves.resign(ANN)
    reviews, dealer, game = service.reviews, service.dealer, lost.record.id
    looks = (reviews.review, reviews.reopen, reviews.replay, reviews.export)
    for act in (*looks, dealer.same_deal, dealer.try_again):
        with pytest.raises(Refusal, match="locked"):
            await act(ANN, game)
        with pytest.raises(Refusal, match=r"locked|another player's"):
            await act(BOB, game)
    with pytest.raises(Refusal, match="locked"):
        await service.hints.hint(ANN)
    assert await service.races.winning_replay(await service.races.scoreboard(race)) is None

    clock.advance(seconds=900)
    assert (await reviews.review(ANN, game)).point.exact
    assert DEAL in await reviews.export(ANN, game)
    with pytest.raises(NotYours):
        await reviews.replay(BOB, game)


async def test_nothing_is_played_or_joined_from_the_deadline_on(service, clock):
    race = await start(service, ANN, ANN)
    clock.advance(seconds=899)
    await service.races.join(BOB, race)
    assert await service.races.due(Shards(), 0) == {}
    clock.advance(seconds=1)
    for late in (service.moves.play(ANN, "3 f"), service.races.join(CY, race)):
        with pytest.raises(RaceOver):
            await late
    assert (await service.moves.look(ANN)).record.status is Status.EXPIRED
    assert list(await service.races.due(Shards(), 0)) == [race]
    assert await service.races.due(Shards(1, 1, 2), 0) == {}
    claims = await asyncio.gather(*(service.races.set_announced(race) for _ in range(3)))
    assert sorted(claims) == [False, False, True]
    assert await service.races.due(Shards(), 0) == {}


async def test_the_starter_closes_it_once_all_who_joined_are_done(service):
    race = await start(service, CY, ANN, BOB)
    await win(service, ANN)
    await service.moves.play(BOB, STUCK)
    with pytest.raises(Refusal, match="Still racing: 1"):
        await service.races.close(CY, race)
    await service.moves.resign(BOB)
    with pytest.raises(Refusal, match="Only the player who started"):
        await service.races.close(ANN, race)
    board = await service.races.close(CY, race)
    assert [racer.won for racer in board.racers] == [True, False]
    replay = await service.races.winning_replay(board)
    assert replay.view.record.game.start.after(*replay.moves).won
    await service.players.prefer(ANN, private=True)
    assert await service.races.winning_replay(board) is None
    with pytest.raises(RaceOver):
        await service.moves.retry(BOB)


async def test_a_channel_and_a_player_have_three_open_races_at_most(service, clock):
    first, *_ = [await start(service, ANN) for _ in range(3)]
    with pytest.raises(Refusal, match="This channel has 3 open races"):
        await start(service, BOB)
    away = replace(ANN, channel_id=ELSEWHERE)
    other = await start(service, replace(BOB, channel_id=ELSEWHERE))
    for fourth in (start(service, away), service.races.join(away, other)):
        with pytest.raises(Refusal, match="the most that a player can"):
            await fourth
    await service.races.join(ANN, first)
    clock.advance(seconds=900)
    await start(service, ANN, ANN)


async def test_a_race_has_one_rematch(service, clock):
    race = await start(service, ANN, ANN, BOB)
    await finish(service, clock, race)
    asked = [service.races.rematch(caller, race) for caller in (CY, ANN)]
    outcomes = await asyncio.gather(*asked, return_exceptions=True)
    (refusal,) = [outcome for outcome in outcomes if isinstance(outcome, Refusal)]
    assert "started already" in str(refusal)


async def test_a_race_leaves_a_players_own_game_and_statistics_alone(service, clock):
    await begin(service, ANN, int(DEAL))
    own = await service.moves.play(ANN, "3 f")
    before = await service.stats.statistics(ANN)
    race = await start(service, ANN, ANN)
    assert (await service.moves.look(replace(ANN, channel_id=ELSEWHERE))).record == own.record
    assert (await win(service, ANN)).record.mode == "race"
    await finish(service, clock, race)
    assert replace(await service.stats.statistics(ANN), races=None) == before
    assert await history(service, ANN) == []
    assert (await service.moves.resume(ANN)).record == own.record


async def test_forgetting_the_starter_and_winner_leaves_the_others_as_they_came(service, clock):
    race = await start(service, ANN, ANN, BOB, CY)
    await win(service, ANN)
    theirs = await service.moves.play(BOB, "3 f")
    await finish(service, clock, race)
    await service.players.forget(ANN)
    assert ANN.name not in str(await contents(service.database))
    board = await service.races.scoreboard(race)
    assert board.race.starter_id is None
    assert standings(board) == [(2, "Bobby", 2, 0, False), (3, "Cyrus", 0, 0, False)]
    assert "deleted their data" in result_reply(board).text
    assert await service.races.winning_replay(board) is None
    assert (await service.races.table_of(BOB, race)).record.game == theirs.record.game


async def test_a_race_that_nobody_ran_goes_with_its_notice_after_a_month(service, clock):
    empty, run = await start(service, ANN), await start(service, BOB, BOB)
    async with service.database.write(empty) as db:
        sent = SentMessage(HERE, 1, False, "token", service.now(), True, True)
        await messages.save_notice(db, empty, sent)
    for days, races, notices in ((29, {empty, run}, 1), (2, {run}, 0)):
        clock.advance(days=days)
        await service.servers.tidy(Shards(), {})
        stored = await contents(service.database)
        assert ({row[0] for row in stored["races"]}, len(stored["notices"])) == (races, notices)
