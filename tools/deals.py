"""The seeded survey that chooses a variant's shipped deals of each level."""

from math import inf
from random import Random

from bot.engine.deals import deal
from bot.engine.position import Position
from bot.engine.variants import Variant
from bot.model.findings import Difficulty, Verdict
from bot.solver import search
from bot.solver.difficulty import rating
from bot.solver.levels import BANDS, band_of, candidates, plays_itself
from bot.solver.proof import decide
from bot.solver.shipped import EXPERT_FROM, SHORT_NUMBERS
from bot.solver.shorten import daily_par

_RATED_PER_EXPERT = 4
_SIFTED = 8000


def survey(variant: Variant, per_level: int) -> dict[str, object]:
    """Return the variant's part of the shipped file."""
    draw = Random(variant.key)
    return {**_in_bands(variant, per_level, draw), **_expert(variant, per_level, draw)}


def _in_bands(variant: Variant, wanted: int, draw: Random) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {level: [] for level in BANDS}
    while short := [level for level in BANDS if len(found[level]) < wanted]:
        first = draw.choice(SHORT_NUMBERS[:-_SIFTED])
        for number in candidates(variant, range(first, first + _SIFTED), plain=40, tidy=80):
            start = deal(variant, number)
            level = band_of(search.workspace(), start, short)
            if level and number not in found[level] and _is_a_game(start):
                found[level].append(number)
    return {level: numbers[:wanted] for level, numbers in found.items()}


def _is_a_game(start: Position) -> bool:
    win = decide(search.workspace(), start, inf)
    if win.verdict is not Verdict.WINNABLE:
        return False
    return not plays_itself(daily_par(search.workspace(), start, win))


def _expert(variant: Variant, wanted: int, draw: Random) -> dict[str, object]:
    ratings: dict[int, float] = {}
    while len(ratings) < _RATED_PER_EXPERT * wanted:
        start = deal(variant, number := draw.choice(SHORT_NUMBERS))
        if decide(search.workspace(), start, inf).verdict is Verdict.WINNABLE:
            ratings[number] = rating(search.workspace(), start, inf)
    hardest_first = sorted(ratings, key=ratings.__getitem__, reverse=True)
    return {
        Difficulty.EXPERT: draw.sample(hardest_first[:wanted], wanted),
        EXPERT_FROM: ratings[hardest_first[wanted]],
    }
