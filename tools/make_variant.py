"""Makes all the shipped data of one variant: its deals of each level, and its puzzles.

    python -m tools.make_variant KEY [--quick]

It is seeded and reads no clock, so the same code gives the same files.
"""

from argparse import ArgumentParser
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from bot.engine.variants import STREETS_AND_ALLEYS, VARIANTS, Variant
from tools import deals, shipped
from tools.puzzles import make_puzzles, write_puzzle

ASSETS = Path(__file__).parents[1] / "assets"
_COUNTS = range(2, 11)


@dataclass(frozen=True, kw_only=True)
class Size:
    """How much data to make."""

    deals: int
    """How many deals of each level."""
    puzzles: Mapping[int, int]
    """How many puzzles of each count of moves."""


FULL = Size(deals=500, puzzles=dict.fromkeys(_COUNTS, 50))
QUICK = Size(deals=10, puzzles=dict.fromkeys(_COUNTS, 3))
# The default game has the most puzzles.
_LARGER = {
    STREETS_AND_ALLEYS: replace(
        FULL,
        puzzles={2: 450, 3: 700, 4: 700, 5: 600, 6: 550, 7: 450, 8: 400, 9: 350, 10: 300},
    ),
}


def full_size(variant: Variant) -> Size:
    """The size at which a variant's data is shipped."""
    return _LARGER.get(variant, FULL)


def make_variant(variant: Variant, size: Size, folder: Path) -> None:
    """Make the variant's data, and only then put it in the folder's files."""
    print(f"Finding {size.deals:,} deals of each level…", flush=True)
    levels = deals.survey(variant, size.deals)
    print(f"Finding {sum(size.puzzles.values()):,} puzzles…", flush=True)
    puzzles = [write_puzzle(*found) for found in make_puzzles(variant, size.puzzles)]
    shipped.save_deals(folder, variant, levels)
    shipped.save_puzzles(folder, variant, puzzles)
    print(f"Wrote the data of {variant.key} to {folder}.")


def main() -> None:
    parser = ArgumentParser(
        prog="python -m tools.make_variant", description="Make one variant's data in assets/."
    )
    parser.add_argument("key", choices=VARIANTS)
    parser.add_argument("--quick", action="store_true", help="enough to try it, too little to ship")
    args = parser.parse_args()
    variant = VARIANTS[args.key]
    make_variant(variant, QUICK if args.quick else full_size(variant), ASSETS)


if __name__ == "__main__":
    main()
