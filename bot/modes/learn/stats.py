"""The puzzles' part of a player's statistics."""

from dataclasses import dataclass

from bot.i18n import gettext, number, pgettext
from bot.render.canvas import Canvas
from bot.render.charts import abridged, line_chart
from bot.render.geometry import Box
from bot.render.palette import Colour
from bot.render.panels import Panel, figures, heading


@dataclass(frozen=True)
class PuzzleStats(Panel):
    """A player's puzzle rating and record."""

    is_a_record = True

    rating: int
    ratings: tuple[int, ...]
    """The rating after each rated attempt, oldest first: from 1 to 200 values."""
    attempted: int
    solved: int
    best_run: int
    """The most puzzles solved in a row."""

    def lines(self) -> list[str]:
        return [
            gettext(
                "Puzzle rating: {rating} (at best {best}). "
                "Solved at the first attempt: {solved} of {attempted}. In a row, at best: {run}.",
                rating=number(self.rating),
                best=number(max(self.ratings)),
                solved=number(self.solved),
                attempted=number(self.attempted),
                run=number(self.best_run),
            )
        ]

    @property
    def height(self) -> int:
        return 296

    def paint(self, canvas: Canvas, box: Box) -> None:
        room = heading(canvas, box, gettext("Puzzles"))
        solved, attempted = abridged(self.solved, 10_000), abridged(self.attempted, 10_000)
        share = gettext("{solved} of {attempted}", solved=solved, attempted=attempted)
        record = [
            (str(self.rating), pgettext("caption", "rating")),
            (share, pgettext("caption", "at the first try")),
            (abridged(self.best_run), pgettext("caption", "most in a row")),
        ]
        figures(canvas, room, record, 46, Colour.PAPER)
        line_chart(canvas, room._replace(top=room.top + 86), self.ratings)
