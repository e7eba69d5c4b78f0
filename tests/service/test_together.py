import asyncio
from dataclasses import replace

import pytest

from bot.engine.cards import card_named
from bot.engine.choices import reading_of
from bot.engine.notation import read_moves
from bot.engine.shortcuts import Shortcut
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.events import Hinted, OutOfDate, Played
from bot.model.findings import Difficulty, Harm, HarmKind, Solution, Verdict
from bot.model.games import Status
from bot.model.outbox import Kind, SentMessage, Shards, Topic
from bot.model.players import Caller
from bot.modes.together import referee, refusals
from bot.modes.together.slip_words import slip_words
from bot.modes.together.values import Cause, Slip, TogetherKind
from bot.service.errors import NeedsConsent, NoGame, NoGameHere, WouldName
from bot.service.refusals import NoTableHere, NotOnOffer
from bot.solver.pool import Solver, SolverBusy
from cogs.together import TogetherMessage
from cogs.ui.reply import LONGEST_CONTENT, as_text
from tests.e2e.winning import DEAL
from tests.players import SERVER, begin, choose, history, plays_of
from tests.store.samples import contents
from tests.teams import AFTER_FATAL, FATAL, HARMLESS, OPENING, TURNS
from tests.whole import wording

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


async def checked(service, view):
    """The table once the referee has had all the time that it wants."""
    await service.referee.check_at_length(view.record.id)
    return await service.moves.look(ANN)


async def change(service, sql):
    async with service.database.write(0) as db:
        await db.run(sql)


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
    with pytest.raises(refusals.UnwinnableDeal) as refused:
        await sit(service, ANN, number=1)
    assert refused.value.arguments == {"deal": 1}
    assert await service.shared_tables.under_way() == ({}, set())


async def test_a_deal_that_is_not_proven_winnable_is_refused(service, monkeypatch):
    async def undecided(_):
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr(service.solver, "solve", undecided)
    with pytest.raises(refusals.UnprovenDeal) as refused:
        await sit(service, ANN)
    assert refused.value.arguments == {"deal": int(DEAL)}
    assert await service.shared_tables.under_way() == ({}, set())


async def test_a_turn_is_one_move_with_auto_play_and_there_is_no_undo(service):
    await service.players.prefer(ANN, autoplay=False, private=True)
    await sit(service, replace(ANN, by_name=True))
    with pytest.raises(refusals.SeveralPlays):
        await service.moves.play(ANN, f"{OPENING}, {HARMLESS}")
    view = await service.moves.play(ANN, OPENING)
    assert (view.position.cards_home, view.private) == (2, False)
    assert told(view).startswith("Annika: ")
    for act in (service.moves.undo, service.moves.redo, service.moves.retry):
        with pytest.raises(refusals.NoUndo):
            await act(ANN)
    for act in (service.reviews.review, service.dealer.same_deal):
        with pytest.raises(refusals.TableUnderWay):
            await act(ANN, view.record.id)


async def test_a_member_waits_between_two_turns_only_while_others_play(service, clock):
    plays = [str(play) for play, _ in TURNS]
    await sit(service, ANN)
    await in_turn(service, [ANN], *plays[:2])
    await sit(service, BOB)
    clock.advance(seconds=9)
    with pytest.raises(refusals.TooSoon) as refused:
        await service.moves.play(ANN, plays[2])
    assert refused.value.arguments == {"seconds": 1}
    clock.advance(seconds=1)
    await in_turn(service, [ANN, BOB], *plays[2:5])
    with pytest.raises(refusals.TooSoon) as refused:
        await service.moves.play(ANN, plays[5])
    assert refused.value.arguments == {"seconds": 10}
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
    slip = view.details.table.last_slip
    assert (slip.cause.play, slip.turns) == (*read_moves(before.position, FATAL).plays, 1)
    assert slip_words(slip) in told(view)
    assert "Cyrus" not in told(view)
    with pytest.raises(refusals.TooSoon):
        await service.moves.play(CY, AFTER_FATAL)


