"""The panels of the statistics' picture, and what several of them are made of."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from bot.i18n import gettext
from bot.model.stats import Section
from bot.render.canvas import Canvas
from bot.render.charts import SMALL_TEXT, abridged
from bot.render.geometry import Box
from bot.render.lettering import size_to_fit, size_to_share, write
from bot.render.palette import Colour

PADDING, HEADING, ONE_LINE = 14, 44, 52
_FIGURE_GAP, _CAPTION_GAP = 26, 10

Figure = tuple[str, str]
"""A value and its caption."""


class Panel(Section):
    """A section of the statistics that is drawn as well as written."""

    is_a_record: ClassVar[bool] = False
    """Whether it is enough that a player with no other game needs no invitation to play one."""

    @property
    @abstractmethod
    def height(self) -> int:
        """In pixels, or 0 if there is nothing to draw."""

    @abstractmethod
    def paint(self, canvas: Canvas, box: Box) -> None:
        """Draw it inside the panel's padding."""

    def undrawn(self) -> list[str]:
        """Return those of its lines that the drawing leaves out."""
        return []


def heading(canvas: Canvas, box: Box, text: str) -> Box:
    """Write a heading, and give the room below it."""
    write(canvas, text, (box.left, box.top + 10), 26, Colour.GOLD, room=box.width)
    return box._replace(top=box.top + HEADING - PADDING)


def figures(canvas: Canvas, box: Box, shown: Sequence[Figure], size: int, colour: Colour) -> None:
    """Write figures side by side, in smaller type if one is too wide for its column."""
    values, captions = zip(*shown, strict=True)
    pitch = box.width // len(shown)
    fitting = size_to_fit(values, size, pitch - _FIGURE_GAP)
    small = size_to_fit(captions, SMALL_TEXT, pitch - _CAPTION_GAP)
    for column, (value, caption) in enumerate(shown):
        middle = box.left + box.width * (column + 0.5) / len(shown)
        write(canvas, value, (middle, box.top + size // 2), fitting, colour, "centre")
        write(canvas, caption, (middle, box.top + size + 16), small, Colour.MIST, "centre")


def one_line(canvas: Canvas, box: Box, title: str, text: str) -> None:
    size = size_to_share([(title, text)], 26, box.width - _FIGURE_GAP)
    write(canvas, title, (box.left, box.centre[1]), size, Colour.GOLD)
    write(canvas, text, (box.right, box.centre[1]), size, Colour.PAPER, "right")


def share_won(wins: int, games: int) -> str:
    return gettext("{wins} of {games} won", wins=abridged(wins), games=abridged(games))
