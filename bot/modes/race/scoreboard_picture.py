"""A race's scoreboard as a picture: a bar of cards home for each racer, and no card."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.i18n import gettext, ngettext
from bot.render import cloth
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.labels import legibly
from bot.render.layout import HEADER_HEIGHT, MARGIN, PANEL_GAP, WIDTH
from bot.render.lettering import legible_name, write
from bot.render.palette import Colour

MOST_LINES, _LINE_HEIGHT = 10, 72
_NAME_LEFT, _TIME_WIDTH, _GAP = 66, 88, 16


class ScoreLine(NamedTuple):
    """One racer's line of the picture."""

    place: int
    name: str
    cards_home: int | None
    """None if it is not to be shown."""
    time: str


@legibly()
def draw_scoreboard(title: str, state: str, lines: Sequence[ScoreLine], deals: int = 1) -> bytes:
    """Return a PNG with the first few lines, under a title and a word on the race's state."""
    shown, note = lines[:MOST_LINES], _note(len(lines))
    panels = len(shown) + 1 if note else len(shown)
    pitch, top = _LINE_HEIGHT + PANEL_GAP, HEADER_HEIGHT + MARGIN
    canvas = cloth.felt(top + panels * pitch - PANEL_GAP + MARGIN)
    level = HEADER_HEIGHT // 2
    taken = write(canvas, state, (WIDTH - 20, level), 27, Colour.GOLD, "right")
    for text, size, y in cloth.title_lines(title, WIDTH - taken - 60):
        write(canvas, text, (20, y), size, Colour.MIST)
    for number in range(panels):
        box = Box.at(MARGIN, top + number * pitch, WIDTH - 2 * MARGIN, _LINE_HEIGHT)
        canvas.panel(box, cloth.PANEL_RADIUS, Colour.PANEL)
        if number < len(shown):
            _put_line(canvas, box, shown[number], deals)
        else:
            write(canvas, note, box.centre, 30, Colour.MIST, "centre", room=box.width - 2 * _GAP)
    return canvas.png()


def _note(racers: int) -> str:
    """Return what to say in place of the lines that are not there, if anything."""
    if racers > MOST_LINES:
        # Translators: racers for whom the scoreboard has no room.
        return ngettext("and {count} more", "and {count} more", racers - MOST_LINES)
    return "" if racers else gettext("Nobody has joined yet")


def _put_line(canvas: Canvas, box: Box, line: ScoreLine, deals: int) -> None:
    colour = Colour.GOLD if line.place == 1 else Colour.MIST
    left, right, level = box.left + _NAME_LEFT, box.right - 16, box.top + 24
    write(canvas, str(line.place), (box.left + 33, box.centre[1]), 42, colour, "centre")
    name_right = right
    if line.cards_home is not None:
        taken = write(canvas, line.time, (right, level + 2), 26, Colour.MIST, "right")
        name_right -= max(taken, _TIME_WIDTH) + _GAP
        # Translators: how many cards are home.
        home = ngettext("{count} home", "{count} home", line.cards_home)
        name_right -= write(canvas, home, (name_right, level), 30, colour, "right") + _GAP
        track = Box(left, box.top + 46, right, box.top + 60)
        _put_bar(canvas, track, line.cards_home, deals * len(DECK), colour)
    write(canvas, legible_name(line.name, 30, name_right - left), (left, level), 30, Colour.PAPER)


def _put_bar(canvas: Canvas, track: Box, home: int, most: int, colour: Colour) -> None:
    canvas.panel(track, 7, Colour.NIGHT)
    if home:
        length = max(track.height, track.width * home // most)
        canvas.panel(track._replace(right=track.left + length), 7, colour)
