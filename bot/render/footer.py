"""The strip below a table, where it hides nothing: an end notice, or a puzzle's goal."""

from functools import lru_cache

from bot.engine.cards import Card
from bot.i18n import gettext, ngettext
from bot.render import emblems, lettering, shapes, sprites
from bot.render.canvas import Canvas, Sprite
from bot.render.geometry import Box
from bot.render.labels import GAP, around_gap, legibly
from bot.render.layout import WIDTH
from bot.render.lettering import write
from bot.render.palette import Colour, ink

_HEIGHT, _LEVEL = 60, 31
_MARGIN = 20
_GOAL_SIZE, _NAME_WIDTH = 33, 96
_PIP, _PIP_PITCH, _MOST_PIPS = 16, 21, 10


def attached(table: Canvas, footer: Sprite) -> Canvas:
    """The table with a footer added below it."""
    canvas = Canvas.blank((WIDTH, table.box.height + footer.height), Colour.NIGHT)
    canvas.paste(table.image, (0, 0))
    canvas.paste(footer, (0, table.box.height))
    return canvas


@lru_cache(maxsize=16)
def banner(text: str) -> Sprite:
    canvas = _blank(Colour.GOLD)
    write(canvas, text, canvas.box.centre, 36, Colour.GOLD, "centre", room=WIDTH - 2 * _MARGIN)
    return canvas.image


@legibly()
def goal(target: Card | None, moves_left: int, four_colour: bool) -> Sprite:
    """What to do, on the left, and the moves left, as pips and a number, on the right."""
    task = gettext("Bring {card} home", card=GAP) if target else gettext("Empty a row")
    countdown = ngettext("{moves} move left", "{moves} moves left", moves_left, moves=GAP)
    return _goal(task, target, countdown, moves_left, four_colour)


@lru_cache(maxsize=64)
def _goal(
    task: str, target: Card | None, countdown: str, moves_left: int, four_colour: bool
) -> Sprite:
    canvas = _blank(Colour.ORANGE)
    right = _put_countdown(canvas, countdown, moves_left)
    before, after = around_gap(task)
    room = right - 2 * _MARGIN - (_NAME_WIDTH if target else 0)
    size = lettering.size_to_share([(before, after)], _GOAL_SIZE, room)
    left = _MARGIN + write(canvas, before, (_MARGIN, _LEVEL), size, Colour.PAPER)
    if target:
        left = _put_name(canvas, target, left + 10 if before else _MARGIN, four_colour)
        write(canvas, after, (left + 10, _LEVEL), size, Colour.PAPER)
    return canvas.image


def _put_countdown(canvas: Canvas, countdown: str, moves_left: int) -> int:
    """Draw the moves left. Give the left edge."""
    before, after = around_gap(countdown)
    right = WIDTH - _MARGIN
    right -= write(canvas, after, (right, _LEVEL + 3), 25, Colour.MIST, "right") + 5
    colour = Colour.GOLD if moves_left else Colour.ROSE
    right -= write(canvas, str(moves_left), (right, _LEVEL - 1), 38, colour, "right")
    if before:
        right -= write(canvas, before, (right - 5, _LEVEL + 3), 25, Colour.MIST, "right") + 5
    # In fives, to be counted at a glance.
    pips = [
        right - (pip + 1) * _PIP_PITCH - 8 * (pip // 5)
        for pip in range(min(moves_left, _MOST_PIPS))
    ]
    for middle in pips:
        canvas.paint(shapes.disc(_PIP), (middle, _LEVEL), Colour.GOLD)
    return min(pips, default=right)


def _blank(rule: Colour) -> Canvas:
    canvas = Canvas.blank((WIDTH, _HEIGHT), Colour.NIGHT)
    canvas.fill(canvas.box._replace(bottom=2), rule)
    return canvas


def _put_name(canvas: Canvas, card: Card, left: int, four_colour: bool) -> int:
    """Draw a card's rank and suit in the colours that mark it on the table. Give the right edge."""
    rank = lettering.numeral(card.face, 24, 30)
    box = Box.at(left, _LEVEL - 20, rank.width + 46, 40)
    sprites.target_paper(canvas, box, ink(card.suit, four_colour))
    canvas.paint(rank, (left + 9 + rank.width / 2, _LEVEL), Colour.PAPER)
    canvas.paint(emblems.pip(card.suit, 25), (box.right - 21, _LEVEL), Colour.PAPER)
    return box.right
