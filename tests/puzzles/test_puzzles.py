import random
import subprocess
import sys
from collections import Counter
from functools import cache
from importlib.resources import files

import pytest

from bot.engine.deals import deal
from bot.engine.goals import shortest_way
from bot.engine.position import HOME
from bot.engine.rules import builds_on, legal_moves, replay
from bot.engine.variants import EIGHT_OFF, STREETS_AND_ALLEYS, VARIANTS
from bot.model.findings import Verdict
from bot.model.puzzles import Idea
from bot.modes.learn import catalogue
from bot.presentation.ideas import idea_words
from bot.solver.puzzles.daily import DEALS
from bot.solver.puzzles.greedy import greed_succeeds
from bot.solver.puzzles.making import puzzle_id
from bot.solver.search import solve
from tests.puzzles.plain import arrived, fewest_moves, shape
from tools.make_variant import full_size
from tools.puzzles import make_puzzles, write_puzzle

FILE = files("assets").joinpath(catalogue.FILE_NAME)


@cache
def shipped():
    ids = (id for variant in VARIANTS.values() for id in catalogue.ratings(variant))
    return [catalogue.puzzle_by_id(id) for id in ids]


def sample(size, wanted=lambda _: True):
    return random.Random(size).sample([puzzle for puzzle in shipped() if wanted(puzzle)], size)


def solutions(position, goal, left):
    """Every line that reaches the goal in the moves left, with one of any two like moves."""
    if not left:
        yield ()
    moves = {shape(position.after(move)): move for move in legal_moves(position)}
    for move in moves.values():
        if shortest_way(position.after(move), goal, left - 1) is not None:
            yield from ((move, *rest) for rest in solutions(position.after(move), goal, left - 1))


def test_the_file_is_small_and_holds_every_count_of_every_variant():
    assert len(FILE.read_bytes()) < 1_000_000
    assert len(shipped()) >= 5000
    for variant in VARIANTS.values():
        counts = Counter(p.goal.moves for p in shipped() if p.start.variant == variant)
        assert counts == full_size(variant).puzzles
        assert set(counts) == set(range(2, 11))


def test_ids_are_unique_and_come_from_the_position_and_the_goal():
    assert len({puzzle.id for puzzle in shipped()}) == len(FILE.read_text().splitlines())
    assert all(p.id == puzzle_id(p.start, p.goal) < 2**53 for p in shipped())
    assert catalogue.puzzle_by_id(0) is None


def test_no_deal_gives_two_puzzles():
    assert len({(puzzle.start.variant, puzzle.deal) for puzzle in shipped()}) == len(shipped())


def test_none_comes_from_a_deal_that_a_daily_puzzle_can():
    assert not any(puzzle.deal in DEALS for puzzle in shipped())


def test_every_solution_is_legal_and_reaches_its_goal_with_its_last_move():
    for puzzle in shipped():
        end = replay(puzzle.start, puzzle.solution)
        assert arrived(end, puzzle.goal.card)
        assert not arrived(end.before(puzzle.solution[-1]), puzzle.goal.card)
        assert not arrived(puzzle.start, puzzle.goal.card)


def test_legal_moves_lead_from_the_deal_to_the_start():
    for line in random.Random(1).sample(FILE.read_text().splitlines(), 500):
        puzzle = catalogue.read_puzzle(line)
        dealt = deal(puzzle.start.variant, puzzle.deal)
        opening = catalogue.read_moves(dealt, line.split("\t")[4])
        assert replay(dealt, opening) == puzzle.start
        assert write_puzzle(puzzle, opening) == line


@pytest.mark.parametrize("count", range(2, 11))
def test_a_plain_search_finds_no_shorter_way(count):
    def affordable(puzzle):
        """Empty rows and cells multiply the positions beyond a plain search of a long puzzle."""
        roomy = puzzle.start.variant == EIGHT_OFF or () in puzzle.start.rows
        return puzzle.goal.moves == count and (count <= 5 or not roomy)

    for puzzle in sample(30 if count <= 5 else 4, affordable):
        assert fewest_moves(puzzle.start, puzzle.goal.card, count - 1) is None


def test_every_solution_leaves_the_deal_winnable():
    for puzzle in sample(40):
        for end in {puzzle.start.after(*line) for line in all_solutions(puzzle)}:
            assert solve(end, seconds=1).verdict is Verdict.WINNABLE


