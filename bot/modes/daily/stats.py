"""The daily's part of a player's statistics."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from bot.engine.cards import DECK
from bot.i18n import day_and_month, gettext, listing, number, pgettext, weekday_initials
from bot.model.stats import Streak
from bot.render.canvas import Canvas
from bot.render.charts import SMALL_TEXT, abridged
from bot.render.geometry import Box
from bot.render.lettering import write
from bot.render.palette import Colour
from bot.render.panels import PADDING, Panel, figures, heading

_WEEKS = 5
_WEEKDAY_HEIGHT, _DAY_HEIGHT = 28, 40
CALENDAR_SPAN = timedelta(weeks=_WEEKS)


@dataclass(frozen=True)
class DailyCalendar(Panel):
    """A player's dailies in one server."""

    today: date
    cards_home: Mapping[date, int]
    """The best count on each day played in the last five weeks; 52 is a win."""
    streak: Streak

    def lines(self) -> list[str]:
        if not (self.cards_home or self.streak.best):
            return []
        streak = gettext(
            "Daily streak here: {current}. Best: {best}.",
            current=number(self.streak.current),
            best=number(self.streak.best),
        )
        days = sorted(self.cards_home.items())
        won = [day_and_month(day) for day, home in days if home == len(DECK)]
        played = [day_and_month(day) for day, home in days if home < len(DECK)]
        return [
            streak,
            *([gettext("Won: {days}.", days=listing(won, "unit"))] if won else []),
            *([gettext("Played: {days}.", days=listing(played, "unit"))] if played else []),
        ]

    @property
    def height(self) -> int:
        return _WEEKDAY_HEIGHT + _WEEKS * _DAY_HEIGHT + 2 * PADDING

    def paint(self, canvas: Canvas, box: Box) -> None:
        side = heading(canvas, box._replace(right=box.left + 236), gettext("Daily deal"))
        streaks = [
            (abridged(self.streak.current, 1000), pgettext("caption", "streak")),
            (abridged(self.streak.best, 1000), pgettext("caption", "best")),
        ]
        figures(canvas, side.moved(0, 4), streaks, 52, Colour.PAPER)
        key = (
            (pgettext("day", "won"), Colour.GOLD),
            (pgettext("day", "played"), Colour.FELT),
            (pgettext("day", "not played"), Colour.NIGHT),
        )
        for line, (meaning, colour) in enumerate(key):
            swatch = Box.at(side.left + 4, side.top + 106 + 30 * line, 24, 24)
            canvas.panel(swatch, 5, colour)
            write(canvas, meaning, (swatch.right + 10, swatch.centre[1]), SMALL_TEXT, Colour.MIST)
        _month(canvas, box._replace(left=side.right + 12), self)


def _month(canvas: Canvas, box: Box, calendar: DailyCalendar) -> None:
    """A calendar of five weeks up to today: gold for a win, pale for a day that was played."""
    initials = weekday_initials()
    pitch = box.width // len(initials)
    for column, letter in enumerate(initials):
        at = (box.left + (column + 0.5) * pitch, box.top + 12)
        write(canvas, letter, at, SMALL_TEXT, Colour.MIST, "centre")
    days = 7 * (_WEEKS - 1) + calendar.today.weekday()
    for nth in range(days + 1):
        day = calendar.today - timedelta(days - nth)
        week, column = divmod(nth, 7)
        square = Box.at(
            box.left + column * pitch,
            box.top + _WEEKDAY_HEIGHT + week * _DAY_HEIGHT,
            pitch,
            _DAY_HEIGHT,
        )
        reached = calendar.cards_home.get(day)
        ground = {None: Colour.NIGHT, len(DECK): Colour.GOLD}.get(reached, Colour.FELT)
        if day == calendar.today:
            canvas.panel(square.grown(1), 10, Colour.PAPER)
        canvas.panel(square.grown(-2), 7, ground)
        figure = {Colour.NIGHT: Colour.MIST, Colour.GOLD: Colour.NIGHT}.get(ground, Colour.PAPER)
        write(canvas, str(day.day), square.centre, SMALL_TEXT, figure, "centre")
