"""A week's recap as a picture: a podium of cards, and under it those who stood out otherwise."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import KING, Suit
from bot.render import cloth, emblems
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.labels import legibly
from bot.render.layout import HEADER_HEIGHT, MARGIN, PANEL_GAP, WIDTH
from bot.render.lettering import fitted, legible_name, size_to_fit, width_of, write
from bot.render.palette import Colour, ink

STEPS = 3
_PODIUM_HEIGHT, _LINE_HEIGHT = 412, 64
_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP, _CARD_RADIUS = 216, 250, 14, 16
_RAISED = {1: 64, 2: 40, 3: 16}
_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS)
_NAME_WIDTH, _LARGEST_NAME, _SMALLEST_NAME = _CARD_WIDTH - 20, 46, 28
_TITLE_WIDTH, _SMALLEST_TITLE = 190, 24
# Japanese has no spaces, but a word ends where kanji give way to katakana.
_WORD_END = re.compile(r"[ _.・-]|[\u4e00-\u9fff](?=[\u30a1-\u30fa])")
_SPARKLES = ((-78, -52, 30), (80, -62, 22), (-102, -22, 16), (100, -26, 18))
"""Each one's offset from the top of a champion's card, and its size."""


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


@legibly()
def draw_recap(title: str, note: str, steps: Sequence[Step], mentions: Sequence[Mention]) -> bytes:
    """Return a PNG with up to `STEPS` steps, which are given best first."""
    floor, pitch = HEADER_HEIGHT + _PODIUM_HEIGHT, _LINE_HEIGHT + PANEL_GAP
    canvas = cloth.felt(floor + len(mentions) * pitch + MARGIN)
    level = HEADER_HEIGHT // 2
    taken = write(canvas, note, (WIDTH - 20, level), 25, Colour.MIST, "right")
    write(canvas, title, (20, level), size_to_fit([title], 30, WIDTH - taken - 60), Colour.GOLD)
    cards = list(zip(steps, _SUITS, strict=False))
    if len(cards) == STEPS:  # the winner stands in the middle
        cards[:2] = reversed(cards[:2])
    left = (WIDTH + _CARD_GAP - len(cards) * (_CARD_WIDTH + _CARD_GAP)) // 2
    for column, (step, suit) in enumerate(cards):
        corner = (
            left + column * (_CARD_WIDTH + _CARD_GAP),
            floor - _RAISED[step.place] - _CARD_HEIGHT,
        )
        _put_card(canvas, Box.at(*corner, _CARD_WIDTH, _CARD_HEIGHT), step, suit)
    title_width = max([_TITLE_WIDTH, *(width_of(each.title, _SMALLEST_TITLE) for each in mentions)])
    for line, mention in enumerate(mentions):
        top = floor + PANEL_GAP + line * pitch
        box = Box.at(MARGIN, top, WIDTH - 2 * MARGIN, _LINE_HEIGHT)
        _put_mention(canvas, box, mention, title_width)
    return canvas.png()


def _put_card(canvas: Canvas, box: Box, step: Step, suit: Suit) -> None:
    (middle, level), colour, won = box.centre, ink(suit, four_colour=False), step.place == 1
    canvas.panel(box.grown(3), _CARD_RADIUS + 3, Colour.PANEL)
    canvas.panel(box, _CARD_RADIUS, Colour.GOLD if won else Colour.PAPER)
    write(canvas, str(step.place), (box.left + 16, box.top + 42), 68, colour)
    canvas.paint(emblems.pip(suit, 50), (box.right - 40, box.top + 42), colour)
    lines = _name_lines(step.name)
    size = size_to_fit(lines, _LARGEST_NAME if len(lines) == 1 else 36, _NAME_WIDTH)
    for number, line in enumerate(lines):
        down = round((number - (len(lines) - 1) / 2) * size * 1.15)
        write(canvas, line, (middle, level + 6 + down), size, Colour.BLACK, "centre")
    size = size_to_fit([step.score], 32, _NAME_WIDTH)
    write(canvas, step.score, (middle, box.bottom - 34), size, colour, "centre")
    if won:
        canvas.paint(emblems.crown(KING, 112), (middle, box.top - 42), Colour.GOLD)
        for across, down, size in _SPARKLES:
            canvas.paint(emblems.star(size, 4), (middle + across, box.top + down), Colour.PAPER)


def _name_lines(name: str) -> list[str]:
    """Return a name on one line if it can be read so, or else on two, broken between words."""
    shown = legible_name(name, _SMALLEST_NAME, 4 * _NAME_WIDTH)
    if width_of(shown, _SMALLEST_NAME + 4) <= _NAME_WIDTH:
        return [shown]
    half = (len(shown) + 1) // 2
    breaks = [word.end() for word in _WORD_END.finditer(shown) if 2 < word.end() < len(shown) - 1]
    if not breaks and width_of(shown, _SMALLEST_NAME) <= _NAME_WIDTH:
        return [shown]
    cut = min(breaks, key=lambda at: abs(at - half), default=half)
    return [fitted(part, _SMALLEST_NAME, _NAME_WIDTH) for part in (shown[:cut], shown[cut:])]


def _put_mention(canvas: Canvas, box: Box, mention: Mention, title_width: int) -> None:
    canvas.panel(box, cloth.PANEL_RADIUS, Colour.PANEL)
    level, left, right = box.centre[1], box.left + 16, box.right - 16
    write(canvas, mention.title, (left, level), 27, Colour.GOLD, room=title_width)
    taken = write(canvas, mention.figure, (right, level), 27, Colour.MIST, "right")
    room = right - taken - left - title_width - 30
    name = legible_name(mention.name, 31, room)
    write(canvas, name, (left + title_width + 16, level), 31, Colour.PAPER)
