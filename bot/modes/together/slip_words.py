"""Why a shared table was taken back, in whole sentences."""

from bot.engine.play_words import play_words
from bot.i18n import N_, gettext, ngettext
from bot.model.findings import HarmKind
from bot.modes.together.values import Cause, Slip
from bot.presentation import words

_TAKEN_BACK = {
    # Translators: in this and the next few, {card}, {base} and {other} are cards. {play} is a move.
    HarmKind.HOME_TOO_SOON: N_(
        "{play} was taken back: it sent {card} home too soon, and left no way to win."
    ),
    HarmKind.BASE_SENT_HOME: N_(
        "{play} was taken back: it sent {card} home, where it could no longer hold {other}, and "
        "left no way to win."
    ),
    HarmKind.FILLED_LAST_ROW: N_(
        "{play} was taken back: it filled the last empty row, and left no way to win."
    ),
    HarmKind.FILLED_LAST_CELL: N_(
        "{play} was taken back: it filled the last free cell, and left no way to win."
    ),
    HarmKind.SPENT_ROW: N_(
        "{play} was taken back: it spent an empty row on {card}, and left no way to win."
    ),
    HarmKind.SPENT_CELL: N_(
        "{play} was taken back: it spent a free cell on {card}, and left no way to win."
    ),
    HarmKind.BURIED: N_(
        "{play} was taken back: it buried {other} deeper, under {card}, and left no way to win."
    ),
    HarmKind.COVERED: N_(
        "{play} was taken back: it covered {base}, which the winning line moves, and left no way "
        "to win."
    ),
    HarmKind.TOOK_PLACE: N_(
        "{play} was taken back: it took the place on {base} that the winning line gives to "
        "{other}, and left no way to win."
    ),
    HarmKind.BUILT: N_("{play} was taken back: it put {card} on {base}, and left no way to win."),
}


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
    play, harm = cause
    return gettext(
        _TAKEN_BACK[harm.kind],
        play=play_words(play),
        card=play.cards[0],
        base=play.onto,
        other=harm.other,
    )
