import asyncio
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from bot.engine.goals import distinct_moves, shortest_way
from bot.engine.plays import all_plays, play_of
from bot.engine.position import write_moves
from bot.engine.rules import automatic_moves
from bot.engine.variants import CITADEL, DEFAULT_VARIANT, VARIANTS
from bot.model.games import Status
from bot.model.steps import TABLE, Advised
from bot.model.views import Action
from bot.modes.learn import catalogue, ratings, refusals
from bot.modes.learn.stats import PuzzleStats
from bot.modes.learn.store import challenges, puzzles
from bot.modes.learn.store.puzzles import RatedAttempt
from bot.modes.learn.values import Rating
from bot.service.errors import GameDeleted, NeedsConsent, NotYours, WouldName
from bot.service.refusals import AttemptOver, ForWholeGames, NoHints, NoSolution, OneCardAtATime
from tests.players import ANN, BOB, CY, begin, choose, history
from tests.solving import give_only, missing_line, solve, wrong_move
from tests.whole import Service

CHANNEL = 5


def in_channel(caller, channel_id=CHANNEL):
    return replace(caller, channel_id=channel_id)


def first_puzzle(suits):
    shipped = map(catalogue.puzzle_by_id, catalogue.ratings(DEFAULT_VARIANT))
    return next(puzzle for puzzle in shipped if puzzle.goal.moves <= 5 and suits(puzzle))


def other_way(puzzle):
    """A solution that begins with another card than the stored one, if there is one."""
    for move in distinct_moves(puzzle.start):
        rest = shortest_way(puzzle.start.after(move), puzzle.goal, puzzle.goal.moves - 1)
        if rest and move.card != puzzle.solution[0].card:
            return (move, *rest)
    return None


def run_in(puzzle):
    return next((play for play in all_plays(puzzle.start) if len(play.cards) > 1), None)


async def record_of(service, caller=ANN):
    stats = (await service.stats.statistics(caller)).section(PuzzleStats)
    return (stats.solved, stats.attempted) if stats else (0, 0)


async def rating_of(service, puzzle):
    async with service.database.read() as db:
        return (await puzzles.puzzle_rating(db, puzzle.id)).value


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("bot.modes.learn.ratings.random", Random(1))


@pytest.fixture
def open_one(service, monkeypatch):
    """Gives Ann the first short puzzle that suits."""

    async def open_one(suits=lambda puzzle: puzzle.goal.moves > 2):
        with monkeypatch.context() as patch:
            give_only(patch, puzzle := first_puzzle(suits))
            return puzzle, await service.puzzles.open(ANN)

    return open_one


async def test_a_row_is_a_goal_too(service, open_one):
    await open_one(lambda puzzle: puzzle.goal.card is None)
    assert (await solve(service, ANN)).record.status is Status.SOLVED


async def test_any_line_within_the_count_solves_it(service, open_one):
    puzzle, _ = await open_one(other_way)
    table = await service.moves.play(ANN, write_moves(other_way(puzzle)))
    assert (table.record.status, table.details.first_attempt.solved) == (Status.SOLVED, True)


async def test_nothing_goes_home_by_itself(service, open_one):
    puzzle, _ = await open_one(lambda p: automatic_moves(p.start.after(p.solution[0])))
    table = await service.moves.play(ANN, str(puzzle.solution[0]))
    assert table.position == puzzle.start.after(puzzle.solution[0])


async def test_a_run_is_neither_offered_nor_played_and_costs_nothing(service, open_one):
    puzzle, table = await open_one(run_in)
    assert {len(play.cards) for play in table.choices} == {1}
    with pytest.raises(OneCardAtATime):
        await service.moves.play(ANN, str(run_in(puzzle)))
    assert (await solve(service, ANN)).details.first_attempt.solved


async def test_moves_beyond_the_count_are_not_played(service, open_one):
    def one_too_long(puzzle):
        wrong = wrong_move(puzzle.start, puzzle.goal)
        rest = wrong and shortest_way(puzzle.start.after(wrong), puzzle.goal, puzzle.goal.moves)
        return rest and (wrong, *rest)

    puzzle, _ = await open_one(one_too_long)
    table = await service.moves.play(ANN, write_moves(one_too_long(puzzle)))
    assert (table.record.status, table.record.game.move_count) == (Status.FAILED, puzzle.goal.moves)
    with pytest.raises(AttemptOver):
        await service.moves.undo(ANN)


