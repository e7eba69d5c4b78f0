"""The picture of a won game: the four kings, with rays and confetti."""

from functools import lru_cache
from math import cos, radians, sin
from random import Random

from PIL import Image

from bot.engine.cards import DECK, KING, Card, Suit
from bot.render import cloth, emblems, lettering, shapes, sprites
from bot.render.canvas import Canvas, Sprite
from bot.render.geometry import Box, Point
from bot.render.labels import MOST_STARS, Victory
from bot.render.layout import CARD_HEIGHT, CARD_WIDTH, HEADER_HEIGHT, WIDTH
from bot.render.palette import PALETTE, Colour, quantised

_KING_SIZE = (2 * CARD_WIDTH, 2 * CARD_HEIGHT)
_FAN_RADIUS, _FAN_STEP = 470, 14
_RAYS = 20
_STAR_PITCH = 104
_CONFETTI = (Colour.GOLD, Colour.GOLD, Colour.PAPER, Colour.SKY, Colour.ROSE, Colour.LIME)


def celebration(height: int, four_colour: bool, victory: Victory) -> Canvas:
    canvas = Canvas(_celebration(height, four_colour))
    plaque, crest = _plaque_and_crest(canvas)
    x, room = plaque.centre[0], plaque.width - 36
    for text, level, size, colour in (
        (victory.headline, plaque.top + 52, 82, Colour.GOLD),
        (victory.score, plaque.bottom - 29, 30, Colour.PAPER),
    ):
        size = lettering.size_to_fit([text], size, room)
        lettering.write(canvas, text, (x, level), size, colour, "centre")
    if not victory.stars:
        canvas.paint_in(crest, emblems.crown(KING, 104), Colour.GOLD)
        return canvas
    for place in range(MOST_STARS):
        centre = x + (place - MOST_STARS // 2) * _STAR_PITCH, crest.centre[1]
        earned = place < victory.stars
        canvas.paint(
            emblems.star(92 if earned else 60), centre, Colour.GOLD if earned else Colour.NIGHT
        )
    return canvas


def _plaque_and_crest(canvas: Canvas) -> tuple[Box, Box]:
    x, y = canvas.box._replace(top=HEADER_HEIGHT).centre
    return Box.around((x, y + 156), 560, 136), Box.around((x, y - 208), 330, 110)


@lru_cache(maxsize=4)
def _celebration(height: int, four_colour: bool) -> Sprite:
    canvas = cloth.felt(height)
    area = canvas.box._replace(top=HEADER_HEIGHT)
    x, y = area.centre
    plaque, crest = _plaque_and_crest(canvas)
    _rays(canvas, area)
    _confetti(canvas, area, clear=(plaque.grown(16), Box.around((x, y - 40), 540, 280), crest))
    for suit in Suit:
        angle = (suit - (len(Suit) - 1) / 2) * _FAN_STEP
        across, up = _FAN_RADIUS * sin(radians(angle)), _FAN_RADIUS * (cos(radians(angle)) - 1)
        king = sprites.whole_card(Card(KING, suit), sprites.Look(four_colour), _KING_SIZE)
        _put_tilted(canvas, king, (x + across, y - 66 - up), angle)
    canvas.panel(plaque, 22, Colour.GOLD)
    canvas.panel(plaque.grown(-3), 19, Colour.NIGHT)
    return canvas.image


def _rays(canvas: Canvas, area: Box) -> None:
    pen = shapes.Pen(area.size, detail=2)
    x, y = area.width / 2, area.height / 2 - 30
    for ray in range(_RAYS):
        edges = (radians((ray + side) * 360 / _RAYS) for side in (-0.25, 0.25))
        pen.polygon([(x, y), *((x + WIDTH * sin(a), y + WIDTH * cos(a)) for a in edges)])
    canvas.fill(area, Colour.FELT_LOW)
    canvas.paint_in(area, pen.stencil(), Colour.FELT)


def _confetti(canvas: Canvas, area: Box, clear: tuple[Box, ...]) -> None:
    """One piece in each square of a grid, so that they scatter without touching."""
    chance = Random(len(DECK))
    pitch = 62
    for top in range(area.top + 30, area.bottom - 40, pitch):
        for left in range(26, area.right - 40, pitch):
            x, y = left + chance.randrange(30), top + chance.randrange(30)
            size = chance.choice((14, 20, 26))
            pieces = (
                emblems.star(size),
                emblems.star(size, 4),
                emblems.pip(chance.choice(list(Suit)), size),
            )
            piece = chance.choice(pieces).rotate(
                chance.uniform(-35, 35), Image.Resampling.BICUBIC, True
            )
            if not any(box.left < x < box.right and box.top < y < box.bottom for box in clear):
                canvas.paint(piece, (x, y), chance.choice(_CONFETTI))


def _put_tilted(canvas: Canvas, card: Sprite, centre: Point, angle: float) -> None:
    """Paste a rotated card. Rotation mixes pixels, so it is done in RGB and quantised again."""
    flat = _in_rgb(card)
    flat.putalpha(shapes.rounded(flat.size, sprites.RADIUS + 1))
    tilted = flat.crop(Box(0, 0, *flat.size).grown(2)).rotate(
        -angle, Image.Resampling.BICUBIC, True
    )
    outline = tilted.getchannel("A")
    canvas.paint(shapes.faded(outline, 0.4), (centre[0] - 3, centre[1] + 6), Colour.NIGHT)
    box = Box.around(centre, *tilted.size)
    mixed = Image.composite(tilted.convert("RGB"), _in_rgb(canvas.image.crop(box)), outline)
    canvas.paste(quantised(mixed), box.corner)


def _in_rgb(sprite: Sprite) -> Image.Image:
    image = sprite.copy()
    image.putpalette(PALETTE)
    return image.convert("RGB")
