"""Cached images of the cards.

A card is made of two parts: a blank (its paper and edges) and a face (its rank and suit). Caching
them apart lets a few hundred small sprites make every combination of card, width, side and tint.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from bot.engine.cards import KING, Card, Suit
from bot.render import emblems, lettering
from bot.render.canvas import Canvas, Sprite
from bot.render.geometry import Box
from bot.render.layout import CARD_HEIGHT, CARD_SIZE, Shape, Spot
from bot.render.palette import Colour, ink

RADIUS = 7
_JACK = KING - 2
_FOOT = 28


class Look(NamedTuple):
    """How a card is coloured."""

    four_colour: bool
    needed: bool = False
    """Its foundation takes it next."""
    moved: bool = False

    @property
    def paper(self) -> Colour:
        if self.needed:
            return Colour.GOLD_PAPER
        return Colour.SKY_PAPER if self.moved else Colour.PAPER

    @property
    def edge(self) -> Colour:
        return Colour.BRONZE if self.needed else Colour.EDGE


def put_card(canvas: Canvas, card: Card, spot: Spot, look: Look) -> None:
    canvas.paste(_card(card, spot.shape, look), spot.box[:2])


@lru_cache(maxsize=1536)
def _card(card: Card, shape: Shape, look: Look) -> Sprite:
    blank, corner, size = _blank(shape, look)
    canvas, colour = Canvas(blank), ink(card.suit, look.four_colour)
    canvas.paste(_face(card, size, shape.outer, colour, look.paper, look.needed), corner)
    return canvas.image


def put_target(canvas: Canvas, card: Card, spot: Spot, look: Look) -> None:
    """Draw a card in negative, framed in orange. Its face keeps its place and size."""
    _, (across, down), size = _blank(spot.shape, look)
    colour = ink(card.suit, look.four_colour)
    target_paper(canvas, spot.box, colour)
    face = _face(card, size, spot.shape.outer, Colour.PAPER, colour, look.needed)
    canvas.paste(face, spot.box.moved(across, down).corner)


def target_paper(canvas: Canvas, box: Box, colour: Colour) -> None:
    """The ground of a target card. Its frame stops short of the faces of the cards around it."""
    reach = 7 if box.height >= CARD_HEIGHT else 3
    frame = Box(box.left - 2, box.top - reach, box.right + 2, box.bottom + reach)
    canvas.panel(frame, RADIUS + 1, Colour.ORANGE)
    canvas.panel(box.grown(-2), RADIUS - 3, colour)


def whole_card(card: Card, look: Look, size: tuple[int, int] = CARD_SIZE) -> Sprite:
    canvas = Canvas.blank(size, Colour.PANEL)
    put_card(canvas, card, Spot(canvas.box, Shape(*size)), look)
    return canvas.image


@lru_cache(maxsize=256)
def _blank(shape: Shape, look: Look) -> tuple[Sprite, tuple[int, int], tuple[int, int]]:
    """A card with no face, and the corner and size of the clear paper where its face goes."""
    canvas = Canvas.blank((shape.width, shape.height), Colour.PANEL)
    body = canvas.box
    radius = RADIUS if shape.height >= CARD_HEIGHT else RADIUS - 2
    if shape.overlaps:
        _paper(
            canvas,
            body._replace(left=-2 * radius, right=2 * radius),
            radius,
            Look(look.four_colour),
        )
        _shade(canvas, body._replace(right=radius), 0.4)
    _paper(canvas, body.joined(body.moved(2 * radius * shape.covered, 0)), radius, look)
    if shape.covered:
        _shade(canvas, body._replace(left=body.right - 2), 0.2)
    # Indices come in two widths only, so that few faces need caching.
    width = shape.width - 8 if shape.outer else 26 if shape.width >= 30 else 21
    face = Box.at((shape.width - width) // 2, 4, width, shape.height - 9)
    if shape.leftward:
        canvas = Canvas(canvas.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    return canvas.image, face.corner, face.size


def _paper(canvas: Canvas, box: Box, radius: int, look: Look) -> None:
    """Draw a card's paper and border. The lower edge is thicker, as a shadow."""
    canvas.panel(box, radius, look.edge)
    canvas.panel(box.grown(-1)._replace(bottom=box.bottom - 3), radius - 1, look.paper)


def _shade(canvas: Canvas, box: Box, depth: float) -> None:
    canvas.paint_in(box, Image.new("L", box.size, round(255 * depth)), Colour.EDGE)


