import asyncio
from dataclasses import replace

import pytest

from bot.engine.errors import Refusal
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.events import Hinted, OutOfDate, Played
from bot.model.findings import Difficulty, Solution, Verdict
from bot.model.games import Status
from bot.model.outbox import Shards
from bot.model.players import Caller
from bot.presentation.modes import wording
from bot.service import referee
from bot.service.errors import NeedsConsent, NoGame
from bot.solver.pool import Solver, SolverBusy
from tests.e2e.winning import DEAL
from tests.players import SERVER, begin, history
from tests.store.samples import contents
from tests.teams import AFTER_FATAL, FATAL, HARMLESS, OPENING, TURNS

HERE, ELSEWHERE = 500, 501
ANN, BOB, CY = (
    Caller(id, name, SERVER, HERE) for id, name in ((11, "Annika"), (12, "Bobby"), (13, "Cyrus"))
)


async def sit(service, *callers, number=int(DEAL)):
    for caller in callers:
        view = await service.shared_tables.sit(caller, DEFAULT_VARIANT, Difficulty.EASY, number)
    return view


async def in_turn(service, callers, *moves):
    for number, move in enumerate(moves):
        view = await service.moves.play(callers[number % len(callers)], str(move))
    return view


async def win_together(service, *callers):
    return await in_turn(service, callers, *(play for play, _ in TURNS))


def told(view):
    return "\n".join(wording(view).narration())


async def test_a_channel_has_one_table_however_many_ask_at_once(service):
    asked = [sit(service, caller, number=None) for caller in (ANN, BOB, CY)]
    views = await asyncio.gather(*asked)
    assert len({view.record.id for view in views}) == 1
    assert sorted(view.seat.number for view in views) == [0, 1, 2]
    other = await sit(service, replace(ANN, channel_id=ELSEWHERE))
    assert other.record.id != views[0].record.id


async def test_a_deal_that_cannot_be_won_is_refused(service):
    with pytest.raises(Refusal, match="Deal 1 cannot be won"):
        await sit(service, ANN, number=1)
    assert await service.shared_tables.under_way() == {}


async def test_a_turn_is_one_move_with_auto_play_and_there_is_no_undo(service):
    await service.players.prefer(ANN, autoplay=False, private=True)
    await sit(service, ANN)
    with pytest.raises(Refusal, match="one move or one run"):
        await service.moves.play(ANN, f"{OPENING}, {HARMLESS}")
    view = await service.moves.play(ANN, OPENING)
    assert (view.position.cards_home, view.private) == (2, False)
    assert told(view).startswith("Annika: ")
    for act in (service.moves.undo, service.moves.redo, service.moves.retry):
        with pytest.raises(Refusal, match="no undo"):
            await act(ANN)


async def test_a_member_waits_between_two_turns_only_while_others_play(service, clock):
    plays = [str(play) for play, _ in TURNS]
    await sit(service, ANN)
    await in_turn(service, [ANN], *plays[:2])
    await sit(service, BOB)
    clock.advance(seconds=9)
    with pytest.raises(Refusal, match="in 1 s"):
        await service.moves.play(ANN, plays[2])
    clock.advance(seconds=1)
    await in_turn(service, [ANN, BOB], *plays[2:5])
    with pytest.raises(Refusal, match="in 10 s"):
        await service.moves.play(ANN, plays[5])
    clock.advance(seconds=120)
    assert (await in_turn(service, [ANN], *plays[5:8])).position == TURNS[7][1]


async def test_of_two_moves_on_one_position_one_is_played(service):
    seen = (await sit(service, ANN, BOB)).version
    views = await asyncio.gather(
        service.moves.play(replace(ANN, looking_at=seen), OPENING),
        service.moves.play(replace(BOB, looking_at=seen), "4 f"),
        service.moves.play(CY, OPENING, seen),
    )
    assert [type(view.event) for view in views].count(Played) == 1
    assert [type(view.event) for view in views].count(OutOfDate) == 2


async def test_a_losing_move_is_taken_back_with_its_reason_and_no_name(service):
    await sit(service, ANN, BOB, CY)
    before = await in_turn(service, [ANN, BOB], OPENING, HARMLESS)
    view = await service.moves.play(CY, FATAL)
    assert (view.record.game, view.details.table.slips) == (before.record.game, 1)
    assert "was taken back: it " in told(view)
    assert "Cyrus" not in told(view)
    with pytest.raises(Refusal, match="Give the others a chance"):
        await service.moves.play(CY, FATAL)


