import asyncio
from dataclasses import replace

import pytest

from bot.engine.errors import Refusal
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.findings import Difficulty
from bot.model.games import Status
from bot.model.outbox import Kind, SentMessage, Shards, Topic
from bot.model.players import Caller
from bot.modes.race import refusals
from bot.modes.race.refusals import NoRoom, RaceOver
from bot.modes.race.room import IDLE_SECONDS
from bot.modes.race.stats import HeadToHead, RaceStats
from bot.modes.race.values import RaceKind
from bot.modes.race.words import standing
from bot.service.errors import GameDeleted, NotYours, WouldName
from cogs.race.messages import result_reply, scoreboard_reply
from tests.e2e.winning import DEAL
from tests.fresh_deals import always_deal
from tests.players import LOSING, SERVER, STUCK, begin, history, win
from tests.store.samples import contents
from tests.whole import wording

HERE, ELSEWHERE = 500, 501
ANN, BOB, CY = (
    Caller(id, name, SERVER, HERE) for id, name in ((11, "Annika"), (12, "Bobby"), (13, "Cyrus"))
)
MOD = Caller(14, "Maud", SERVER, HERE, moderator=True)


@pytest.fixture(autouse=True)
def known_deal(monkeypatch):
    always_deal(monkeypatch, int(DEAL))


async def start(service, starter, *racers, minutes=15, **terms):
    """Open a race whose scoreboard stands in the starter's channel."""
    board = await service.races.start(starter, DEFAULT_VARIANT, Difficulty.GENTLE, minutes, **terms)
    race_id = board.race.id
    await service.messages.record(
        Topic(RaceKind.SCOREBOARD, race_id), sent(service, starter, race_id)
    )
    for racer in racers:
        await service.races.join(racer, race_id)
    return race_id


def sent(service, caller, message_id):
    where = caller.channel_id, message_id
    return SentMessage(*where, False, "token", service.now(), True, True, caller.server_id)


def members(count):
    return [Caller(100 + n, f"member{n}", SERVER, HERE) for n in range(count)]


async def due(service, kind, shards=None):
    return [item.topic.subject_id for item in await service.outbox.due(kind, shards or Shards())]


async def all_delivered(service):
    for kind in (RaceKind.SCOREBOARD, RaceKind.RESULT):
        for item in await service.outbox.due(kind, Shards()):
            await service.outbox.settle(item, None)


async def shown(service, race_id):
    reply = scoreboard_reply(await service.races.scoreboard(race_id), True, True)
    return f"{reply.text} {reply.attachment.alt_text if reply.attachment else ''}"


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
    assert (await service.stats.statistics(BOB)).section(RaceStats) == RaceStats(1, 1, None)
    assert (await service.stats.statistics(BOB, ANN.id)).section(RaceStats).asker == HeadToHead(
        0, 1, 0
    )


@pytest.mark.parametrize(("racers", "why"), [([ANN], "someone to beat"), ([ANN, BOB], "dead heat")])
async def test_a_race_run_alone_or_tied_is_no_win(service, clock, racers, why):
    race = await start(service, ANN, *racers)
    for racer in racers:
        await win(service, racer)
    board = await service.races.close(ANN, race)
    assert {(racer.place, racer.won) for racer in board.racers} == {(1, False)}
    assert why in result_reply(board).text
    assert (await service.races.winning_replay(board) is None) == (BOB in racers)
    counted = RaceStats(1, 0, None) if BOB in racers else None
    assert (await service.stats.statistics(ANN)).section(RaceStats) == counted


