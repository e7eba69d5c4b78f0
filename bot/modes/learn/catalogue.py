"""The file of shipped puzzles. Reading it does not load the solver.

A line is one puzzle: its id, variant, rating, deal, the moves from the deal to its start, its goal,
its idea and its solution. A move is two characters, its source and its target.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from bot.engine.cards import CARD_BY_CODE
from bot.engine.deals import deal
from bot.engine.goals import Goal
from bot.engine.position import CELLS, HOME, ROWS, Move, Position
from bot.engine.rules import card_to_move
from bot.engine.variants import VARIANTS, Variant
from bot.model.puzzles import Idea, Puzzle

FILE_NAME = "puzzles.tsv"
PLACES = dict(zip("12345678ABCDEFGHf", (*ROWS, *CELLS, HOME), strict=True))
EMPTY_A_ROW = "row"


def puzzle_by_id(id: int) -> Puzzle | None:
    """The shipped puzzle with that id, if there is one."""
    line = _lines().get(id)
    return read_puzzle(line) if line else None


def idea_of(id: int) -> Idea | None:
    """The idea of the shipped puzzle with that id, which is quicker to read than the puzzle."""
    line = _lines().get(id)
    return Idea(line.split("\t")[-2]) if line else None


@cache
def ratings(variant: Variant) -> Mapping[int, int]:
    """The computed rating of each of the variant's puzzles, by id."""
    heads = (line.split("\t", 3) for line in _lines().values())
    return MappingProxyType(
        {int(id): int(rating) for id, key, rating, _ in heads if key == variant.key}
    )


def read_puzzle(line: str) -> Puzzle:
    id, key, rating, number, opening, aim, idea, way = line.split("\t")
    dealt = deal(VARIANTS[key], int(number))
    start = dealt.after(*read_moves(dealt, opening))
    solution = read_moves(start, way)
    goal = Goal(None if aim == EMPTY_A_ROW else CARD_BY_CODE[aim], len(solution))
    return Puzzle(int(id), int(number), start, goal, Idea(idea), int(rating), solution)


def read_moves(position: Position, text: str) -> tuple[Move, ...]:
    """The moves that the file writes as `text`, played from this position."""
    moves = []
    places = [PLACES[letter] for letter in text]
    for source, target in zip(places[::2], places[1::2], strict=True):
        moves.append(Move(card_to_move(position, source), source, target))
        position = position.after(moves[-1])
    return tuple(moves)


@cache
def _lines() -> dict[int, str]:
    text = files("assets").joinpath(FILE_NAME).read_text(encoding="ascii")
    return {int(line.partition("\t")[0]): line for line in text.splitlines()}
