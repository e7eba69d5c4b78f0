"""A race's scoreboard as a picture: a bar of cards home for each racer, and no card."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.render import cloth
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.layout import HEADER_HEIGHT, LANE_GAP, MARGIN, WIDTH
from bot.render.lettering import fitted, legible_name, write
from bot.render.palette import Colour

_MOST_LANES, _LANE_HEIGHT = 10, 72
_NAME_LEFT, _FIGURES_WIDTH = 66, 220


class Lane(NamedTuple):
    """One racer's line of the picture."""

    place: int
    name: str
    cards_home: int | None
    """None if it is not to be shown."""
    time: str


def draw_scoreboard(title: str, state: str, lanes: Sequence[Lane]) -> bytes:
    """Return a PNG with the first few lanes, under a title and a word on the race's state."""
    shown, unshown = lanes[:_MOST_LANES], len(lanes[_MOST_LANES:])
    note = f"and {unshown:,} more" if unshown else "" if lanes else "Nobody has joined yet"
    pitch, top = _LANE_HEIGHT + LANE_GAP, HEADER_HEIGHT + MARGIN
    canvas = cloth.felt(top + (len(shown) + bool(note)) * pitch - LANE_GAP + MARGIN)
    level = HEADER_HEIGHT // 2
    taken = write(canvas, state, (WIDTH - 20, level), 27, Colour.GOLD, "right")
    write(canvas, fitted(title, 25, WIDTH - taken - 60), (20, level), 25, Colour.MIST)
    for number in range(len(shown) + bool(note)):
        box = Box.at(MARGIN, top + number * pitch, WIDTH - 2 * MARGIN, _LANE_HEIGHT)
        canvas.panel(box, cloth.LANE_RADIUS, Colour.LANE)
        if number < len(shown):
            _lane(canvas, box, shown[number])
        else:
            write(canvas, note, box.centre, 30, Colour.MIST, "centre")
    return canvas.png()


def _lane(canvas: Canvas, box: Box, lane: Lane) -> None:
    colour = Colour.GOLD if lane.place == 1 else Colour.MIST
    left, right, level = box.left + _NAME_LEFT, box.right - 16, box.top + 24
    write(canvas, str(lane.place), (box.left + 33, box.centre[1]), 42, colour, "centre")
    name = legible_name(lane.name, 30, right - left - _FIGURES_WIDTH)
    write(canvas, name, (left, level), 30, Colour.PAPER)
    if lane.cards_home is None:
        return
    write(canvas, lane.time, (right, level + 2), 26, Colour.MIST, "right")
    write(canvas, f"{lane.cards_home} home", (right - 104, level), 30, colour, "right")
    track = Box(left, box.top + 46, right, box.top + 60)
    canvas.panel(track, 7, Colour.NIGHT)
    if lane.cards_home:
        length = max(track.height, track.width * lane.cards_home // len(DECK))
        canvas.panel(track._replace(right=left + length), 7, colour)