async def test_help_is_locked_until_the_end_even_for_a_racer_who_is_done(service, clock):
    await service.players.prefer(ANN, coach=True)
    race = await start(service, ANN, ANN)
    lost = await service.moves.play(ANN, LOSING)
    assert (lost.advice, lost.private) == (None, True)
    await service.moves.resign(ANN)
    reviews, dealer, game = service.reviews, service.dealer, lost.record.id
    looks = (reviews.review, reviews.reopen, reviews.replay, reviews.export)
    for act in (*looks, dealer.same_deal, dealer.try_again):
        with pytest.raises(refusals.HelpLocked):
            await act(ANN, game)
        with pytest.raises((refusals.HelpLocked, NotYours)):
            await act(BOB, game)
    with pytest.raises(refusals.HelpLocked):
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
    assert await due(service, RaceKind.RESULT) == []
    assert not (await service.races.finish(race)).race.ended
    clock.advance(seconds=1)
    for late in (service.moves.play(ANN, "3 f"), service.races.join(CY, race)):
        with pytest.raises(RaceOver):
            await late
    assert (await service.moves.look(ANN)).record.status is Status.EXPIRED
    assert await due(service, RaceKind.RESULT) == [race]
    assert await due(service, RaceKind.RESULT, Shards(1, 1, 2)) == []


async def test_the_starter_closes_it_once_all_who_joined_are_done(service):
    race = await start(service, CY, ANN, BOB)
    await win(service, ANN)
    await service.moves.play(BOB, STUCK)
    with pytest.raises(refusals.StillRacing) as refused:
        await service.races.close(CY, race)
    assert refused.value.arguments == {"racing": 1}
    await service.moves.resign(BOB)
    with pytest.raises(refusals.NotStarter):
        await service.races.close(ANN, race)
    board = await service.races.close(CY, race)
    assert [racer.won for racer in board.racers] == [True, False]
    replay = await service.races.winning_replay(board)
    assert replay.view.record.game.start.after(*replay.moves).won
    await service.players.prefer(ANN, private=True)
    assert await service.races.winning_replay(board) is None
    with pytest.raises(RaceOver):
        await service.moves.retry(BOB)


async def test_one_members_races_take_one_of_a_channels_three_places(service):
    for starter in (ANN, ANN, ANN, BOB, CY):
        await start(service, starter, minutes=1440)
    (fourth,) = members(1)
    with pytest.raises(refusals.ChannelFull) as refused:
        await start(service, fourth)
    assert (len(refused.value.race_ids), refused.value.arguments) == (5, {"count": 3})
    await start(service, BOB)
    await start(service, replace(fourth, channel_id=ELSEWHERE))


async def test_of_four_who_start_at_once_one_is_refused(service):
    asked = (start(service, member) for member in members(4))
    outcomes = await asyncio.gather(*asked, return_exceptions=True)
    assert sum(isinstance(outcome, NoRoom) for outcome in outcomes) == 1


async def test_a_refused_race_uses_up_no_deal(service, monkeypatch):
    for _ in range(3):
        await start(service, ANN)
    monkeypatch.delattr(type(service.races.fresh_deals), "take")
    with pytest.raises(NoRoom):
        await start(service, ANN)


@pytest.mark.parametrize("how", ["idle", "deleted", "barred", "called off", "over"])
async def test_a_race_that_is_not_being_run_holds_no_place(service, clock, how):
    race = await start(service, ANN, ANN, minutes=14 if how == "over" else 1440)
    board, (fourth,) = Topic(RaceKind.SCOREBOARD, race), members(1)
    clock.advance(seconds=60)
    for starter in (BOB, CY):
        await start(service, starter, minutes=1440)
    with pytest.raises(NoRoom):
        await start(service, fourth)
    if how == "deleted":
        await service.messages.take(board)
    elif how == "barred":
        await service.messages.update(board, sent(service, ANN, race), can_reach=False, token_at=0)
    elif how == "called off":
        await service.races.call_off(MOD, race)
    else:
        clock.advance(seconds=IDLE_SECONDS - (60 if how == "idle" else 120))
    await start(service, fourth)


async def test_a_card_home_keeps_a_race_from_lying_idle(service, clock):
    for starter in (ANN, BOB, CY):
        await start(service, starter, starter, minutes=1440)
    clock.advance(seconds=IDLE_SECONDS)
    for racer in (ANN, BOB, CY):
        await service.moves.play(racer, "3 f")
    with pytest.raises(NoRoom):
        await start(service, *members(1))