async def test_a_hint_is_one_slip_for_each_position(service):
    seen = (await sit(service, ANN)).version
    for caller in (BOB, ANN):
        view = await service.hints.hint(caller, seen)
        assert isinstance(view.event, Hinted)
        assert view.details.table.slips == 1
    await service.moves.play(ANN, OPENING)
    assert (await service.hints.hint(BOB)).details.table.slips == 2


@pytest.fixture(params=["slow", "cold", "busy"])
def hindered(request, service, monkeypatch):
    """Keeps the solver from any verdict, and gives what frees it and awaits the table gone back."""
    free, gone_back, solve = asyncio.Event(), asyncio.Queue(), service.solver.solve

    async def hindered_solve(position, *, seconds=1.0):
        if free.is_set():
            return await solve(position, seconds=seconds)
        if seconds > referee._AT_ONCE_SECONDS:
            await free.wait()
            return await solve(position, seconds=seconds)
        if request.param == "busy":
            raise SolverBusy
        return Solution(Verdict.UNKNOWN)

    def hinder():
        if request.param == "cold":
            monkeypatch.setattr(Solver, "warm", property(lambda _: free.is_set()))
            monkeypatch.setattr(service.solver, "ready", free.wait)
        else:
            monkeypatch.setattr(service.solver, "solve", hindered_solve)
        return release

    async def release():
        free.set()
        return await asyncio.wait_for(gone_back.get(), 60)

    service.referee.listeners.append(gone_back.put)
    return hinder


@pytest.mark.parametrize("played_on", [(), (AFTER_FATAL,)])
async def test_a_loss_that_is_proven_later_takes_the_table_back_then(service, hindered, played_on):
    await sit(service, ANN, BOB)
    release = hindered()
    before = await in_turn(service, [ANN, BOB], OPENING, HARMLESS)
    stands = await in_turn(service, [ANN, BOB], FATAL, *played_on)
    assert (len(stands.record.game.turns), stands.details.table.slips) == (3 + len(played_on), 0)
    view = await release()
    assert (view.record.game, view.details.table.slips) == (before.record.game, 1)
    assert ("In all, 2 turns went back." in told(view)) == bool(played_on)
    assert (await service.moves.look(ANN)).version == view.version


async def test_a_move_made_during_the_last_search_is_searched_too(service, monkeypatch):
    await sit(service, ANN)
    solve, gone_back = service.solver.solve, asyncio.Queue()
    searching, moved = asyncio.Event(), asyncio.Event()

    async def undecided_until_lost(position, *, seconds):
        if seconds == referee._LATER_SECONDS[-1]:
            searching.set()
            await moved.wait()
        found = await solve(position)
        proven = found.verdict is Verdict.UNWINNABLE and seconds > referee._AT_ONCE_SECONDS
        return found if proven else Solution(Verdict.UNKNOWN)

    await service.moves.play(ANN, OPENING)
    monkeypatch.setattr(service.solver, "solve", undecided_until_lost)
    service.referee.listeners.append(gone_back.put)
    before = await service.moves.play(ANN, HARMLESS)
    await searching.wait()
    await service.moves.play(ANN, FATAL)
    moved.set()
    assert (await asyncio.wait_for(gone_back.get(), 60)).position == before.position


async def test_a_loss_that_is_pinned_on_no_move_is_still_taken_back(service, monkeypatch):
    async def not_found(*_):
        return None

    monkeypatch.setattr(referee, "locate_blunder", not_found)
    gone_back = asyncio.Queue()
    service.referee.listeners.append(gone_back.put)
    await sit(service, ANN)
    before = await in_turn(service, [ANN], OPENING, HARMLESS)
    await service.moves.play(ANN, FATAL)
    view = await asyncio.wait_for(gone_back.get(), 60)
    assert view.position == before.position
    assert "could no longer be won" in told(view)


async def test_only_the_tables_last_played_can_have_been_interrupted(service, clock):
    await sit(service, replace(BOB, channel_id=ELSEWHERE))
    clock.advance(hours=1)
    latest = await sit(service, ANN)
    clock.advance(days=30)
    tables = service.shared_tables
    assert [view.version for view in await tables.interrupted(Shards())] == [latest.version]
    assert await tables.interrupted(Shards(1, 1, 2)) == []