async def test_a_slip_counts_once_and_its_move_is_not_offered_again(service):
    await sit(service, ANN)
    before = await in_turn(service, [ANN], OPENING, HARMLESS)
    (fatal,) = read_moves(before.position, FATAL).plays
    assert fatal in plays_of(before)
    view = await service.moves.play(ANN, FATAL)
    for _ in range(3):
        with pytest.raises(refusals.RepeatedSlip):
            await service.moves.play(ANN, FATAL)
    assert (await service.moves.look(ANN)).details.table.slips == 1
    assert set(plays_of(before)) - set(plays_of(view)) == {fatal}
    offered = await service.moves.suggest(ANN, FATAL)
    assert (offered.meant, offered.plays) == ((), tuple(plays_of(view)))


async def refute(service, *plays, why=None):
    """Have these plays on the table taken for slips, whatever they lead to."""

    def slip(mode):
        game = mode.record.game
        for play in plays:
            mode = mode.slipped(
                game, why or Slip(None, 1), game.position.after(*play.moves(game.position))
            )
        return mode, None

    return await service.moves.games.change(ANN, None, slip)


async def test_a_slip_is_stored_whole_until_the_next_turn(service):
    view = await sit(service, ANN)
    home, built = plays_of(view)[0], next(play for play in plays_of(view) if play.onto)
    for slip in (
        Slip(None, 3),
        Slip(Cause(home, Harm(HarmKind.HOME_TOO_SOON)), 1),
        Slip(Cause(built, Harm(HarmKind.BURIED, card_named("TD"))), 2),
    ):
        await refute(service, built, why=slip)
        assert (await service.moves.look(ANN)).details.table.last_slip == slip
    await service.moves.play(ANN, OPENING)
    assert (await service.moves.look(ANN)).details.table.last_slip is None


async def test_a_table_that_has_ended_takes_no_move(service):
    await sit(service, ANN)
    ended = await service.moves.resign(ANN, agreed=True)
    with pytest.raises(refusals.TableEnded):
        await service.moves.play(ANN, OPENING, ended.version)


async def test_a_slip_cannot_be_chosen_though_its_cards_other_plays_can(service):
    view = await sit(service, ANN)
    slip, other = (read_moves(view.position, text).plays[0] for text in ("2 7", "2 1"))
    view = await refute(service, slip)
    with pytest.raises(NotOnOffer):
        await choose(service, ANN, view, slip)
    assert other in view.choices


async def test_a_chain_is_not_offered_if_it_repeats_a_slip(service):
    await sit(service, ANN)
    for play, _ in TURNS:
        view = await service.moves.play(ANN, str(play))
        if chain := next((each for each in view.choices if isinstance(each, Shortcut)), None):
            break
    after = await refute(service, reading_of(view.position, chain).plays[0])
    assert chain not in after.choices
    with pytest.raises(NotOnOffer):
        await choose(service, ANN, after, chain)


async def test_a_quick_second_press_is_not_played_at_a_shared_table(service):
    view = await sit(service, ANN)
    first, second = (read_moves(view.position, text).plays[0] for text in (OPENING, HARMLESS))
    played = await choose(service, ANN, view, first)
    assert second in played.choices
    again = await choose(service, ANN, view, second)
    assert (again.version, again.event) == (played.version, OutOfDate())


async def test_a_slip_has_no_button(service):
    def labels(view):
        rows = TogetherMessage(wording(view), False, SERVER).rows()
        return {button.label for row in rows for button in row}

    view = await sit(service, ANN)
    (play,) = read_moves(view.position, OPENING).plays
    (gone,) = labels(view) - labels(await refute(service, play))
    assert str(play.cards[0]) in gone


async def test_a_late_verdict_on_a_line_that_has_been_left_takes_nothing_back(service):
    await sit(service, ANN)
    await in_turn(service, [ANN], OPENING, HARMLESS)
    lost = await service.moves.games.change(ANN, None, lambda mode: mode.play(FATAL))
    await service.referee.check(lost)
    hinted = await service.hints.hint(ANN)
    moved_on = await service.moves.play(ANN, str(hinted.event.move))
    late = await service.referee.check(lost)
    assert (late.record, late.details.table.slips) == (moved_on.record, 2)


async def test_a_late_verdict_does_not_reopen_a_table_that_was_ended(service):
    await sit(service, ANN)
    await in_turn(service, [ANN], OPENING, HARMLESS)
    lost = await service.moves.games.change(ANN, None, lambda mode: mode.play(FATAL))
    ended = await service.moves.resign(ANN, agreed=True)
    assert (await service.referee.check(lost)).record == ended.record


