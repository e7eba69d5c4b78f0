"""Each date's puzzles. They follow from the date and the variant alone, and read no clock."""

from datetime import date
from math import inf
from random import Random

from bot.engine.variants import Variant
from bot.model.puzzles import Puzzle
from bot.solver.puzzles.making import puzzle_in
from bot.solver.search_queue import SolverBusy
from bot.solver.workspace import Workspace

COUNTS = ((2, 3), (4, 5), (6, 7))
"""How many moves each puzzle of a day may take."""
DEALS = range(10**6, 10**9)
"""No shipped puzzle comes from one of these."""


def daily_puzzles(workspace: Workspace, variant: Variant, day: date) -> tuple[Puzzle, ...]:
    """Return a date's puzzles, the shortest first."""
    draw, puzzles = Random(f"{variant.key} {day}"), []
    for counts in COUNTS:
        moves, found = draw.choice(counts), None
        while not found:
            found = puzzle_in(workspace, variant, draw.choice(DEALS), {moves})
            if not workspace.has_time(inf):  # a search that was stopped may have found another
                raise SolverBusy
        puzzles.append(found[0])
    return tuple(puzzles)
