"""The daily's part of a player's statistics."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Self

from bot.i18n import N_, day_and_month, gettext, listing, number, pgettext, weekday_initials
from bot.model.stats import Streak
from bot.modes.daily.values import DayState
from bot.render.canvas import Canvas
from bot.render.charts import SMALL_TEXT, abridged
from bot.render.geometry import Box
from bot.render.lettering import write
from bot.render.palette import Colour
from bot.render.panels import PADDING, Panel, figures, heading

_WEEKS = 5
_WEEKDAY_HEIGHT, _DAY_HEIGHT = 28, 40
CALENDAR_SPAN = timedelta(weeks=_WEEKS)
_LISTS = {
    DayState.KEPT: N_("Finished: {days}."),
    DayState.PLAYED: N_("Begun: {days}."),
    DayState.CAUGHT_UP: N_("Caught up: {days}."),
}


@dataclass(frozen=True)
class DailyCalendar(Panel):
    """A player's dailies in one server."""

    today: date
    days: Mapping[date, DayState]
    """Those that were played in the last five weeks."""
    streak: Streak
    excluded: bool = False
    """Whether it is for its player's eyes alone."""

    def for_channel(self) -> Self:
        return replace(self, days={}, streak=Streak()) if self.excluded else self

    def lines(self) -> list[str]:
        if not (self.days or self.streak.best):
            return []
        streak = gettext(
            "Daily streak here: {current}. Best: {best}.",
            current=number(self.streak.current),
            best=number(self.streak.best),
        )
        lists = {state: sorted(d for d in self.days if self.days[d] is state) for state in _LISTS}
        return [
            streak,
            *(
                gettext(_LISTS[state], days=listing([day_and_month(day) for day in days], "unit"))
                for state, days in lists.items()
                if days
            ),
        ]

    @property
    def height(self) -> int:
        return _WEEKDAY_HEIGHT + _WEEKS * _DAY_HEIGHT + 2 * PADDING

    def paint(self, canvas: Canvas, box: Box) -> None:
        side = heading(canvas, box._replace(right=box.left + 236), gettext("Daily"))
        streaks = [
            (abridged(self.streak.current, 1000), pgettext("caption", "streak")),
            (abridged(self.streak.best, 1000), pgettext("caption", "best")),
        ]
        figures(canvas, side.moved(0, 4), streaks, 52, Colour.PAPER)
        key = {
            DayState.KEPT: pgettext("day", "finished"),
            DayState.PLAYED: pgettext("day", "begun"),
            DayState.CAUGHT_UP: pgettext("day", "caught up"),
        }
        for line, (state, meaning) in enumerate(key.items()):
            swatch = Box.at(side.left + 4, side.top + 106 + 30 * line, 24, 24)
            _ground(canvas, swatch, state)
            write(canvas, meaning, (swatch.right + 10, swatch.centre[1]), SMALL_TEXT, Colour.MIST)
        _month(canvas, box._replace(left=side.right + 12), self)


def _month(canvas: Canvas, box: Box, calendar: DailyCalendar) -> None:
    """Draw a calendar of five weeks, up to today."""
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
        if day == calendar.today:
            canvas.panel(square.grown(1), 10, Colour.PAPER)
        figure = _ground(canvas, square.grown(-2), calendar.days.get(day))
        write(canvas, str(day.day), square.centre, SMALL_TEXT, figure, "centre")


def _ground(canvas: Canvas, square: Box, state: DayState | None) -> Colour:
    """Fill a day that was played in time, and ring one that was caught up. Return its ink."""
    grounds = {DayState.KEPT: Colour.GOLD, DayState.PLAYED: Colour.FELT}
    canvas.panel(square, 7, grounds.get(state, Colour.NIGHT) if state else Colour.NIGHT)
    if state is DayState.CAUGHT_UP:
        canvas.outline(square, 7, 3, Colour.GOLD)
    return Colour.NIGHT if state is DayState.KEPT else Colour.PAPER if state else Colour.MIST
