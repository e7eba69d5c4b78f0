"""Why a shared table was taken back, in whole sentences."""

from bot.engine.play_words import play_words
from bot.i18n import gettext, ngettext
from bot.modes.together.values import Cause, Slip
from bot.presentation import words
from bot.presentation.explanations import harm_words


def slip_words(slip: Slip) -> str:
    """Return why a table went back, and how far if that was more than a turn. It names nobody."""
    if slip.turns <= 1:
        return _why(slip.cause)
    far = ngettext(
        "In all, {count} turn went back.", "In all, {count} turns went back.", slip.turns
    )
    return words.prose(_why(slip.cause), far)


def _why(cause: Cause | None) -> str:
    if cause is None:
        return gettext(
            "The table could no longer be won, so it went back to where it is known that it can."
        )
    taken_back = gettext("{play} loses, so it was taken back.", play=play_words(cause.play))
    return words.prose(taken_back, harm_words(*cause))