async def test_whoever_can_manage_messages_ends_it_after_a_question(service):
    await sit(service, ANN)
    seen = (await service.moves.play(ANN, OPENING)).version
    moderator = replace(CY, moderator=True)
    with pytest.raises(NeedsConsent):
        await service.moves.resign(moderator, seen)
    view = await service.moves.resign(moderator, seen, agreed=True)
    assert view.record.status is Status.RESIGNED
    assert (await sit(service, ANN)).record.id != view.record.id


async def test_a_member_who_alone_has_played_ends_it_after_a_question(service):
    await sit(service, ANN, BOB)
    await service.moves.play(BOB, OPENING)
    with pytest.raises(Refusal, match="Others have a part"):
        await service.moves.resign(ANN, agreed=True)
    with pytest.raises(NeedsConsent):
        await service.moves.resign(BOB)
    assert (await service.moves.resign(BOB, agreed=True)).record.status is Status.RESIGNED


async def test_anyone_ends_it_after_an_idle_hour_and_it_never_expires(service, clock):
    await sit(service, ANN, BOB)
    await service.moves.play(ANN, OPENING)
    clock.advance(days=400)
    seen = (await service.moves.play(BOB, HARMLESS)).version
    clock.advance(seconds=3599)
    with pytest.raises(Refusal, match="Others have a part"):
        await service.moves.resign(CY, seen, agreed=True)
    clock.advance(seconds=1)
    with pytest.raises(NeedsConsent):
        await service.moves.resign(CY, seen)
    assert (await service.moves.resign(CY, seen, agreed=True)).record.status is Status.RESIGNED


async def test_the_finish_credits_everyone_and_compares_with_the_channels_best(service):
    await sit(service, ANN, BOB)
    await service.hints.hint(ANN)
    first = await win_together(service, ANN, BOB)
    turns = first.record.game.turns
    for caller, theirs in ((ANN, turns[::2]), (BOB, turns[1::2])):
        moves = [move for turn in theirs for move in turn.moves]
        home = sum(str(move).endswith("f") for move in moves)
        assert f"{caller.name} ({len(moves)} moves, {home} home)" in told(first)
    assert "won with 1 slip" in told(first)
    assert "Par is" in told(first)
    assert "first win" in told(first)

    await sit(service, ANN)
    assert "a new best for the channel, which was 1 slip" in told(await win_together(service, ANN))
    await sit(service, ANN)
    await service.hints.hint(ANN)
    assert "The channel's best is 0 slips" in told(await win_together(service, ANN))


async def test_typed_commands_reach_the_table_only_from_its_channel(service):
    away = replace(ANN, channel_id=ELSEWHERE)
    shared = await sit(service, ANN)
    for caller in (away, BOB):  # and only once seated
        with pytest.raises(NoGame):
            await service.moves.play(caller, OPENING)
    own = await begin(service, ANN, 4)
    await sit(service, ANN)
    assert (await service.moves.look(away)).record.id == own.record.id
    assert (await service.moves.play(ANN, OPENING)).record.id == shared.record.id


async def test_a_players_own_game_and_statistics_are_as_they_were(service):
    await begin(service, ANN, 4)
    await service.moves.resign(ANN)
    await begin(service, ANN, int(DEAL))
    await service.moves.play(ANN, OPENING)
    own = await service.moves.undo(ANN)
    before = await service.stats.statistics(ANN), await history(service, ANN)
    await sit(service, ANN)
    await win_together(service, ANN)
    assert (await service.stats.statistics(ANN), await history(service, ANN)) == before
    assert (await service.moves.resume(ANN)).record == own.record
    assert (await service.moves.redo(ANN)).record.id == own.record.id


async def test_a_tables_result_is_no_members_own_for_whoever_takes_up_its_deal(service):
    await sit(service, ANN, BOB)
    shared = await win_together(service, ANN, BOB)
    await service.dealer.same_deal(CY, shared.record.id)
    assert (await service.moves.resign(CY)).summary.rivals == ()


async def test_forgetting_the_starter_leaves_no_name_and_the_table_whole(service):
    await sit(service, ANN, BOB)
    plays = [play for play, _ in TURNS]
    before = await in_turn(service, [ANN, BOB], *plays[:3])
    await service.players.forget(ANN)
    assert ANN.name not in str(await contents(service.database))
    view = await sit(service, CY)
    assert (view.record.game, view.seat.number) == (before.record.game, 2)
    assert told(view).startswith("Someone: ")
    finish = told(await in_turn(service, [BOB, CY], *plays[3:]))
    assert all(name in finish for name in ("Someone (", "Bobby (", "Cyrus ("))