async def test_a_hint_is_not_paid_for_again_where_the_table_has_gone_back(service):
    await sit(service, ANN)
    await in_turn(service, [ANN], OPENING, HARMLESS)
    await service.hints.hint(ANN)
    await service.moves.play(ANN, FATAL)
    assert (await service.hints.hint(ANN)).details.table.slips == 2


async def test_a_private_member_is_asked_first_and_unnamed_on_going_private(service):
    await service.players.prefer(BOB, private=True)
    with pytest.raises(WouldName):
        await sit(service, BOB)
    seen = (await sit(service, ANN)).version
    for naming in (sit(service, BOB), service.moves.play(BOB, OPENING, seen)):
        with pytest.raises(WouldName):
            await naming
    assert BOB.name not in str((await service.hints.hint(BOB, seen)).details)
    seen = (await service.moves.look(ANN)).version
    await service.moves.play(replace(BOB, by_name=True), OPENING, seen)
    assert "Bobby: " in told(await service.moves.play(ANN, HARMLESS))

    await service.players.prefer(ANN, private=True)
    view = await service.moves.look(BOB)
    assert ("Annika" in told(view), "Someone: " in told(view)) == (False, True)
    with pytest.raises(WouldName):
        await service.moves.play(ANN, AFTER_FATAL)
    ended = await service.moves.resign(replace(BOB, moderator=True), agreed=True)
    assert "Annika" not in TogetherMessage(wording(ended), True, SERVER).text()


@pytest.mark.parametrize("name", ["_" * 32, "@*" * 16, "م`" * 16, "😀" * 32])
async def test_a_finish_keeps_its_text_table_whole_whatever_the_names(service, name):
    crowd = [Caller(100 + n, name, SERVER, HERE) for n in range(30)]
    await sit(service, *crowd)
    await in_turn(service, crowd, *(play for play, _ in TURNS[:30]))
    ended = await service.moves.resign(replace(crowd[0], moderator=True), agreed=True)
    reply = TogetherMessage(wording(ended), False, SERVER).reply()
    assert len(reply.text) <= LONGEST_CONTENT
    assert as_text(ended.position) in reply.content
    assert " more." in reply.content


async def test_a_withdrawn_table_leaves_typed_commands_where_they_were(service):
    tables = service.shared_tables
    await begin(service, ANN, 4)
    daily = await service.dailies.play(ANN)
    own = await service.moves.resume(replace(ANN, channel_id=ELSEWHERE))
    before = await tables.in_play(ANN)
    assert (before.game_id, before.last_seen) == (own.record.id, daily.record.id)
    await tables.withdraw(ANN, (await sit(service, ANN)).record.id, before)
    assert (await tables.under_way(), await tables.in_play(ANN)) == (({}, set()), before)


@pytest.mark.parametrize("played_on", [True, False])
async def test_a_table_that_was_played_on_or_shown_is_not_withdrawn(service, played_on):
    await begin(service, ANN, 4)
    before, view = await service.shared_tables.in_play(ANN), await sit(service, ANN)
    if played_on:
        view = await service.moves.play(ANN, OPENING)
    else:
        sent = SentMessage(HERE, 1, False, "token", service.now(), True, True)
        topic = Topic(Kind.TABLE, view.record.id)
        await service.messages.record(topic, sent, game_id=view.record.id)
    await service.shared_tables.withdraw(ANN, view.record.id, before)
    assert (await service.moves.look(ANN)).record == view.record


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
    """Keeps the solver from any verdict, and gives what frees it."""
    free, solve = asyncio.Event(), service.solver.solve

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
        return free.set

    return hinder


@pytest.mark.parametrize("played_on", [(), (AFTER_FATAL,)])
async def test_a_loss_that_is_proven_later_takes_the_table_back_then(service, hindered, played_on):
    await sit(service, ANN, BOB)
    release = hindered()
    before = await in_turn(service, [ANN, BOB], OPENING, HARMLESS)
    stands = await in_turn(service, [ANN, BOB], FATAL, *played_on)
    assert (len(stands.record.game.turns), stands.details.table.slips) == (3 + len(played_on), 0)
    release()
    view = await checked(service, stands)
    assert (view.record.game, view.details.table.slips) == (before.record.game, 1)
    assert view.details.table.last_slip.turns == 1 + len(played_on)
    assert FATAL not in map(str, plays_of(view))


