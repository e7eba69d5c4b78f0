"""Which name a player's game bears in each place, and which game a typed command acts on."""

from dataclasses import replace
from functools import partial

import pytest

from bot.engine.position import write_moves
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.findings import Difficulty
from bot.model.games import Status
from bot.model.outbox import Shards
from bot.modes.learn.refusals import PuzzleUnfinished
from bot.service.errors import NoGameHere, NotYours
from bot.service.refusals import NoTableHere
from tests.players import ANN, BOB, OTHER_SERVER, SERVER, STUCK, begin, choose
from tests.whole import wording

DEAL = 100024
HERE, THERE, YONDER = (replace(ANN, channel_id=id) for id in (501, 502, 503))
CAPTAIN = replace(ANN, name="Captain", server_id=OTHER_SERVER, channel_id=601)
BOB_ABROAD = replace(BOB, server_id=OTHER_SERVER, channel_id=601)


async def finished(service, caller):
    await begin(service, caller, DEAL)
    return (await service.moves.play(caller, STUCK)).record.id


async def told_to_outsider(service, caller, game_id):
    with pytest.raises(NotYours) as refusal:
        await service.moves.look(caller, game_id)
    return wording(refusal.value.view).for_outsider()


async def names_seen_by(service, caller, game_id):
    """The game's player as a refusal, a replay, a review and a rival's table name them."""
    told = await told_to_outsider(service, caller, game_id)
    replay = await service.reviews.replay(caller, game_id)
    review = await service.reviews.review(caller, game_id)
    await service.dealer.same_deal(caller, game_id)
    (rival,) = (await service.moves.resign(caller)).summary.rivals
    return told, replay.view.seat.name, review.view.seat.name, rival.name or ""


def named(name):
    return f"This is {name or 'another player'}'s game.", name, name, name


async def shared_table(service, caller):
    await service.shared_tables.sit(caller, DEFAULT_VARIANT, Difficulty.EASY, 7)
    return await service.moves.look(caller)


async def status(service, view):
    return (await service.moves.games.get(ANN, view.record.id)).record.status


async def test_a_resumed_game_bears_the_name_of_the_server_that_it_is_shown_in(service):
    game_id = (await begin(service, CAPTAIN, DEAL)).record.id
    assert (await service.moves.resume(HERE)).seat.name == "Ann"
    assert await told_to_outsider(service, BOB, game_id) == "This is Ann's game."
    assert "Ann" not in await told_to_outsider(service, BOB_ABROAD, game_id)


async def test_others_see_only_a_name_that_was_given_where_they_are(service):
    game_id = await finished(service, CAPTAIN)
    assert await names_seen_by(service, BOB_ABROAD, game_id) == named("Captain")
    assert await names_seen_by(service, BOB, game_id) == named("")
    await begin(service, HERE, 7)
    assert await names_seen_by(service, BOB, game_id) == named("Ann")


@pytest.mark.parametrize("channel_id", [None, 700])
async def test_a_name_from_no_known_place_or_from_a_dm_is_shown_nowhere_else(service, channel_id):
    game_id = await finished(service, replace(ANN, server_id=None, channel_id=channel_id))
    for bob in (BOB, replace(BOB, server_id=None), replace(BOB, server_id=None, channel_id=701)):
        assert await names_seen_by(service, bob, game_id) == named("")


async def test_a_removed_servers_names_are_shown_nowhere(service, clock):
    game_id = await finished(service, CAPTAIN)
    await service.servers.mark_removed(OTHER_SERVER)
    clock.advance(days=60)
    await service.servers.tidy(Shards(), {SERVER: "Home"})
    for bob in (BOB, BOB_ABROAD, replace(BOB, server_id=None)):
        assert await names_seen_by(service, bob, game_id) == named("")


async def test_a_private_players_table_does_not_say_whose_it_is(service):
    game_id = await finished(service, ANN)
    await service.players.prefer(ANN, private=True)
    assert await told_to_outsider(service, BOB, game_id) == "This is another player's game."


