"""Finding puzzles along the winning line of a deal."""

import random
from collections.abc import Iterator
from hashlib import sha256
from itertools import accumulate, islice
from math import inf, log10

from bot.engine.board import write_board
from bot.engine.cards import KING, Card, Suit
from bot.engine.deals import deal
from bot.engine.goals import Goal, GoalSearch, distinct_moves, lower_bound
from bot.engine.position import Position
from bot.engine.rules import automatic_moves, legal_moves
from bot.engine.variants import Variant
from bot.model.findings import Verdict
from bot.model.puzzles import Idea, Puzzle
from bot.solver.proof import decide
from bot.solver.puzzles.greedy import greed_succeeds
from bot.solver.puzzles.ideas import shared_idea
from bot.solver.puzzles.solutions import Line, Solutions
from bot.solver.workspace import Workspace

_LONGEST_OPENING = 60
_MOST_CARDS_HOME = 26
_LONGEST_ROW = 10
"""A longer row is drawn folded, which is harder to read."""
_ROWS_FIRST = 0.3
"""The share of deals searched first for an empty row, which the many card goals would crowd out."""
_MOST_QUIET_MOVES = 4
"""Moves beyond the lower bound. Each one more makes the proof several times as long."""
_MOST_SOLUTIONS = 40
_MOST_CHANCE = 0.1
_ID_BITS = 53
"""An id is exact even as a floating-point number."""


def puzzle_in(
    workspace: Workspace, variant: Variant, number: int, counts: set[int]
) -> tuple[Puzzle, Line] | None:
    """The first puzzle with one of these counts that turns up along a win of the deal."""
    dealt = deal(variant, number)
    opening = decide(workspace, dealt, inf).moves[:_LONGEST_OPENING]
    if not opening:
        return None
    positions = list(accumulate(opening, Position.after, initial=dealt))
    candidates = [
        (played, card)
        for played, position in enumerate(positions)
        if _makes_a_start(position)
        for card in _aims(position)
    ]
    draw = random.Random(number)
    draw.shuffle(candidates)
    if draw.random() < _ROWS_FIRST:
        candidates.sort(key=lambda candidate: candidate[1] is not None)
    for played, card in candidates:
        solutions = _solutions(positions[played], card, counts)
        if solutions and (puzzle := _worth_solving(workspace, number, solutions)):
            return puzzle, opening[:played]
    return None


def _makes_a_start(position: Position) -> bool:
    return (
        position.cards_home <= _MOST_CARDS_HOME
        and max(map(len, position.rows)) <= _LONGEST_ROW
        and not automatic_moves(position)
    )


def _aims(position: Position) -> Iterator[Card | None]:
    """An empty row if there is none, and the next three cards of each suit."""
    if all(position.rows):
        yield None
    for suit in Suit:
        top = position.foundations[suit]
        yield from (Card(rank, suit) for rank in range(top + 1, min(top + 3, KING) + 1))


def _solutions(start: Position, card: Card | None, counts: set[int]) -> Solutions | None:
    """The solutions, if the shortest way has one of these counts and greed does not find it."""
    bound = lower_bound(start, Goal(card, 0))
    possible = counts.intersection(range(bound, bound + _MOST_QUIET_MOVES + 1))
    if not possible:
        return None
    goal_search = GoalSearch(Goal(card, max(possible)))
    way = goal_search.shortest_way(start, max(possible))
    if way is None or len(way) not in counts:
        return None
    goal = Goal(card, len(way))
    return None if greed_succeeds(start, goal) else Solutions(start, goal, goal_search)


def _worth_solving(workspace: Workspace, number: int, solutions: Solutions) -> Puzzle | None:
    """The puzzle, if it has few solutions, they share an idea, and all leave the deal winnable."""
    start, goal = solutions.start, solutions.goal
    lines = list(islice(solutions.lines(), _MOST_SOLUTIONS + 1))
    if len(lines) > _MOST_SOLUTIONS or not (idea := shared_idea(solutions, lines)):
        return None
    quiet_moves = goal.moves - lower_bound(start, goal)
    if not quiet_moves and idea is not Idea.TWO_BASES:
        return None  # digging alone would do, in some order
    chance = solutions.chance(distinct_moves)
    if chance >= _MOST_CHANCE or solutions.chance(legal_moves) >= _MOST_CHANCE:
        return None
    ends = dict.fromkeys(start.after(*line) for line in lines)
    if any(decide(workspace, end, inf).verdict is not Verdict.WINNABLE for end in ends):
        return None
    rating = _rating(goal.moves, quiet_moves, chance)
    return Puzzle(puzzle_id(start, goal), number, start, goal, idea, rating, lines[0])


def _rating(moves: int, quiet_moves: int, chance: float) -> int:
    """Higher for a longer way, for moves that do not dig, and for a way that luck seldom finds."""
    return round(425 + 120 * moves + 65 * quiet_moves - 65 * log10(chance))


def puzzle_id(start: Position, goal: Goal) -> int:
    """A number that depends only on the position and the goal, so that it outlasts the file."""
    aim = goal.card.code if goal.card else "row"
    digest = sha256(f"{start.variant.key} {aim} {goal.moves}\n{write_board(start)}".encode())
    return int.from_bytes(digest.digest()) % (1 << _ID_BITS)
