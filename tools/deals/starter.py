"""Rating a seeded sample of deals, for a variant's scale and its deals of each level."""

import random
from collections.abc import Sequence
from math import inf

from bot.engine.variants import Variant
from bot.solver import search
from bot.solver.dealer import STOCK_RANGE, appraise
from bot.solver.difficulty import LEVELS, level_of
from bot.solver.starter import hardness_on

_PER_LEVEL = 300
_SCALE_MARKS = 100


def survey(variant: Variant, sample: int) -> dict[str, Sequence[float]]:
    draw = random.Random(variant.key)
    ratings: dict[int, float] = {}
    while len(ratings) < sample:
        number = draw.choice(STOCK_RANGE)
        if appraisal := appraise(search.workspace(), variant, number, inf):
            ratings[number] = appraisal.rating
    ranked = sorted(ratings.values())
    marks = (int((mark + 0.5) * sample / _SCALE_MARKS) for mark in range(_SCALE_MARKS))
    scale = [round(ranked[mark], 3) for mark in marks]
    levels = {number: level_of(hardness_on(scale, rating)) for number, rating in ratings.items()}
    return {"scale": scale} | {
        level: [number for number in levels if levels[number] is level][:_PER_LEVEL]
        for level in LEVELS
    }
