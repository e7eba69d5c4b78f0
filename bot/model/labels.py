"""The names of values that both the text and the pictures show."""

from bot.i18n import gettext, ngettext, pgettext
from bot.model.findings import Difficulty
from bot.model.games import Origin
from bot.model.levels import WINS_TO_RISE, Progress


def origin_heading(origin: Origin) -> str:
    """Return how a deal was chosen: `Easy`, `By number`."""
    headings = {
        Origin.GENTLE: pgettext("level", "Gentle"),
        Origin.EASY: pgettext("level", "Easy"),
        Origin.MEDIUM: pgettext("level", "Medium"),
        Origin.HARD: pgettext("level", "Hard"),
        Origin.EXPERT: pgettext("level", "Expert"),
        Origin.ANY: pgettext("level", "Any"),
        Origin.DAILY: pgettext("level", "Daily"),
        # Translators: the player asked for the deal by its number.
        Origin.NUMBER: pgettext("level", "By number"),
        # Translators: a puzzle or a lesson.
        Origin.EXERCISE: pgettext("level", "Exercise"),
    }
    return headings[origin]


def level_name(level: Difficulty) -> str:
    names = {
        Difficulty.GENTLE: pgettext("level", "gentle"),
        Difficulty.EASY: pgettext("level", "easy"),
        Difficulty.MEDIUM: pgettext("level", "medium"),
        Difficulty.HARD: pgettext("level", "hard"),
        Difficulty.EXPERT: pgettext("level", "expert"),
        Difficulty.ANY: pgettext("level", "any"),
    }
    return names[level]


def your_level(level: Difficulty) -> str:
    return gettext("Level: {level}", level=level_name(level))


def toward_next_level(progress: Progress | None) -> str:
    """Return a label for how near the next level is, if there is one to reach."""
    if progress is None:
        return ""
    level = level_name(progress.toward)
    if progress.wins == WINS_TO_RISE:
        return gettext("Level up! Next: {level}", level=level)
    return ngettext(
        "{wins} of {count} win to {level}",
        "{wins} of {count} wins to {level}",
        WINS_TO_RISE,
        wins=progress.wins,
        level=level,
    )
