"""The names of values that both the text and the pictures show."""

from bot.i18n import pgettext
from bot.model.games import Origin


def origin_heading(origin: Origin) -> str:
    """Return how a deal was chosen: `Easy`, `By number`."""
    headings = {
        Origin.GENTLE: pgettext("level", "Gentle"),
        Origin.EASY: pgettext("level", "Easy"),
        Origin.MEDIUM: pgettext("level", "Medium"),
        Origin.HARD: pgettext("level", "Hard"),
        Origin.ANY: pgettext("level", "Any"),
        Origin.DAILY: pgettext("level", "Daily"),
        # Translators: the player asked for the deal by its number.
        Origin.NUMBER: pgettext("level", "By number"),
        # Translators: a puzzle or a lesson.
        Origin.EXERCISE: pgettext("level", "Exercise"),
    }
    return headings[origin]