async def test_a_player_has_three_open_races_at_most(service, clock):
    first, *_ = [await start(service, ANN) for _ in range(3)]
    away = replace(ANN, channel_id=ELSEWHERE)
    other = await start(service, replace(BOB, channel_id=ELSEWHERE))
    for fourth in (start(service, away), service.races.join(away, other)):
        with pytest.raises(refusals.TooManyRaces):
            await fourth
    await service.races.join(ANN, first)
    clock.advance(seconds=900)
    await start(service, ANN, ANN)


async def test_someone_who_joins_and_walks_away_locks_no_starter_out(service, clock):
    for _ in range(3):
        await start(service, ANN, ANN, BOB, minutes=1440)
    await service.moves.resign(ANN)
    await start(service, ANN, minutes=1440)
    clock.advance(seconds=IDLE_SECONDS)
    for _ in range(3):
        await start(service, ANN)


async def test_only_a_moderator_calls_a_race_off_and_then_it_has_no_result(service, clock):
    race = await start(service, ANN, ANN, BOB)
    await win(service, ANN)
    with pytest.raises(refusals.NotModerator):
        await service.races.call_off(ANN, race)
    await all_delivered(service)
    await service.races.call_off(MOD, race)
    assert await due(service, RaceKind.RESULT) == await due(service, RaceKind.SCOREBOARD) == [race]
    board = await service.races.finish(race)
    assert "called this race off" in result_reply(board).text
    assert ANN.name not in result_reply(board).text + await shown(service, race)
    assert (await service.stats.statistics(ANN)).section(RaceStats) is None
    table = await service.races.table_of(ANN, race)
    assert standing(table.details) not in wording(table).narration()
    with pytest.raises(RaceOver):
        await service.moves.play(BOB, "3 f")

    lone = await start(service, ANN, ANN)
    await win(service, ANN)
    await service.races.call_off(MOD, lone)
    assert await service.races.winning_replay(await service.races.scoreboard(lone)) is None

    run = await start(service, ANN, ANN)
    clock.advance(seconds=900)
    with pytest.raises(RaceOver):
        await service.races.call_off(MOD, run)


async def test_a_race_is_not_closed_before_its_opponent_has_run(service):
    await service.races.close(ANN, await start(service, ANN, opponent_id=BOB.id))  # nobody ran it
    race = await start(service, ANN, ANN, CY, opponent_id=BOB.id)
    await win(service, ANN)
    await service.moves.resign(CY)
    with pytest.raises(refusals.OpponentAwaited):
        await service.races.close(ANN, race)
    with pytest.raises(refusals.NotInRace):
        await service.races.table_of(BOB, race)
    await service.races.join(BOB, race)
    assert "<@12>, Annika challenges you." in await shown(service, race)
    await service.moves.resign(BOB)
    await all_delivered(service)
    assert (await service.races.close(ANN, race)).racers[0].won
    assert await due(service, RaceKind.RESULT) == await due(service, RaceKind.SCOREBOARD) == [race]
    assert "challenges" not in await shown(service, race)


async def test_a_race_that_was_not_shown_is_withdrawn_unless_it_was_joined(service):
    empty, joined = await start(service, ANN), await start(service, ANN, BOB)
    for race in (empty, joined):
        await service.races.withdraw(race)
    assert len((await service.races.scoreboard(joined)).racers) == 1
    with pytest.raises(GameDeleted):
        await service.races.join(BOB, empty)


async def test_a_move_that_crosses_the_end_changes_no_result(service):
    race = await start(service, ANN, ANN)
    games = service.races.games
    before = await games.get(ANN)
    await service.races.call_off(MOD, race)
    with pytest.raises(RaceOver):
        async with service.database.write(before.record.id) as db:
            await games.save(db, before, before.play("3 f")[0])