async def test_a_move_made_during_the_last_search_is_searched_too(service, monkeypatch):
    await sit(service, ANN)
    solve = service.solver.solve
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
    before = await service.moves.play(ANN, HARMLESS)
    await searching.wait()
    await service.moves.play(ANN, FATAL)
    moved.set()
    assert (await checked(service, before)).position == before.position


async def test_a_loss_that_is_pinned_on_no_move_is_still_taken_back(service, monkeypatch):
    async def not_found(*_):
        return None

    monkeypatch.setattr(referee, "locate_blunder", not_found)
    await sit(service, ANN)
    before = await in_turn(service, [ANN], OPENING, HARMLESS)
    stands = await service.moves.play(ANN, FATAL)
    assert stands.details.table.slips == 0  # until a longer search has failed too
    view = await checked(service, stands)
    assert FATAL not in map(str, plays_of(view))
    assert view.position == before.position
    assert view.details.table.last_slip == Slip(None, 1)


async def test_a_turn_is_stored_with_the_promise_to_check_and_show_it(service, clock):
    idle = await sit(service, replace(BOB, channel_id=ELSEWHERE))
    await sit(service, ANN)
    played = await service.moves.play(ANN, OPENING)
    clock.advance(days=30)
    tables = {ELSEWHERE: idle.version, HERE: played.version}
    assert await service.shared_tables.under_way() == (tables, {played.record.id})
    assert len(await service.outbox.due(TogetherKind.TURN, Shards())) == 1
    assert await service.outbox.due(TogetherKind.TURN, Shards(1, 1, 2)) == []


async def test_whoever_can_manage_messages_ends_it_after_a_question(service):
    await sit(service, ANN)
    seen = (await service.moves.play(ANN, OPENING)).version
    moderator = replace(CY, moderator=True)
    with pytest.raises(NeedsConsent) as asked:
        await service.moves.resign(moderator, seen)
    assert isinstance(asked.value.question, refusals.EndsForEveryone)
    view = await service.moves.resign(moderator, seen, agreed=True)
    assert view.record.status is Status.RESIGNED
    assert (await sit(service, ANN)).record.id != view.record.id


async def test_a_member_who_alone_has_played_ends_it_after_a_question(service):
    await sit(service, ANN, BOB)
    await service.moves.play(BOB, OPENING)
    with pytest.raises(refusals.NotTheirsToEnd):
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
    with pytest.raises(refusals.NotTheirsToEnd):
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
    over_par = first.record.game.move_count - first.summary.analysis.par
    score = first.details.score
    assert (score.slips, score.over_par, first.details.best) == (1, over_par, None)

    await sit(service, ANN)
    second = (await win_together(service, ANN)).details
    assert (second.score.slips, second.best) == (0, score)
    await sit(service, ANN)
    await service.hints.hint(ANN)
    assert (await win_together(service, ANN)).details.best == second.score


@pytest.mark.parametrize("analysed_in_time", [True, False])
async def test_a_channels_best_keeps_the_par_that_it_had(service, monkeypatch, analysed_in_time):
    with monkeypatch.context() as cold:
        if not analysed_in_time:
            cold.setattr(Solver, "warm", False)
        await sit(service, ANN)
        first = await win_together(service, ANN)
        assert (first.details.score is not None) == analysed_in_time
        await service.referee.close()
    await service.referee.check_at_length(first.record.id)
    ((_, _, _, par, *_),) = (await contents(service.database))["studies"]
    await change(service, "UPDATE studies SET first_par = par, par = par - 5")
    await sit(service, ANN)
    await service.moves.resign(ANN, agreed=True)
    await sit(service, ANN)
    second = await win_together(service, ANN)
    over_par = first.record.game.move_count - par
    assert (second.details.best, second.details.score) == ((0, over_par), (0, over_par + 5))
    assert (await service.moves.look(ANN, first.record.id)).details.score == (0, over_par)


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
    await sit(service, replace(BOB, channel_id=ELSEWHERE))
    assert (await service.moves.look(replace(BOB, channel_id=ELSEWHERE))).record.mode == "together"
    with pytest.raises(NoGameHere):
        await service.moves.look(BOB)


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


async def test_a_move_for_a_table_that_has_ended_is_not_played_at_the_next(service):
    await sit(service, ANN)
    await service.moves.resign(ANN, agreed=True)
    following = await sit(service, BOB)
    with pytest.raises(NoTableHere):
        await service.moves.play(ANN, OPENING)
    assert (await service.moves.look(BOB)).version == following.version
