"""The picture of a position."""

from collections.abc import Collection

from bot.engine.cards import Card, Suit
from bot.engine.position import Position
from bot.render import cloth, emblems, footer, pointers, sprites, victory
from bot.render.canvas import Canvas
from bot.render.labels import Victory, table_labels
from bot.render.layout import Layout, lay_out
from bot.render.marks import NO_MARKS, Marks
from bot.render.palette import Colour
from bot.render.sprites import Look


def draw_table(
    position: Position,
    marks: Marks = NO_MARKS,
    *,
    four_colour: bool = True,
    title: str = "",
    banner: str = "",
    won: Victory | None = None,
) -> bytes:
    """A PNG of the table, with `title` above it and, below, `banner` or else a puzzle's goal."""
    layout, labels = lay_out(position), table_labels()
    if position.won:
        canvas = victory.celebration(layout.height, four_colour, won or labels.victory)
    else:
        moved = {move.card for move in marks.last}
        canvas = paint_cards(position, layout, four_colour, moved, marks.target)
        pointers.put_marks(canvas, position, layout, marks)
    cloth.put_header(canvas, title, position.cards_home, labels)
    if banner:
        canvas = footer.attached(canvas, footer.banner(banner))
    elif marks.moves_left is not None:
        canvas = footer.attached(canvas, footer.goal(marks.target, marks.moves_left, four_colour))
    return canvas.png()


def paint_cards(
    position: Position,
    layout: Layout,
    four_colour: bool,
    moved: Collection[Card] = (),
    target: Card | None = None,
) -> Canvas:
    """The cloth and every card on it, under an empty header."""
    canvas = cloth.empty_table(layout)
    plain = Look(four_colour)
    looks = dict.fromkeys(moved, Look(four_colour, moved=True))
    for suit, box in zip(Suit, layout.foundations, strict=True):
        rank = position.foundations[suit]
        top = Card(rank, suit)
        pile = sprites.foundation(suit, rank, box.size, looks.get(top, plain), target=top == target)
        canvas.paste(pile, box.corner)
        if needed := position.needed(suit):
            looks[needed] = Look(four_colour, needed=True)
    for place, area in layout.areas.items():
        cards = position.cards_at(place)
        for card, spot in zip(cards, area.spots, strict=True):
            sprites.put_card(canvas, card, spot, looks.get(card, plain))
        if not cards:
            kings_only = place.kind == "row" and position.variant.only_kings_fill_rows
            canvas.paste(cloth.vacancy(area.landing.size, kings_only), area.landing.corner)
        if area.turn:
            canvas.paint_in(area.turn, emblems.turn(20, area.spots[0].shape.leftward), Colour.MIST)
        if target and target in cards:
            spot = area.spots[cards.index(target)]
            sprites.put_target(canvas, target, spot, looks.get(target, plain))
    return canvas