async def test_every_variant_has_puzzles_that_buttons_alone_solve(service):
    for variant in (*VARIANTS.values(),) * 2:
        table = await service.puzzles.open(ANN, variant)
        goal = table.details.puzzle.goal
        while not table.record.status.over:
            move = shortest_way(table.position, goal, goal.moves)[0]
            table = await choose(service, ANN, table, play_of(table.position, move))
        assert (table.record.variant, table.record.status) == (variant, Status.SOLVED)


@pytest.mark.parametrize("miss", ["moves", "undo", "retry", "resign", "solution"])
async def test_only_the_first_attempt_moves_the_ratings(service, open_one, miss):
    puzzle, _ = await open_one()
    line = missing_line(puzzle.start, puzzle.goal)
    await service.moves.play(ANN, write_moves(line) if miss == "moves" else str(puzzle.solution[0]))
    if miss != "moves":
        await (
            service.solution(ANN, None) if miss == "solution" else getattr(service.moves, miss)(ANN)
        )
    first = (await service.moves.look(ANN)).details.first_attempt
    assert (first.solved, first.change < 0) == (False, True)
    assert (learned := await rating_of(service, puzzle)) > puzzle.rating
    if miss not in ("undo", "retry"):
        await service.moves.retry(ANN)
    table = await solve(service, ANN)
    assert (table.record.status, table.details.first_attempt) == (Status.SOLVED, first)
    assert (await record_of(service), await rating_of(service, puzzle)) == ((0, 1), learned)


async def test_a_solve_raises_the_player_and_lowers_the_puzzle_for_good(
    service, open_one, location
):
    puzzle, _ = await open_one()
    first = (await solve(service, ANN)).details.first_attempt
    assert first.rating - first.change == ratings.NEW_PLAYER.value < first.rating
    await service.solution(ANN, None)
    await service.moves.retry(ANN)
    await service.moves.resign(ANN)
    async with Service.open(location, solver=service.solver) as restarted:
        await restarted.puzzles.open(BOB)
    assert await rating_of(service, puzzle) < puzzle.rating
    assert await record_of(service) == (1, 1)


@pytest.mark.parametrize("begun", [True, False])
@pytest.mark.parametrize("way", ["variant", "challenge"])
async def test_walking_away_is_a_miss_and_asks_first_once_a_move_is_made(
    service, open_one, way, begun
):
    await service.puzzles.open(BOB, CITADEL)
    bobs = await solve(service, BOB)
    challenge = await service.puzzles.challenge(in_channel(BOB), bobs.record.id)
    puzzle, left = await open_one()
    if begun:
        left = await service.moves.play(ANN, str(puzzle.solution[0]))
    leave = partial(service.puzzles.open, ANN, CITADEL)
    if way == "challenge":
        leave = partial(service.puzzles.accept, ANN, challenge.id)
    if begun:
        with pytest.raises(NeedsConsent) as asked:
            await leave()
        assert isinstance(asked.value.question, refusals.LeavingIsAMiss)
        assert (await service.moves.look(ANN)).record == left.record
    await leave(after=left.record.id if begun else None)
    assert (await service.moves.look(ANN)).details.puzzle != puzzle
    seen = (await service.moves.look(ANN, left.record.id)).version
    with pytest.raises(Advised) as closed:
        await service.moves.play(ANN, str(puzzle.solution[begun]), seen)
    assert closed.value.steps == (TABLE,)
    assert await record_of(service) == (0, begun)


@pytest.mark.parametrize("solve_the_other", [True, False])
async def test_a_puzzle_left_for_another_variant_comes_back(service, solve_the_other):
    left = (await service.puzzles.open(ANN)).details.puzzle
    other = (await service.puzzles.open(ANN, CITADEL)).details.puzzle
    if solve_the_other:
        await solve(service, ANN)
    assert (await service.puzzles.open(ANN, DEFAULT_VARIANT)).details.puzzle == left
    again = (await service.puzzles.open(ANN, CITADEL)).details.puzzle
    assert (again.start.variant, again == other) == (CITADEL, not solve_the_other)


async def test_a_puzzle_left_for_a_challenge_comes_back_and_is_rated(service, open_one):
    left, _ = await open_one(lambda puzzle: puzzle.rating > 1100)
    await service.puzzles.open(BOB)
    challenge = await service.puzzles.challenge(
        in_channel(BOB), (await solve(service, BOB)).record.id
    )
    await service.puzzles.accept(ANN, challenge.id)
    solved = await solve(service, ANN)
    assert (await service.puzzles.open(ANN, after=solved.record.id)).details.puzzle == left
    await service.moves.resign(ANN)
    assert await record_of(service) == (1, 2)
    assert (await service.puzzles.open(ANN)).details.puzzle not in (left, challenge.puzzle)


