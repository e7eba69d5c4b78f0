"""What the pictures cost in CPU time, bytes and memory: `python -m benchmarks.pictures`."""

import resource
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import count, islice
from random import Random
from statistics import mean
from time import process_time
from typing import TypeVar

from PIL import Image

from bot.engine.cards import ACE, KING, Card, Suit
from bot.engine.deals import deal
from bot.engine.position import HOME, Move, Position
from bot.engine.rules import legal_moves
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.render.animation import animate
from bot.render.marks import Marks
from bot.render.table import draw_table

Item = TypeVar("Item")
Table = tuple[Position, Move, int]
"""A position, the move to be made in it, and the number of its deal."""


def random_play(position: Position, chance: Random, *, home: bool) -> Iterator[Move]:
    while moves := [move for move in legal_moves(position) if home or move.target != HOME]:
        move = chance.choice(moves)
        position = position.after(move)
        yield move


def tables() -> Iterator[Table]:
    """Random play in every variant. It leaves most cards on the table, where they cost most."""
    chance = Random(1)
    for number in count(100_000):
        position = deal(chance.choice(list(VARIANTS.values())), number)
        for move in islice(random_play(position, chance, home=True), 25):
            yield position, move, number
            position = position.after(move)


def draw(position: Position, marks: Marks, number: int) -> bytes:
    title = f"{position.variant.name} · Deal {number}"
    return draw_table(position, marks, four_colour=number % 4 > 0, title=title)


def moved(table: Table) -> bytes:
    position, move, number = table
    return draw(position.after(move), Marks(last=(move,)), number)


def hinted(table: Table) -> bytes:
    position, move, number = table
    return draw(position, Marks(hint=move), number)


def puzzle(table: Table) -> bytes:
    position, move, number = table
    marks = Marks(last=(move,), target=position.needed(move.card.suit), moves_left=number % 11)
    return draw(position.after(move), marks, number)


def saved(image: Image.Image, level: int, strategy: int) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=level, compress_type=strategy)
    return file.getvalue()


def measure(
    name: str,
    make: Callable[[Item], bytes],
    items: Sequence[Item],
    base: float | None = None,
    rounds: int = 3,
) -> float:
    """Print, and give, the mean CPU seconds of the best round."""
    times = []
    for _ in range(rounds):
        start = process_time()
        sizes = [len(make(item)) for item in items]
        times.append((process_time() - start) / len(items))
    ratio = f"{min(times) / base:6.2f}x" if base else ""
    size = f"{mean(sizes) / 1000:7.1f} KB, at most {max(sizes) / 1000:4.0f}"
    print(f"{name:42}{min(times) * 1000:8.2f} ms{size} {ratio}")
    return min(times)


def measure_tables() -> None:
    sample = list(islice(tables(), 600))
    base = measure("Table after a move", moved, sample)
    measure("  with a hint", hinted, sample, base)
    measure("  with a puzzle's goal", puzzle, sample, base)
    images = [Image.open(BytesIO(moved(table))).copy() for table in sample[::11]]
    settings = [("default", zlib.Z_DEFAULT_STRATEGY, level) for level in (1, 2, 3, 4, 5, 6, 9)]
    settings += [("filtered", zlib.Z_FILTERED, 4), ("run-length", zlib.Z_RLE, 3)]
    for name, strategy, level in settings:
        save = partial(saved, level=level, strategy=strategy)
        measure(f"Saving alone, level {level}, {name} strategy", save, images, base)


def measure_memory() -> None:
    def peak_after(moves: int) -> float:
        for table in islice(stream, moves):
            moved(table)
        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6

    stream = tables()
    warm = peak_after(2_000)
    print(f"Memory growth over 50,000 tables after 2,000: {peak_after(50_000) - warm:.1f} MB")


def measure_replays() -> None:
    # Four runs from the king down and four empty rows: play that never ends and moves a lot.
    runs = tuple(tuple(Card(rank, suit) for rank in range(KING, ACE - 1, -1)) for suit in Suit)
    start = replace(deal(DEFAULT_VARIANT, 1), rows=runs + ((),) * 4)
    for length in (150, 1_000, 10_000):
        moves = list(islice(random_play(start, Random(1), home=False), length))
        measure(f"Replay of {len(moves):,} moves", lambda line: animate(start, line), [moves])


if __name__ == "__main__":
    measure("First table of a process", moved, [next(tables())], rounds=1)
    measure_memory()  # Early, while nothing else has raised the peak.
    measure_tables()
    measure_replays()
