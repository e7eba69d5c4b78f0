"""The names of values that both the text and the pictures show."""

from bot.i18n import pgettext
from bot.model.games import Origin


def origin_name(origin: Origin) -> str:
    """Return how a deal was chosen, as it is written within a line: `easy`, `by number`."""
    names = {
        Origin.GENTLE: pgettext("level", "gentle"),
        Origin.EASY: pgettext("level", "easy"),
        Origin.MEDIUM: pgettext("level", "medium"),
        Origin.HARD: pgettext("level", "hard"),
        Origin.ANY: pgettext("level", "any"),
        Origin.DAILY: pgettext("level", "daily"),
        # Translators: the player asked for the deal by its number.
        Origin.NUMBER: pgettext("level", "by number"),
        # Translators: a puzzle or a lesson.
        Origin.EXERCISE: pgettext("level", "exercise"),
    }
    return names[origin]


def origin_heading(origin: Origin) -> str:
    """Return the same name as it is written on its own: `Easy`, `By number`."""
    headings = {
        Origin.GENTLE: pgettext("level", "Gentle"),
        Origin.EASY: pgettext("level", "Easy"),
        Origin.MEDIUM: pgettext("level", "Medium"),
        Origin.HARD: pgettext("level", "Hard"),
        Origin.ANY: pgettext("level", "Any"),
        Origin.DAILY: pgettext("level", "Daily"),
        Origin.NUMBER: pgettext("level", "By number"),
        Origin.EXERCISE: pgettext("level", "Exercise"),
    }
    return headings[origin]
