"""Rates a seeded sample of deals, and writes the starter file to standard output.

python -m tools.starter_survey > assets/starter_deals.json
"""

import json
import random
from collections.abc import Sequence
from math import inf

from bot.engine.variants import VARIANTS, Variant
from bot.solver import search
from bot.solver.dealer import STOCK_RANGE, appraise
from bot.solver.difficulty import LEVELS, level_of
from bot.solver.starter import hardness_on

_SAMPLE = 2000
_PER_LEVEL = 300
_SCALE_MARKS = 100


def survey(variant: Variant, sample: int = _SAMPLE) -> dict[str, Sequence[float]]:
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


def _written(variant: Variant) -> str:
    lists = (f'    "{name}": {json.dumps(values)}' for name, values in survey(variant).items())
    return f'  "{variant.key}": {{\n' + ",\n".join(lists) + "\n  }"


if __name__ == "__main__":
    print("{\n" + ",\n".join(map(_written, VARIANTS.values())) + "\n}")