@pytest.mark.parametrize("ended_first", [False, True])
async def test_the_losers_forget_leaves_the_win(service, clock, ended_first):
    race = await start(service, ANN, ANN, BOB)
    await service.moves.play(ANN, "3 f")
    if ended_first:
        await finish(service, clock, race)
    await service.players.forget(BOB)
    assert standings(await finish(service, clock, race)) == [(1, "Annika", 2, 0, True)]
    assert (await service.stats.statistics(ANN)).section(RaceStats) == RaceStats(1, 1, None)
    assert not (await contents(service.database))["departed_racers"]


@pytest.mark.parametrize(("level", "place"), [(False, 2), (True, 1)])
async def test_a_leaders_forget_gives_no_win_and_no_new_clock(service, clock, level, place):
    race = await start(service, CY, ANN, BOB)
    for racer in (ANN, BOB) if level else (ANN,):
        await service.moves.play(racer, "3 f")
    await service.players.forget(ANN)
    await service.servers.tidy(Shards(), {SERVER: None})
    with pytest.raises(refusals.AlreadyRaced):
        await service.races.join(ANN, race)
    assert (await service.moves.look(BOB)).details.place == place
    (bob,) = (await finish(service, clock, race)).racers
    assert (bob.place, bob.won) == (place, False)


async def test_forget_after_a_dead_heat_makes_no_winner(service, clock):
    race = await start(service, ANN, ANN, BOB)
    await finish(service, clock, race)
    await service.players.forget(ANN)
    assert standings(await service.races.finish(race)) == [(1, "Bobby", 0, 0, False)]


async def test_forget_takes_starter_and_opponent_off_a_challenge(service):
    race = await start(service, ANN, CY, opponent_id=BOB.id)
    for leaver, left in ((ANN, "<@12>, you are challenged."), (BOB, "**Race")):
        await all_delivered(service)
        await service.players.forget(leaver)
        assert (await shown(service, race)).startswith(left)
        assert await due(service, RaceKind.SCOREBOARD) == [race]
    assert ANN.name not in str(await contents(service.database))


async def test_forget_leaves_no_id_of_a_direct_message(service):
    alone = Caller(ANN.id, ANN.name, None, 987654321)
    await start(service, alone)
    await start(service, alone, alone)
    await service.players.forget(alone)
    unwanted = await due(service, Kind.UNWANTED)
    assert len(unwanted) == 2
    for message_id in unwanted:
        await service.messages.take(Topic(Kind.UNWANTED, message_id))
    assert "987654321" not in str(await contents(service.database))


@pytest.mark.parametrize("ended_first", [False, True])
@pytest.mark.parametrize("leaver", [0, 1])
async def test_a_race_between_two_keeps_no_id_of_their_dm(service, clock, ended_first, leaver):
    pair = [replace(caller, server_id=None) for caller in (ANN, BOB)]
    race = await start(service, pair[0], *pair)
    if ended_first:
        assert (await finish(service, clock, race)).race.channel_id == HERE
    await service.players.forget(pair[leaver])
    await finish(service, clock, race)
    board = await service.races.scoreboard(race)
    assert (board.race.channel_id, len(board.racers)) == (0, 1)


async def test_a_private_player_is_asked_before_a_race_names_her(service):
    await service.players.prefer(ANN, private=True)
    race = await start(service, BOB)
    for naming in (start(service, ANN), service.races.join(ANN, race)):
        with pytest.raises(WouldName):
            await naming
    assert (await service.races.scoreboard(race)).race.entrants == 0
    await service.races.join(replace(ANN, by_name=True), race)
    assert ANN.name in await shown(service, race)
    await service.races.join(ANN, race)


