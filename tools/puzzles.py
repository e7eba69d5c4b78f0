"""Making the shipped puzzles, and their lines for `bot.modes.learn.catalogue` to read."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from bot.engine.position import Move
from bot.engine.variants import Variant
from bot.model.puzzles import Puzzle
from bot.modes.learn.catalogue import EMPTY_A_ROW, PLACES
from bot.solver import search
from bot.solver.puzzles.making import puzzle_in
from bot.solver.puzzles.solutions import Line
from bot.solver.workspace import Workspace

_DEALS = range(100_000, 1_000_000)
_MEGABYTES = 1
"""The solver is limited by memory and not by time, so that every run gives the same answers."""
_LETTERS = {place: letter for letter, place in PLACES.items()}


def make_puzzles(variant: Variant, quotas: Mapping[int, int]) -> Iterator[tuple[Puzzle, Line]]:
    """So many puzzles of each count, one to a deal, each with the moves that lead to its start."""
    workspace = Workspace(search.kernel(), _MEGABYTES)
    draw = random.Random(variant.key)
    numbers = iter(draw.sample(_DEALS, len(_DEALS) // 10))
    wanted = Counter(quotas)
    while wanted := +wanted:
        number = next(numbers)
        if found := puzzle_in(workspace, variant, number, set(wanted)):
            wanted[found[0].goal.moves] -= 1
            yield found


def write_puzzle(puzzle: Puzzle, opening: Iterable[Move]) -> str:
    """A puzzle's line of the file. `opening` leads from its deal to its start."""
    fields = (
        puzzle.id,
        puzzle.start.variant.key,
        puzzle.rating,
        puzzle.deal,
        _write_moves(opening),
        puzzle.goal.card.code if puzzle.goal.card else EMPTY_A_ROW,
        puzzle.idea,
        _write_moves(puzzle.solution),
    )
    return "\t".join(map(str, fields))


def _write_moves(moves: Iterable[Move]) -> str:
    return "".join(_LETTERS[move.source] + _LETTERS[move.target] for move in moves)
