"""Makes the puzzles from fixed seeds, and writes their file to standard output.

python -m tools.puzzles > puzzles.tsv && mv puzzles.tsv assets/
"""

from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.modes.learn.catalogue import write_puzzle
from tools.puzzles.making import make_puzzles

QUOTAS = {variant: dict.fromkeys(range(2, 11), 50) for variant in VARIANTS.values()} | {
    DEFAULT_VARIANT: {2: 450, 3: 700, 4: 700, 5: 600, 6: 550, 7: 450, 8: 400, 9: 350, 10: 300}
}
"""How many puzzles each variant has of each count."""

if __name__ == "__main__":
    for variant, quotas in QUOTAS.items():
        for puzzle, opening in make_puzzles(variant, quotas):
            print(write_puzzle(puzzle, opening))