@pytest.mark.parametrize("solved", [True, False])
async def test_neither_rating_falls_through_the_floor(service, open_one, solved):
    puzzle, _ = await open_one()
    low = Rating(ratings.FLOOR + 5, 200)
    async with service.database.write(ANN.id) as db:
        await puzzles.give(db, ANN.id, 1)
        await puzzles.save_rated(db, ANN.id, 1, RatedAttempt(1, False, low))
        await puzzles.save_puzzle_rating(db, puzzle.id, low)
    table = await (solve(service, ANN) if solved else service.moves.resign(ANN))
    player, opponent = table.details.first_attempt.rating, await rating_of(service, puzzle)
    winner, loser = (player, opponent) if solved else (opponent, player)
    assert loser == ratings.FLOOR < low.value < winner


async def test_the_one_under_way_is_shown_and_next_gives_one_however_often_it_is_pressed(service):
    first = await service.puzzles.open(ANN, CITADEL)
    assert (await service.puzzles.open(ANN)).version == first.version
    await solve(service, ANN)
    presses = (service.puzzles.open(ANN, CITADEL, first.record.id) for _ in range(3))
    (second,) = {table.version for table in await asyncio.gather(*presses)}
    assert second.game_id != first.record.id
    await solve(service, ANN)
    assert (await service.puzzles.open(ANN)).record.variant is DEFAULT_VARIANT


async def test_puzzles_stay_near_the_rating_grow_longer_and_are_not_repeated(service):
    given, rating = [], ratings.NEW_PLAYER.value
    for _ in range(20):
        given.append(puzzle := (await service.puzzles.open(ANN)).details.puzzle)
        assert abs(puzzle.rating - rating) < 75
        rating = (await solve(service, ANN)).details.first_attempt.rating
    lengths = [puzzle.goal.moves for puzzle in given]
    assert mean(lengths[:4]) + 1 < mean(lengths[-8:])
    assert len(set(given)) == len(given)


async def test_a_puzzle_seldom_has_the_idea_of_the_one_before(service):
    ideas = []
    for _ in range(30):
        ideas.append((await service.puzzles.open(ANN)).details.puzzle.idea)
        await solve(service, ANN)
    assert sum(first is second for first, second in pairwise(ideas)) <= 3


async def test_none_comes_twice_until_all_have_and_a_withdrawn_one_never(
    service, location, monkeypatch
):
    await service.puzzles.open(BOB)
    few = dict(list(catalogue.ratings(DEFAULT_VARIANT).items())[:6])
    monkeypatch.setattr(catalogue, "ratings", lambda _: few)
    given = []
    async with Service.open(location, solver=service.solver) as later_release:
        for _ in range(8):
            given.append((await later_release.puzzles.open(ANN)).details.puzzle.id)
            await later_release.moves.resign(ANN)
    assert set(given[:6]) == set(given) == few.keys()
    assert await record_of(service) == (0, 6)


async def test_a_puzzle_is_chosen_by_the_rating_that_play_gave_it(service):
    computed = catalogue.ratings(DEFAULT_VARIANT)
    hardest = max(computed, key=computed.get)
    await service.puzzles.open(BOB)
    async with service.database.write(0) as db:
        await db.run("UPDATE puzzle_ratings SET rating = rating + 500")
        await puzzles.save_puzzle_rating(db, hardest, ratings.NEW_PLAYER)
    assert (await service.puzzles.open(ANN)).details.puzzle.id == hardest


async def test_statistics_give_the_rating_over_time_and_the_best_run(service):
    told = []
    for solved in (True, False, True, True, False, True):
        await service.puzzles.open(ANN)
        table = await (solve(service, ANN) if solved else service.moves.resign(ANN))
        told.append(table.details.first_attempt.rating)
    stats = (await service.stats.statistics(ANN)).section(PuzzleStats)
    assert (stats.rating, stats.ratings, stats.best_run) == (told[-1], tuple(told), 2)


async def test_a_long_chart_keeps_its_first_best_and_latest_rating(service):
    await service.players.prefer(ANN, autoplay=True)
    async with service.database.write(ANN.id) as db:
        for number in range(1, 397):
            rating = Rating(2000 if number == 101 else 900 + number, 50)
            await puzzles.give(db, ANN.id, number)
            await puzzles.save_rated(db, ANN.id, number, RatedAttempt(number, True, rating))
    chart = (await service.stats.statistics(ANN)).section(PuzzleStats).ratings
    assert (chart[0], max(chart), chart[-1], len(chart) <= 200) == (901, 2000, 1296, True)


