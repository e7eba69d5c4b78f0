"""A race's scoreboard as a picture: a bar of cards home for each racer, and no card."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.i18n import gettext, ngettext
from bot.render import cloth
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.layout import HEADER_HEIGHT, MARGIN, PANEL_GAP, WIDTH
from bot.render.lettering import fitted, legible_name, write
from bot.render.palette import Colour

MOST_LINES, _LINE_HEIGHT = 10, 72
_NAME_LEFT, _FIGURES_WIDTH = 66, 220


class ScoreLine(NamedTuple):
    """One racer's line of the picture."""

    place: int
    name: str
    cards_home: int | None
    """None if it is not to be shown."""
    time: str


def draw_scoreboard(title: str, state: str, lines: Sequence[ScoreLine]) -> bytes:
    """Return a PNG with the first few lines, under a title and a word on the race's state."""
    shown, note = lines[:MOST_LINES], _note(len(lines))
    panels = len(shown) + 1 if note else len(shown)
    pitch, top = _LINE_HEIGHT + PANEL_GAP, HEADER_HEIGHT + MARGIN
    canvas = cloth.felt(top + panels * pitch - PANEL_GAP + MARGIN)
    level = HEADER_HEIGHT // 2
    taken = write(canvas, state, (WIDTH - 20, level), 27, Colour.GOLD, "right")
    write(canvas, fitted(title, 25, WIDTH - taken - 60), (20, level), 25, Colour.MIST)
    for number in range(panels):
        box = Box.at(MARGIN, top + number * pitch, WIDTH - 2 * MARGIN, _LINE_HEIGHT)
        canvas.panel(box, cloth.PANEL_RADIUS, Colour.PANEL)
        if number < len(shown):
            _put_line(canvas, box, shown[number])
        else:
            write(canvas, note, box.centre, 30, Colour.MIST, "centre")
    return canvas.png()


def _note(racers: int) -> str:
    """Return what to say in place of the lines that are not there, if anything."""
    if racers > MOST_LINES:
        # Translators: racers for whom the scoreboard has no room.
        return ngettext("and {count} more", "and {count} more", racers - MOST_LINES)
    return "" if racers else gettext("Nobody has joined yet")


def _put_line(canvas: Canvas, box: Box, line: ScoreLine) -> None:
    colour = Colour.GOLD if line.place == 1 else Colour.MIST
    left, right, level = box.left + _NAME_LEFT, box.right - 16, box.top + 24
    write(canvas, str(line.place), (box.left + 33, box.centre[1]), 42, colour, "centre")
    name = legible_name(line.name, 30, right - left - _FIGURES_WIDTH)
    write(canvas, name, (left, level), 30, Colour.PAPER)
    if line.cards_home is None:
        return
    write(canvas, line.time, (right, level + 2), 26, Colour.MIST, "right")
    # Translators: how many cards are home.
    home = ngettext("{count} home", "{count} home", line.cards_home)
    write(canvas, home, (right - 104, level), 30, colour, "right")
    track = Box(left, box.top + 46, right, box.top + 60)
    canvas.panel(track, 7, Colour.NIGHT)
    if line.cards_home:
        length = max(track.height, track.width * line.cards_home // len(DECK))
        canvas.panel(track._replace(right=left + length), 7, colour)
