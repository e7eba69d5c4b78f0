"""Round trips to follow a short winning line by buttons: `python -m benchmarks.presses`.

Each line is followed twice. The **mirror** has a button for each row, and asks where to unless a
card is safe at home or has one destination; a card that can go home also has a button of its own.
The **choices** are what a table offers. Both have auto-play, and both move a run in one go.
"""

import argparse
from collections.abc import Callable, Iterator
from math import inf
from statistics import fmean

from bot.engine.choices import distinct_plays, reading_of
from bot.engine.deals import deal
from bot.engine.plays import all_plays, plays_from
from bot.engine.position import HOME, Position
from bot.engine.rules import automatic_moves, is_safe
from bot.engine.shortcuts import shortcuts
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.model.levels import LADDER
from bot.solver import search
from bot.solver.proof import decide
from bot.solver.shipped import shipped_deals
from bot.solver.shorten import daily_par

Controls = Callable[[Position], Iterator[tuple[int, Position]]]
"""Yields each position that the buttons lead to, after its cost in round trips."""


def mirror(position: Position) -> Iterator[tuple[int, Position]]:
    for play in all_plays(position):
        plays = plays_from(position, play.source)
        safe = any(each.target == HOME and is_safe(position, each.cards[0]) for each in plays)
        at_once = play.target == HOME or (len(plays) == 1 and not safe)
        yield 1 if at_once else 2, position.after(*play.moves(position))


def choices(position: Position) -> Iterator[tuple[int, Position]]:
    for choice in (*shortcuts(position, autoplay=True), *distinct_plays(position)):
        yield 1, reading_of(position, choice).position


def round_trips(line: list[Position], controls: Controls) -> float:
    """The fewest that lead along the line's positions, skipping some, to its end."""
    places = {_shape(_settled(position)): at for at, position in enumerate(line)}
    fewest = {len(line) - 1: 0.0}
    for at in sorted({0, *places.values()} - set(fewest), reverse=True):
        here = _settled(line[at]) if at else line[0]
        steps = ((cost, places.get(_shape(_settled(after)))) for cost, after in controls(here))
        fewest[at] = min((cost + fewest.get(to, inf) for cost, to in steps), default=inf)
    return fewest[0]


def _settled(position: Position) -> Position:
    return position.after(*automatic_moves(position))


def _shape(position: Position) -> object:
    return frozenset(position.rows), frozenset(position.cells)


def short_line(start: Position) -> list[Position]:
    room, line = search.workspace(), [start]
    for move in daily_par(room, start, decide(room, start, inf)).moves:
        line.append(line[-1].after(move))
    return line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=VARIANTS, default=DEFAULT_VARIANT.key)
    parser.add_argument("--deals", type=int, default=40, help="of each level")
    args = parser.parse_args()
    variant = VARIANTS[args.variant]
    totals = [0.0, 0.0]
    for level in LADDER:
        lines = [short_line(deal(variant, n)) for n in shipped_deals(variant, level)[: args.deals]]
        before, after = (
            fmean(round_trips(line, each) for line in lines) for each in (mirror, choices)
        )
        print(f"| {level} | {before:.1f} | {after:.1f} | {1 - after / before:.0%} |", flush=True)
        totals = [totals[0] + before, totals[1] + after]
    print(f"In all, {1 - totals[1] / totals[0]:.0%} fewer.")


if __name__ == "__main__":
    main()