@lru_cache(maxsize=768)
def _face(
    card: Card, size: tuple[int, int], outer: bool, colour: Colour, paper: Colour, needed: bool
) -> Sprite:
    canvas = Canvas.blank(size, paper)
    if outer:
        _full_face(canvas, card, colour, paper, needed=needed)
    else:
        _index(canvas, card, colour, needed=needed)
    return canvas.image


def _trim(colour: Colour) -> Colour:
    """The colour of the star or crown on a card that is printed in `colour`."""
    return Colour.GOLD if colour is Colour.PAPER else Colour.BRONZE


def _index(canvas: Canvas, card: Card, colour: Colour, *, needed: bool) -> None:
    """Rank over suit, as large as the strip of a covered card allows."""
    width, height = canvas.box.size
    middle = width / 2
    if height < CARD_HEIGHT * 2 // 3:
        canvas.paint(lettering.numeral(card.face, 21, width), (middle, 11), colour)
        canvas.paint(emblems.pip(card.suit, min(width, 22)), (middle, 36), colour)
        return
    rank_height = 31 if width > 24 else 28
    canvas.paint(lettering.numeral(card.face, rank_height, width), (middle, 21), colour)
    canvas.paint(emblems.pip(card.suit, width), (middle, 57), colour)
    if needed:
        canvas.paint(emblems.star(14), (middle, 79), _trim(colour))


def _full_face(canvas: Canvas, card: Card, colour: Colour, paper: Colour, *, needed: bool) -> None:
    width, height = canvas.box.size
    unit = height / (CARD_HEIGHT - 9)
    corner = round(width * 0.35)
    rank = lettering.numeral(card.face, round(31 * unit), width - corner - 5)
    canvas.paint(rank, (max(rank.width / 2 + 1, (width - corner) / 2 - 2), 21 * unit), colour)
    beside = (width - corner / 2 - 1, 16 * unit)
    if needed:
        canvas.paint(emblems.star(corner), beside, _trim(colour))
    elif card.rank >= _JACK:
        canvas.paint(emblems.crown(card.rank, corner), beside, _trim(colour))
    else:
        canvas.paint(emblems.pip(card.suit, corner - 2), beside, colour)
    picture = Box(0, round(43 * unit), width, height - 1)
    if card.rank >= _JACK:
        canvas.panel(picture, round(5 * unit), colour)
        canvas.outline(picture.grown(-round(2 * unit)), round(3 * unit), round(unit), Colour.GOLD)
        pip_colour = paper if colour is Colour.PAPER else Colour.PAPER
        canvas.paint_in(picture, emblems.pip(card.suit, round(31 * unit)), pip_colour)
    else:
        canvas.paint_in(picture, emblems.pip(card.suit, min(width, round(41 * unit))), colour)


@cache
def foundation(
    suit: Suit, rank: int, size: tuple[int, int], look: Look, *, target: bool = False
) -> Sprite:
    """The top card of a foundation, or its empty place, over the rank that it needs next."""
    canvas = Canvas.blank(size, Colour.NIGHT)
    box = canvas.box
    middle = box.width / 2
    if rank:
        colour = ink(suit, look.four_colour)
        if target:
            canvas.panel(box, RADIUS, Colour.ORANGE)
            canvas.panel(box.grown(-4), RADIUS - 3, colour)
            colour = Colour.PAPER
        else:
            _paper(canvas, box, RADIUS, look)
        face = lettering.numeral(Card(rank, suit).face, 29, box.width)
        canvas.paint(face, (middle, 23), colour)
        canvas.paint(emblems.pip(suit, 29), (middle, 57), colour)
    else:
        canvas.panel(box, RADIUS, Colour.PANEL)
        canvas.paint(emblems.pip(suit, 38), (middle, 39), Colour.MIST)
    foot = box._replace(top=box.bottom - _FOOT)
    canvas.fill(foot, Colour.NIGHT)
    canvas.panel(foot, RADIUS, Colour.GOLD)
    canvas.fill(foot._replace(bottom=foot.top + RADIUS), Colour.GOLD)
    if rank == KING:
        canvas.paint_in(foot, emblems.tick(18), Colour.NIGHT)
    else:
        level = foot.centre[1] - 1
        canvas.paint(emblems.star(17), (middle - 12, level), Colour.NIGHT)
        needed = lettering.numeral(Card(rank + 1, suit).face, 19, 22)
        canvas.paint(needed, (middle + 11, level + 1), Colour.NIGHT)
    return canvas.image
