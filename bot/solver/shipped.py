"""The shipped deals of each level. `python -m tools.make_variant` makes the file."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from bot.engine.variants import Variant
from bot.model.findings import Difficulty

FILE_NAME, EXPERT_FROM = "deals.json", "expert from"
SHORT_NUMBERS = range(100_000, 10**9)
"""Deal numbers that are short enough to pass on to a friend."""


def shipped_deals(variant: Variant, level: Difficulty) -> Sequence[int]:
    """Return the numbers of a level's deals, all winnable."""
    numbers: list[int] = _survey()[variant.key][level]
    return numbers


def expert_from(variant: Variant) -> float:
    """Return the rating that a quarter of the variant's winnable deals exceed."""
    return float(_survey()[variant.key][EXPERT_FROM])


@cache
def _survey() -> Any:
    return json.loads(files("assets").joinpath(FILE_NAME).read_bytes())