async def test_a_racer_who_goes_private_keeps_only_a_place(service, clock):
    race = await start(service, ANN, ANN, BOB, opponent_id=BOB.id)
    await win(service, ANN)
    open_board = await start(service, ANN, opponent_id=CY.id)
    await finish(service, clock, race)
    await service.races.mark_announced(race, sent(service, ANN, 1))
    await all_delivered(service)
    await service.players.prefer(ANN, private=True)
    assert await due(service, RaceKind.RESULT) == [race]
    result = result_reply(await service.races.scoreboard(race)).text
    assert "**A private player** wins" in result
    said = result + await shown(service, race) + await shown(service, open_board)
    assert ANN.name not in said
    assert "52 home" not in said


async def test_a_racer_below_the_list_is_told_their_place_and_time(service, clock):
    crowd = [replace(member, name=f"{member.id}{'_' * 29}") for member in members(16)]
    race = await start(service, ANN, *crowd, ANN)
    for racer in (*crowd, ANN):
        clock.advance(seconds=4)
        table = await service.moves.play(racer, "3 f")
    entry = table.details
    assert (entry.place, entry.race.entrants, entry.cards_home, entry.seconds) == (17, 17, 2, 68)
    own = standing(entry)
    assert own in wording(table).narration()
    result = result_reply(await finish(service, clock, race)).text
    assert ANN.name not in result
    assert "Your own table has your place" in result
    assert own in wording(await service.races.table_of(ANN, race)).narration()


async def test_a_race_has_one_rematch(service, clock):
    race = await start(service, ANN, ANN, BOB)
    await finish(service, clock, race)
    asked = [service.races.rematch(caller, race) for caller in (CY, ANN)]
    outcomes = await asyncio.gather(*asked, return_exceptions=True)
    (refusal,) = [outcome for outcome in outcomes if isinstance(outcome, Refusal)]
    assert isinstance(refusal, refusals.RematchStarted)


async def test_a_race_leaves_a_players_own_game_and_statistics_alone(service, clock):
    await begin(service, ANN, int(DEAL))
    own = await service.moves.play(ANN, "3 f")
    before = await service.stats.statistics(ANN)
    race = await start(service, ANN, ANN)
    assert (await service.moves.look(replace(ANN, channel_id=ELSEWHERE))).record == own.record
    assert (await win(service, ANN)).record.mode == "race"
    await finish(service, clock, race)
    assert replace(await service.stats.statistics(ANN), sections=before.sections) == before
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


async def test_a_race_that_nobody_ran_goes_with_its_scoreboard_after_a_month(service, clock):
    empty, run = await start(service, ANN), await start(service, BOB, BOB)
    board = Topic(RaceKind.SCOREBOARD, empty)
    await service.messages.update(board, sent(service, ANN, empty), shown_at=service.now())
    for days, races, kept in ((29, {empty, run}, True), (2, {run}, False)):
        clock.advance(days=days)
        await service.servers.tidy(Shards(), {})
        assert {row[0] for row in (await contents(service.database))["races"]} == races
        assert bool(await service.messages.load(board)) == kept


async def test_an_opponent_who_has_joined_and_goes_private_is_mentioned_no_more(service):
    race = await start(service, ANN, ANN, BOB, opponent_id=BOB.id)
    assert f"<@{BOB.id}>" in await shown(service, race)
    await service.players.prefer(BOB, private=True)
    assert str(BOB.id) not in await shown(service, race)


async def test_setting_private_again_takes_back_a_yes(service):
    await service.players.prefer(BOB, private=True)
    race = await start(service, ANN, replace(BOB, by_name=True))
    assert BOB.name in await shown(service, race)
    await service.players.prefer(BOB, private=True)
    assert BOB.name not in await shown(service, race)


async def test_a_racer_closes_a_race_whose_starter_has_deleted_their_data(service):
    race = await start(service, ANN, ANN, BOB)
    await service.players.forget(ANN)
    assert "deleted their data" in await shown(service, race)
    await win(service, BOB)
    with pytest.raises(refusals.NotStarter):
        await service.races.close(CY, race)
    assert (await service.races.close(BOB, race)).racers[0].won