async def test_a_hidden_game_is_not_watched_or_a_rival_until_its_own_player_shows_it(service):
    game_id = await finished(service, replace(ANN, in_private=True))
    await service.dealer.same_deal(BOB, game_id)
    for request in (service.moves.unhide, service.reviews.review):
        with pytest.raises(NotYours):
            await request(BOB, game_id)
    assert (await service.moves.resign(BOB)).summary.rivals == ()
    assert not (await service.moves.unhide(ANN, game_id)).private
    assert [rival.name for rival in (await service.moves.look(BOB)).summary.rivals] == ["Ann"]


async def test_a_daily_begun_on_a_private_page_is_not_a_game_to_show_the_channel(service):
    assert not (await service.dailies.play(replace(HERE, in_private=True))).seat.hidden


async def test_a_press_on_a_shared_table_leaves_a_daily_its_typed_commands(service):
    own = await begin(service, YONDER, DEAL)
    shared = await shared_table(service, THERE)
    daily = await service.dailies.play(HERE)
    await choose(service, THERE, shared, shared.choices[0])

    resigned = await service.moves.resign(HERE, agreed=True)

    assert (resigned.record.id, resigned.record.status) == (daily.record.id, Status.RESIGNED)
    assert await status(service, own) is Status.PLAYING
    for caller, table in ((THERE, shared), (YONDER, own), (HERE, daily)):
        assert (await service.moves.look(caller)).record.id == table.record.id


@pytest.mark.parametrize("command", ["resign", "retry", "undo", "redo", "hint"])
@pytest.mark.parametrize("last_seen", ["a daily that has closed", "nothing"])
async def test_what_cannot_be_undone_never_lands_on_another_game(
    service, clock, command, last_seen
):
    await begin(service, YONDER, DEAL)
    for move in ("3 f", "2 7"):
        await service.moves.play(YONDER, move)
    own = await service.moves.undo(YONDER)
    if last_seen != "nothing":
        await service.dailies.play(HERE)
        clock.advance(days=2)
    await shared_table(service, THERE)
    hint = partial(service.hints.hint, agreed=True)
    act = hint if command == "hint" else getattr(service.moves, command)

    with pytest.raises(NoTableHere):
        await act(HERE)

    shown = await service.moves.look(HERE)
    assert (shown.record, shown.seat.helped) == (own.record, False)
    assert (await act(HERE)).record.id == own.record.id


async def test_a_move_goes_to_a_rated_puzzle_only_where_it_was_seen(service):
    await begin(service, HERE, DEAL)
    await begin(service, THERE, 7)
    puzzle = (await service.puzzles.open(THERE)).details.puzzle
    with pytest.raises(NoTableHere):
        await service.moves.play(HERE, write_moves(puzzle.solution))
    assert (await service.moves.play(THERE, write_moves(puzzle.solution))).record.status.succeeded


async def test_a_move_follows_a_game_that_has_replaced_the_one_last_seen(service):
    await begin(service, HERE, 7)
    await begin(service, THERE, DEAL)
    assert (await service.moves.play(HERE, "3 f")).record.deal == DEAL


async def test_a_shared_table_is_not_played_from_another_channel(service):
    await shared_table(service, THERE)
    with pytest.raises(NoGameHere):
        await service.moves.look(HERE)


async def test_only_a_finished_puzzle_of_ones_own_can_be_a_challenge(service):
    solo, puzzle = await begin(service, HERE, DEAL), await service.puzzles.open(HERE)
    for view in (solo, puzzle):
        with pytest.raises(PuzzleUnfinished):
            await service.puzzles.challenge(HERE, view.record.id)
    await service.moves.resign(HERE)
    with pytest.raises(NotYours):
        await service.puzzles.challenge(BOB, puzzle.record.id)


async def test_a_challenge_that_another_has_taken_up_is_not_withdrawn(service):
    puzzle = await service.puzzles.open(HERE)
    await service.moves.resign(HERE)
    challenge = await service.puzzles.challenge(HERE, puzzle.record.id)
    await service.puzzles.accept(BOB, challenge.id)
    await service.puzzles.withdraw_challenge(HERE, challenge.id)
    assert (await service.puzzles.challenge_as_it_stands(challenge.id)).challenger == "Ann"
