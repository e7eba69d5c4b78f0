"""The buttons that lead into a day, which several of its messages have."""

from datetime import date

from bot.i18n import gettext
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.values import Day, Part
from cogs.daily.presses import Download, OpenPart, ShowPage
from cogs.ui.buttons import Button, leading


def puzzles_button(on: date | None = None) -> Button:
    return Button(gettext("Puzzles"), OpenPart(Part.PUZZLES, on).id)


def deal_button(on: date | None = None) -> Button:
    # Translators: the whole game that is one part of the daily, as a noun.
    return Button(gettext("Deal"), OpenPart(Part.DEAL, on).id)


def leaderboard_button(day: Day) -> Button:
    """Return the button that opens a day's ranking."""
    return Button(gettext("Leaderboard"), ShowPage(Period.TODAY, 0, "open", day.number).id)


def invitation(day: Day | None) -> list[Button]:
    """Return the buttons under a result or a ranking. Outside a server there is no `day`."""
    return leading([puzzles_button(), *([deal_button(), leaderboard_button(day)] if day else [])])


def csv_button(period: Period, day: int) -> Button:
    return Button(gettext("CSV file"), Download(period, day).id)