async def test_the_players_own_game_and_statistics_are_left_as_they_were(service):
    await service.players.prefer(ANN, coach=True)
    await begin(service, ANN, 100024)
    own = await service.moves.play(ANN, "3 f")
    before = await service.stats.statistics(ANN)
    await service.puzzles.open(ANN)
    with pytest.raises(NoHints):
        await service.hints.hint(ANN)
    await solve(service, ANN)
    await service.puzzles.open(ANN)
    await service.moves.resign(ANN)
    for _ in range(2):  # the second ends with every card home
        lesson = (await service.lessons.open(ANN)).details.lesson
        await service.moves.play(ANN, write_moves(lesson.solution))
    assert replace(await service.stats.statistics(ANN), sections=before.sections) == before
    assert await history(service, ANN) == []
    assert (await service.moves.resume(ANN)).record == own.record
    assert (await service.moves.play(ANN, "2 7")).record.id == own.record.id


async def test_nobody_else_can_see_a_puzzle_or_its_solution(service):
    table = await service.puzzles.open(ANN)
    game_id = (await solve(service, ANN)).record.id
    assert table.private
    for look in (service.moves.look, service.solution, service.reviews.replay):
        with pytest.raises(NotYours):
            await look(BOB, game_id)
    with pytest.raises(NotYours):
        await service.puzzles.challenge(in_channel(BOB), game_id)


async def test_a_puzzle_is_neither_replayed_nor_dealt_again_as_a_game(service):
    await service.puzzles.open(ANN)
    table = await solve(service, ANN)
    assert Action.COPY_DEAL not in table.allowed
    with pytest.raises(ForWholeGames):
        await service.reviews.replay(ANN, table.record.id)


async def test_a_whole_game_has_no_solution_to_show_and_is_no_challenge(service):
    await begin(service, ANN, 100024)
    game = (await service.moves.look(ANN)).record
    with pytest.raises(NoSolution):
        await service.solution(ANN, game.id)
    with pytest.raises(refusals.PuzzleUnfinished):
        await service.puzzles.challenge(in_channel(ANN), game.id)
    assert (await service.moves.look(ANN)).record == game


async def test_a_private_player_agrees_to_be_named_before_a_challenge(service):
    await service.players.prefer(ANN, private=True)
    await service.puzzles.open(ANN)
    game_id = (await solve(service, ANN)).record.id
    with pytest.raises(WouldName):
        await service.puzzles.challenge(in_channel(ANN), game_id)
    challenge = await service.puzzles.challenge(replace(in_channel(ANN), by_name=True), game_id)
    assert challenge.challenger == "Ann"


async def test_a_challenge_or_a_puzzle_that_is_gone_is_refused(service):
    with pytest.raises(GameDeleted):
        await service.puzzles.accept(ANN, 1)
    await service.puzzles.open(ANN)
    async with service.database.write(ANN.id) as db:
        await challenges.open_in(db, 1, in_channel(ANN), puzzle_id=2)
    with pytest.raises(GameDeleted):
        await service.puzzles.accept(ANN, 1)


async def test_a_channel_has_one_challenge_to_a_finished_puzzle(service):
    game_id = (await service.puzzles.open(ANN)).record.id
    with pytest.raises(refusals.PuzzleUnfinished):
        await service.puzzles.challenge(in_channel(ANN), game_id)
    await solve(service, ANN)
    first = await service.puzzles.challenge(in_channel(ANN), game_id)
    assert (first.challenger, first.solvers) == ("Ann", ("Ann",))
    assert await service.puzzles.challenge(in_channel(ANN), game_id) == first
    assert (await service.puzzles.challenge(in_channel(ANN, CHANNEL + 1), game_id)).id != first.id


async def test_a_challenge_lists_solvers_but_not_one_who_looked_and_rates_no_repeat(
    service, open_one, clock
):
    puzzle, table = await open_one()
    await service.moves.resign(ANN)
    challenge = await service.puzzles.challenge(in_channel(ANN), table.record.id)
    assert challenge.solvers == ()
    private = replace(CY, id=14)
    await service.players.prefer(private, private=True)
    for player in (BOB, CY, private, ANN):
        _, accepted = await service.puzzles.accept(player, challenge.id)
        assert (accepted.position, accepted.private) == (puzzle.start, True)
        if player is CY:
            await service.solution(CY, None)
            await service.puzzles.accept(CY, challenge.id)
        await solve(service, player)
        clock.advance(seconds=1)
    listed = await service.puzzles.challenge_as_it_stands(challenge.id)
    assert (listed.solvers, listed.unnamed) == (("Bob", "Ann"), 1)
    records = [await record_of(service, player) for player in (ANN, BOB, CY)]
    assert records == [(0, 1), (1, 1), (0, 1)]