def all_solutions(puzzle):
    lines = list(solutions(puzzle.start, puzzle.goal, puzzle.goal.moves))
    assert lines
    return lines


def test_a_random_player_seldom_gets_there():
    def chance(position, card, left):
        if arrived(position, card):
            return 1
        moves = list(legal_moves(position)) if left else []
        return sum(chance(position.after(move), card, left - 1) / len(moves) for move in moves)

    # Luck does best on the shortest.
    for puzzle in sample(100, lambda puzzle: puzzle.goal.moves <= 3):
        assert 0 < chance(puzzle.start, puzzle.goal.card, puzzle.goal.moves) < 0.1


def test_greed_fails_at_the_start_and_succeeds_one_move_from_the_end():
    for puzzle in sample(200):
        assert not greed_succeeds(puzzle.start, puzzle.goal)
        assert greed_succeeds(puzzle.start.after(*puzzle.solution[:-1]), puzzle.goal)


def uses(idea, puzzle, line):
    """Whether a solution does what the idea's words say."""
    start, goal = puzzle.start, puzzle.goal
    for index, move in enumerate(line):
        position, moved = start.after(*line[:index]), [each.card for each in line[:index]]
        base = position.outer(move.target) if move.target.kind == "row" else None
        parks = move.target.kind == "row" and base is None
        match idea:
            case Idea.RUN_IN_STEPS:
                pairs = [row[at : at + 2] for row in start.rows for at in range(len(row))]
                found = base in moved and move.card in moved and (base, move.card) in pairs
            case Idea.TWO_BASES:
                found = base and any(
                    shortest_way(position.after(other), goal, len(line) - index - 1) is None
                    for other in legal_moves(position)
                    if other.card == move.card
                    and other.target.kind == "row"
                    and position.outer(other.target)
                )
            case Idea.MAKING_ROOM:
                found = parks and () not in start.rows
            case Idea.FREEING_A_CELL:
                found = move.target.kind == "cell" and None not in start.cells
            case Idea.PARKING:
                found = parks
            case Idea.UNCOVERING_A_BASE:
                found = base and any(base in row[:-1] for row in start.rows)
            case Idea.MOVING_A_BASE:
                found = base in moved and builds_on(start.variant, move.card, base)
            case Idea.CLEARING_HOME:
                found = move.target == HOME and (not goal.card or move.card.suit != goal.card.suit)
            case Idea.USING_CELLS:
                found = move.target.kind == "cell"
        if found:
            return True
    return False


@pytest.mark.parametrize("idea", Idea)
def test_an_idea_is_true_of_every_solution(idea):
    assert [each for each in Idea if idea_words(each) == idea_words(idea)] == [idea]
    for puzzle in sample(5, lambda puzzle: puzzle.idea is idea):
        assert all(uses(idea, puzzle, line) for line in all_solutions(puzzle))
    for puzzle in sample(30, lambda puzzle: puzzle.idea is idea):
        assert uses(idea, puzzle, puzzle.solution)


def test_ratings_rise_with_length_and_leave_no_gap():
    puzzles = [puzzle for puzzle in shipped() if puzzle.start.variant == STREETS_AND_ALLEYS]
    by_count = [[p.rating for p in puzzles if p.goal.moves == count] for count in range(2, 11)]
    means = [sum(ratings) / len(ratings) for ratings in by_count]
    assert means == sorted(means)
    assert {puzzle.rating // 100 for puzzle in puzzles} >= set(range(8, 24))
    assert all(700 <= puzzle.rating <= 2600 for puzzle in shipped())
    assert catalogue.ratings(STREETS_AND_ALLEYS) == {p.id: p.rating for p in puzzles}


def test_making_gives_the_same_sound_puzzles_each_time():
    def made():
        return list(make_puzzles(STREETS_AND_ALLEYS, {3: 2, 4: 1}))

    puzzles = made()
    assert puzzles == made()
    assert sorted(puzzle.goal.moves for puzzle, _ in puzzles) == [3, 3, 4]
    for puzzle, opening in puzzles:
        assert catalogue.read_puzzle(write_puzzle(puzzle, opening)) == puzzle
        assert fewest_moves(puzzle.start, puzzle.goal.card, 4) == puzzle.goal.moves


def test_reading_a_puzzle_does_not_load_the_solver():
    script = (
        "import sys; from bot.modes.learn.catalogue import puzzle_by_id;"
        f"assert puzzle_by_id({shipped()[0].id}); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numba", "llvmlite", "bot.solver.native"} & set(loaded)
