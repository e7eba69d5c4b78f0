"""The marks that are drawn over the cards: arrows, and the trace of the last move."""

from collections.abc import Sequence

from bot.engine.cards import Suit
from bot.engine.position import HOME, Move, Place, Position
from bot.render import cloth, emblems, shapes
from bot.render.arrows import Arrow, put_arrows
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.layout import CARD_HEIGHT, Layout
from bot.render.marks import Marks
from bot.render.palette import Colour
from bot.render.routes import route
from bot.render.sprites import RADIUS

_BADGE = 30


def put_marks(canvas: Canvas, position: Position, layout: Layout, marks: Marks) -> None:
    _trace(canvas, position, layout, marks.last)
    _advice(canvas, layout, marks.hint, marks.mistake)


def _trace(canvas: Canvas, position: Position, layout: Layout, moves: Sequence[Move]) -> None:
    """Underline the cards that moved, and ring the number of the place that each one left."""
    # A card of a run may move several times, and only its first source is marked.
    origins = {move.card: move.source for move in reversed(moves)}
    for place in set(origins.values()) - {HOME}:
        cloth.light_label(canvas, place, layout.areas[place].label, Colour.SKY, solid=False)
    for box in {layout.box_of(position, card) for card in origins}:
        canvas.fill(Box(box.left + 4, box.bottom + 1, box.right - 4, box.bottom + 6), Colour.SKY)


def frame(canvas: Canvas, cards: Box, colour: Colour) -> None:
    """A band edged in white, to show on felt. It is thin wherever another card may lie close."""
    reach = 8 if cards.height >= CARD_HEIGHT else 4
    box = Box(cards.left - 3, cards.top - reach, cards.right + 3, cards.bottom + reach)
    canvas.paint_in(box, shapes.border(box.size, RADIUS + 4, 4, reach), Colour.PAPER)
    box = box.grown(-1)
    canvas.paint_in(box, shapes.border(box.size, RADIUS + 3, 4, reach + 1), colour)


def _advice(canvas: Canvas, layout: Layout, hint: Move | None, mistake: Move | None) -> None:
    """Draw a hint as a solid arrow with a tick, and a mistake as a dotted one with a cross."""
    apart = 1 if hint and mistake else 0
    arrows = []
    for move, colour, side in ((mistake, Colour.ROSE, apart), (hint, Colour.LIME, -apart)):
        if move:
            _point_at(canvas, layout, move.source, move.card.suit, colour, dashed=False)
            _point_at(canvas, layout, move.target, move.card.suit, colour, dashed=True)
            arrows.append(Arrow(route(layout, move, side), colour, dotted=colour is Colour.ROSE))
    put_arrows(canvas, *arrows)
    for arrow in arrows:
        _badge(canvas, arrow)


def _point_at(
    canvas: Canvas, layout: Layout, place: Place, suit: Suit, colour: Colour, *, dashed: bool
) -> None:
    if place != HOME:
        cloth.light_label(canvas, place, layout.areas[place].label, colour, solid=True)
    _ring(canvas, layout.landing(place, suit), colour, dashed=dashed)


def _ring(canvas: Canvas, card: Box, colour: Colour, *, dashed: bool = False) -> None:
    """A ring edged in dark. It keeps close to the sides, to spare the next card's index."""
    box = Box(card.left - 2, card.top - 4, card.right + 2, card.bottom + 3)
    canvas.outline(box.grown(1), RADIUS + 4, 7, Colour.NIGHT)
    shape = shapes.dashed_ring if dashed else shapes.ring
    canvas.paint_in(box, shape(box.size, RADIUS + 3, 5), colour)


def _badge(canvas: Canvas, arrow: Arrow) -> None:
    disc = Box.around(shapes.toward(arrow.corners[0], arrow.corners[1], 0.8), _BADGE, _BADGE)
    canvas.panel(disc, _BADGE, Colour.NIGHT)
    canvas.panel(disc.grown(-2), _BADGE, arrow.colour)
    if arrow.dotted:
        canvas.paint_in(disc, emblems.cross(16), Colour.PAPER)
    else:
        canvas.paint_in(disc, emblems.tick(18), Colour.NIGHT)
