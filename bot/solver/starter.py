"""The shipped deals of each level, and the scale that turns a rating into a hardness.

`python -m tools.make_variant` makes the file.
"""

import json
from bisect import bisect_left, bisect_right
from functools import cache
from importlib.resources import files
from typing import Any

from bot.engine.variants import Variant
from bot.model.findings import Difficulty

FILE_NAME = "starter_deals.json"


def starter_deals(variant: Variant, difficulty: Difficulty) -> list[int]:
    deals: list[int] = _survey()[variant.key][difficulty]
    return deals


def hardness_of(variant: Variant, rating: float) -> float:
    """The share of the variant's winnable deals that rate lower."""
    return hardness_on(_survey()[variant.key]["scale"], rating)


def hardness_on(scale: list[float], rating: float) -> float:
    return (bisect_left(scale, rating) + bisect_right(scale, rating)) / (2 * len(scale))


@cache
def _survey() -> Any:
    return json.loads(files("assets").joinpath(FILE_NAME).read_bytes())
