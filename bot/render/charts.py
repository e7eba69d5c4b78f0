"""The charts of the statistics picture. Each fills the box that it is given."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from bot import i18n
from bot.engine.cards import DECK
from bot.i18n import N_, gettext
from bot.model.stats import Tally
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.lettering import size_to_fit, width_of, write
from bot.render.palette import Colour
from bot.render.shapes import Pen

BAR_PITCH = 42
SMALL_TEXT = 23
"""The smallest type that reads well on a phone."""

# Translators: thousands, millions, billions and trillions, where there is little room.
_THOUSANDS = (N_("{number}k"), N_("{number}M"), N_("{number}B"), N_("{number}T"))
_GRID = 50
_BUCKET = 4
_BAR_WIDTH = 38
_SCORE_WIDTH, _RATE_GAP = 100, 11


def abridged(number: int, exact_below: int = 100_000) -> str:
    """A count in full, or from `exact_below` on cut to two or three figures, as in 2.5M."""
    if number < exact_below:
        return i18n.number(number)
    power = min((len(str(number)) - 1) // 3, len(_THOUSANDS))
    tenths = 10 * number // 1000**power
    figures = i18n.to_a_tenth(tenths / 10) if tenths < 100 else str(tenths // 10)
    return gettext(_THOUSANDS[power - 1], number=figures)


def percent(tally: Tally) -> str:
    """A win rate, rounded to 0% or 100% only when it is exactly that."""
    if not tally.games:
        return "–"
    rounded = round(100 * tally.win_rate)
    if 0 < tally.wins < tally.games:
        rounded = min(99, max(1, rounded))
    return i18n.percent(rounded / 100)


def win_rates(canvas: Canvas, box: Box, tallies: Sequence[tuple[str, Tally]]) -> None:
    """For each name, its wins and games over a bar of their ratio."""
    for line, (name, tally) in enumerate(tallies):
        top = box.top + line * BAR_PITCH
        level = top + 14
        write(canvas, percent(tally), (box.right, level), SMALL_TEXT, Colour.GOLD, "right")
        score = f"{abridged(tally.wins, 1000)}/{abridged(tally.games, 1000)}"
        room = box.width - width_of(i18n.percent(1), SMALL_TEXT) - _RATE_GAP
        size = size_to_fit([score], SMALL_TEXT, _SCORE_WIDTH)
        room -= write(canvas, score, (box.left + room, level), size, Colour.MIST, "right")
        write(canvas, name, (box.left, level), SMALL_TEXT, Colour.PAPER, room=room - 8)
        track = Box.at(box.left, top + 29, box.width, 8)
        canvas.panel(track, 4, Colour.NIGHT)
        if tally.wins:
            length = max(track.height, round(track.width * tally.win_rate))
            canvas.panel(track._replace(right=track.left + length), 4, Colour.GOLD)


def histogram(canvas: Canvas, box: Box, cards_home: Sequence[int]) -> None:
    """Games by cards home, four counts to a bar, with the wins in a bar of their own."""
    starts = range(0, len(DECK) + 1, _BUCKET)
    totals = [sum(cards_home[start:end]) for start, end in pairwise([*starts, len(DECK) + 1])]
    pitch, floor = box.width / len(totals), box.bottom - 28
    labels = [abridged(total, 1000) for total in totals]
    size = size_to_fit(labels, SMALL_TEXT - 1, _BAR_WIDTH)
    for column, (start, total) in enumerate(zip(starts, totals, strict=True)):
        middle = box.left + (column + 0.5) * pitch
        colour = Colour.GOLD if start == len(DECK) else Colour.MIST
        height = max(4, round((floor - box.top - 26) * total / max(*totals, 1))) if total else 2
        bar = Box.at(round(middle) - _BAR_WIDTH // 2, floor - height, _BAR_WIDTH, height)
        canvas.panel(bar, 4, colour if total else Colour.FELT)
        if total:
            write(canvas, labels[column], (middle, bar.top - 14), size, Colour.PAPER, "centre")
        reached = str(start) if start == len(DECK) else f"{start}+"
        write(canvas, reached, (middle, floor + 18), SMALL_TEXT - 1, colour, "centre")


def line_chart(canvas: Canvas, box: Box, values: Sequence[int]) -> None:
    """Values from left to right over three labelled grid lines, with a dot on the last."""
    low = min(values) // _GRID * _GRID
    step = _GRID * max(1, ceil((max(values) - low) / (2 * _GRID)))
    plot = Box(box.left + 64, box.top + 10, box.right - 8, box.bottom - 10)

    def level(value: int) -> float:
        return plot.bottom - plot.height * (value - low) / (2 * step)

    # A single value is drawn as a level line.
    levels = [level(value) for value in values] * (2 if len(values) == 1 else 1)
    points = [(plot.left + plot.width * n / (len(levels) - 1), y) for n, y in enumerate(levels)]
    area, line = Pen(box.size), Pen(box.size)
    inside = [(x - box.left, y - box.top) for x, y in points]
    floor = plot.bottom - box.top
    area.polygon([(inside[0][0], floor), *inside, (inside[-1][0], floor)], 128)
    canvas.paint_in(box, area.stencil(), Colour.FELT)
    for value in (low, low + step, low + 2 * step):
        y = round(level(value))
        canvas.fill(Box(plot.left, y - 1, plot.right, y + 1), Colour.FELT)
        write(canvas, str(value), (plot.left - 12, y), SMALL_TEXT, Colour.MIST, "right")
    line.line(inside, 4)
    line.disc(inside[-1], 7)
    canvas.paint_in(box, line.stencil(), Colour.GOLD)
