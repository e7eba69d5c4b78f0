"""The marks that are drawn over the cards: rings, arrows and the trace of the last move."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import dist

from bot.engine.cards import Card
from bot.engine.position import HOME, Move, Place, Position
from bot.render import cloth, emblems, shapes
from bot.render.canvas import Canvas, Sprite
from bot.render.geometry import Box, Point
from bot.render.layout import Layout
from bot.render.marks import Marks
from bot.render.palette import Colour
from bot.render.routes import route
from bot.render.sprites import RADIUS

_RING = 5
_HEAD_LENGTH, _HEAD_WIDTH = 16, 12


def put_marks(canvas: Canvas, position: Position, layout: Layout, marks: Marks) -> None:
    _trace(canvas, position, layout, marks.last)
    if marks.selected:
        _selection(canvas, position, layout, marks.selected, marks.destinations)
    side = 1 if marks.hint and marks.mistake else 0
    if marks.mistake:
        _advice(canvas, layout, marks.mistake, side, good=False)
    if marks.hint:
        _advice(canvas, layout, marks.hint, -side, good=True)


def _trace(canvas: Canvas, position: Position, layout: Layout, moves: Sequence[Move]) -> None:
    """Underline the cards that moved, and ring the number of the place that each one left."""
    # A card of a run may move several times, and only its first source is news.
    origins = {move.card: move.source for move in reversed(moves)}
    for place in set(origins.values()):
        cloth.light_label(canvas, place, layout.lanes[place].label, Colour.SKY, solid=False)
    for box in {layout.box_of(position, card) for card in origins}:
        canvas.fill(Box(box.left + 5, box.bottom, box.right - 5, box.bottom + 4), Colour.SKY)


def _selection(
    canvas: Canvas,
    position: Position,
    layout: Layout,
    cards: Sequence[Card],
    destinations: Sequence[Place],
) -> None:
    boxes = [layout.box_of(position, card) for card in cards]
    # The lines of a wrapped row are ringed apart, or one ring would take in cards outside the run.
    for top in sorted({box.top for box in boxes}):
        first, *rest = (box for box in boxes if box.top == top)
        ring(canvas, first.joined(*rest), Colour.ORANGE)
    suit = min(cards).suit
    for place in destinations:
        ring(canvas, layout.landing(place, suit), Colour.ORANGE, dashed=True)
        if place != HOME:
            cloth.light_label(canvas, place, layout.lanes[place].label, Colour.ORANGE, solid=True)


def _advice(canvas: Canvas, layout: Layout, move: Move, side: int, *, good: bool) -> None:
    """A good move is a solid arrow with a tick, and a bad one a dotted arrow with a cross."""
    colour = Colour.LIME if good else Colour.ROSE
    for place in (move.source, move.target):
        ring(canvas, layout.landing(place, move.card.suit), colour, dashed=place == move.target)
        if place != HOME:
            cloth.light_label(canvas, place, layout.lanes[place].label, colour, solid=True)
    corners = route(layout, move, side)
    arrow(canvas, corners, colour, dotted=not good)
    verdict(canvas, shapes.toward(corners[0], corners[1], 0.6), good=good)


def ring(canvas: Canvas, card: Box, colour: Colour, *, dashed: bool = False) -> None:
    box = card.grown(_RING - 1)
    shape = shapes.dashed_ring if dashed else shapes.ring
    canvas.paint_in(box, shape(box.size, RADIUS + _RING - 1, _RING), colour)


def verdict(canvas: Canvas, centre: Point, *, good: bool, size: int = 28) -> None:
    disc = Box.around(centre, size, size)
    canvas.panel(disc, size, Colour.NIGHT)
    canvas.panel(disc.grown(-2), size, Colour.LIME if good else Colour.ROSE)
    sign = emblems.tick if good else emblems.cross
    canvas.paint_in(disc, sign(size * 4 // 7), Colour.NIGHT if good else Colour.PAPER)


def arrow(
    canvas: Canvas, corners: Sequence[Point], colour: Colour, *, dotted: bool = False
) -> None:
    """An arrow of level and upright legs, edged in dark to show on cloth and card alike."""
    (x, y), before = corners[-1], corners[-2]
    along = (x - before[0]) / dist(before, (x, y)), (y - before[1]) / dist(before, (x, y))
    neck = shapes.toward((x, y), before, min(1, _HEAD_LENGTH / dist(before, (x, y))))
    shaft = [*corners[:-1], neck]
    for weight, paint in ((10, Colour.NIGHT), (6, colour)):
        if dotted and paint is colour:
            for dot in shapes.dots(shaft, 12):
                canvas.panel(Box.around(dot, 8, 8), 4, paint)
        else:
            for start, end in pairwise(shaft):
                leg = Box.around(start, weight, weight).joined(Box.around(end, weight, weight))
                canvas.panel(leg, weight // 2, paint)
    for border, paint in ((6, Colour.NIGHT), (2, colour)):
        canvas.paint(_head(along, border), (x, y), paint)


@cache
def _head(along: Point, border: int) -> Sprite:
    """An arrowhead whose tip is at the centre of its stencil."""
    reach = _HEAD_LENGTH + 6
    pen = shapes.Pen((2 * reach, 2 * reach))
    x, y = reach - along[0] * _HEAD_LENGTH, reach - along[1] * _HEAD_LENGTH
    barbs = [(x + way * along[1], y - way * along[0]) for way in (_HEAD_WIDTH, -_HEAD_WIDTH)]
    pen.polygon([*barbs, (reach, reach)])
    pen.line([*barbs, (reach, reach), barbs[0]], border)
    return pen.stencil()
