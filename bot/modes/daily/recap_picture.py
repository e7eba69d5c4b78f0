"""A week's recap as a picture: the podium, and under it those who stood out otherwise."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import KING
from bot.render import cloth, emblems
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.layout import HEADER_HEIGHT, MARGIN, PANEL_GAP, WIDTH
from bot.render.lettering import legible_name, size_to_fit, write
from bot.render.palette import Colour

_PODIUM_HEIGHT, _LINE_HEIGHT, _STEP_WIDTH = 360, 64, 224
_STEPS = {1: (180, Colour.GOLD), 2: (140, Colour.PAPER), 3: (108, Colour.BRONZE)}
_COLUMNS = (0, -1, 1)  # the winner stands in the middle


class Step(NamedTuple):
    """Whoever stands on one step of the podium."""

    place: int
    name: str
    score: str


class Mention(NamedTuple):
    """A line under the podium."""

    title: str
    name: str
    figure: str


def draw_recap(title: str, note: str, steps: Sequence[Step], mentions: Sequence[Mention]) -> bytes:
    """Return a PNG with up to three steps."""
    floor, pitch = HEADER_HEIGHT + _PODIUM_HEIGHT, _LINE_HEIGHT + PANEL_GAP
    canvas = cloth.felt(floor + len(mentions) * pitch + MARGIN)
    level = HEADER_HEIGHT // 2
    taken = write(canvas, note, (WIDTH - 20, level), 25, Colour.MIST, "right")
    write(canvas, title, (20, level), size_to_fit([title], 30, WIDTH - taken - 60), Colour.GOLD)
    for column, step in zip(_COLUMNS, steps, strict=False):
        _put_step(canvas, WIDTH // 2 + column * (_STEP_WIDTH + PANEL_GAP), floor, step)
    for line, mention in enumerate(mentions):
        top = floor + PANEL_GAP + line * pitch
        _put_mention(canvas, Box.at(MARGIN, top, WIDTH - 2 * MARGIN, _LINE_HEIGHT), mention)
    return canvas.png()


def _put_step(canvas: Canvas, middle: int, floor: int, step: Step) -> None:
    height, colour = _STEPS[step.place]
    box = Box.at(middle - _STEP_WIDTH // 2, floor - height, _STEP_WIDTH, height)
    canvas.panel(box, cloth.PANEL_RADIUS, colour)
    write(canvas, str(step.place), (middle, box.top + 36), 56, Colour.NIGHT, "centre")
    size = size_to_fit([step.score], 30, _STEP_WIDTH - 20)
    write(canvas, step.score, (middle, box.top + 84), size, Colour.NIGHT, "centre")
    name = legible_name(step.name, 32, _STEP_WIDTH - 8)
    write(canvas, name, (middle, box.top - 26), 32, Colour.PAPER, "centre")
    if step.place == 1:
        canvas.paint(emblems.crown(KING, 96), (middle, box.top - 102), Colour.GOLD)


def _put_mention(canvas: Canvas, box: Box, mention: Mention) -> None:
    canvas.panel(box, cloth.PANEL_RADIUS, Colour.PANEL)
    level, left, right = box.centre[1], box.left + 16, box.right - 16
    write(canvas, mention.title, (left, level), size_to_fit([mention.title], 27, 220), Colour.GOLD)
    taken = write(canvas, mention.figure, (right, level), 27, Colour.MIST, "right")
    room = right - taken - left - 250
    write(canvas, legible_name(mention.name, 31, room), (left + 236, level), 31, Colour.PAPER)
