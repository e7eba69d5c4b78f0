"""The shipped deals that forgive mistakes. `python -m tools.make_variant` makes the file."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from bot.engine.variants import Variant

FILE_NAME = "gentle_deals.json"


@cache
def gentle_deals(variant: Variant) -> Sequence[int]:
    """The numbers of the variant's gentle deals, all winnable, in a fixed shuffled order."""
    shipped = json.loads(files("assets").joinpath(FILE_NAME).read_bytes())
    return tuple(shipped[variant.key])
