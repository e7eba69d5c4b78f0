"""What lies under and around the cards: the felt, its areas and labels, and the header."""

import re
from functools import cache, lru_cache

from PIL import Image

from bot.engine.cards import DECK
from bot.engine.position import Place
from bot.render import lettering, shapes
from bot.render.canvas import Canvas, Sprite
from bot.render.geometry import Box
from bot.render.labels import TableLabels, around_gap
from bot.render.layout import HEADER_HEIGHT, MARGIN, WIDTH, Layout
from bot.render.palette import FELT_GRADIENT, Colour
from bot.render.sprites import RADIUS

PANEL_RADIUS = 11
_TEXT_MARGIN = 20
_TITLE_SIZE, _SMALL_TITLE = 25, 21
_DOT = " · "
_TITLE_PIECE = re.compile(r"\d|\D+")
_PROGRESS_HEIGHT = 4
_COUNT_WIDTH, _FIGURE_WIDTH = 150, 54


def felt(height: int) -> Canvas:
    """The background, with an empty header. Its gradient is vertical, which compresses well."""
    shades = Image.frombytes("P", (1, len(FELT_GRADIENT)), FELT_GRADIENT)
    canvas = Canvas(shades.resize((WIDTH, height), Image.Resampling.NEAREST))
    canvas.fill(Box(0, 0, WIDTH, HEADER_HEIGHT), Colour.NIGHT)
    return canvas


def empty_table(layout: Layout) -> Canvas:
    areas = tuple((place, area.box, area.label) for place, area in layout.areas.items())
    return Canvas(_empty_table(layout.height, areas))


@lru_cache(maxsize=4)
def _empty_table(height: int, areas: tuple[tuple[Place, Box, Box], ...]) -> Sprite:
    canvas = felt(height)
    rows = [box for place, box, _ in areas if place.kind == "row"]
    for box in rows:
        canvas.panel(box, PANEL_RADIUS, Colour.PANEL)
    if cells := [box for place, box, _ in areas if place.kind == "cell"]:
        shelf = cells[0]._replace(left=MARGIN, right=WIDTH - MARGIN)
        canvas.panel(shelf, PANEL_RADIUS, Colour.PANEL)
    street = Box(rows[0].right + 3, rows[0].top, rows[-1].left - 3, rows[-1].bottom)
    canvas.panel(street, PANEL_RADIUS, Colour.BRONZE)
    canvas.panel(street.grown(-1), PANEL_RADIUS - 1, Colour.NIGHT)
    for place, _, box in areas:
        canvas.paint_in(box, _name(place), Colour.PAPER)
    return canvas.image


def _name(place: Place) -> shapes.Stencil:
    return lettering.line(str(place), 32 if place.kind == "row" else 26)


def light_label(canvas: Canvas, place: Place, box: Box, colour: Colour, *, solid: bool) -> None:
    """Highlight the number of a row or cell."""
    size = (min(box.width, 44), box.height - 2)
    canvas.paste(_lit_label(place, size, colour, solid), Box.around(box.centre, *size).corner)


@cache
def _lit_label(place: Place, size: tuple[int, int], colour: Colour, solid: bool) -> Sprite:
    canvas = Canvas.blank(size, Colour.PANEL)
    if solid:
        canvas.panel(canvas.box, 9, colour)
    else:
        canvas.outline(canvas.box, 9, 2, colour)
    canvas.paint_in(canvas.box, _name(place), Colour.NIGHT if solid else colour)
    return canvas.image


@cache
def vacancy(size: tuple[int, int], kings_only: bool) -> Sprite:
    """An empty row or cell."""
    canvas = Canvas.blank(size, Colour.PANEL)
    canvas.paint_in(canvas.box, shapes.faded(shapes.ring(size, RADIUS, 2), 0.4), Colour.MIST)
    if kings_only:
        canvas.paint_in(canvas.box, shapes.faded(lettering.line("K", 44), 0.4), Colour.MIST)
    return canvas.image


def put_header(canvas: Canvas, title: str, cards_home: int, labels: TableLabels) -> None:
    """The title, the count of cards home, and a bar that fills as they come."""
    count = _count(cards_home, labels.cards_home)
    for text, size, level in title_lines(title, WIDTH - count.width - 2 * _TEXT_MARGIN):
        left = _TEXT_MARGIN
        # Digit by digit, so that a few sprites serve every deal number.
        for piece in _TITLE_PIECE.findall(text):
            sprite = _title_piece(piece, size)
            canvas.paste(sprite, (left, level - sprite.height // 2))
            left += sprite.width
    canvas.paste(count, (WIDTH - _TEXT_MARGIN - count.width, 4))
    bar = Box.at(0, HEADER_HEIGHT - _PROGRESS_HEIGHT, WIDTH, _PROGRESS_HEIGHT)
    canvas.fill(bar, Colour.PANEL)
    canvas.fill(bar._replace(right=WIDTH * cards_home // len(DECK)), Colour.GOLD)


def title_lines(title: str, room: int) -> list[tuple[str, int, int]]:
    """The text, size and level of each line of a header's title. A long one is broken at a dot."""
    level = HEADER_HEIGHT // 2
    dots = [dot.start() for dot in re.finditer(_DOT, title)]
    if not dots or lettering.width_of(title, _SMALL_TITLE) <= room:
        return [(*lettering.shrunk(title, _TITLE_SIZE, room), level)]
    dot = min(dots, key=lambda at: abs(2 * at - len(title)))
    lines = ((title[:dot], level - 14), (title[dot:].removeprefix(_DOT), level + 10))
    return [(*lettering.shrunk(text, _SMALL_TITLE - 1, room), y) for text, y in lines]


@lru_cache(maxsize=256)
def _title_piece(text: str, size: int) -> Sprite:
    stencil = lettering.line(text, size)
    canvas = Canvas.blank((lettering.width_of(text, size), stencil.height), Colour.NIGHT)
    canvas.paint_in(canvas.box, stencil, Colour.MIST)
    return canvas.image


@cache
def _count(cards_home: int, label: str) -> Sprite:
    before, after = around_gap(label)
    width = max(_COUNT_WIDTH, lettering.width_of(before + after, _TITLE_SIZE) + _FIGURE_WIDTH)
    canvas = Canvas.blank((width, HEADER_HEIGHT - 8), Colour.NIGHT)
    right, level = canvas.box.right, canvas.box.centre[1]
    right -= lettering.write(canvas, after, (right, level), _TITLE_SIZE, Colour.MIST, "right") + 3
    right -= lettering.write(canvas, str(cards_home), (right, level - 2), 31, Colour.GOLD, "right")
    lettering.write(canvas, before, (right - 3, level), _TITLE_SIZE, Colour.MIST, "right")
    return canvas.image
