"""The line under a terminal's table that says what to type next."""

from bot.engine.choices import FINISH_KEY, key_of
from bot.i18n import gettext
from bot.model.events import Blunder, Dealt, Hinted, NoWin
from bot.model.games import Status
from bot.presentation.rules import in_brief
from bot.presentation.table import Wording
from bot.presentation.words import prose


def what_next(words: Wording) -> str:
    """Return how to act on any advice, and otherwise what the table's mode has to say."""
    match words.view.remark:
        case Hinted():
            # Translators: "go" is typed, and stays in English.
            return gettext("Type go to play it.")
        case Blunder():
            # Translators: "go" is typed, and stays in English.
            return gettext("Type go to take it back.")
        case NoWin(point, _) if point.last_winnable is not None:
            # Translators: "go" is typed, and stays in English.
            return gettext("Type go to return there.")
    if FINISH_KEY in map(key_of, words.view.choices):
        # Translators: "go" is typed, and stays in English.
        return gettext("Type go to finish.")
    own = words.what_to_type()
    return _in_an_ordinary_game(words) if own is None else own


def how_to_move() -> str:
    # Translators: the moves are typed as they are.
    return gettext("Type from, then to: 2 7, or 3 f for home.")


def _in_an_ordinary_game(words: Wording) -> str:
    table = words.view
    if table.record.status is Status.STUCK and table.record.game.done:
        # Translators: "undo", "review" and "new" are typed, and stay in English.
        return gettext("Type undo, review or new.")
    if table.record.status.over:
        # Translators: "new" and "review" are typed, and stay in English.
        return gettext("Type new or review.")
    if table.record.result or not table.seat.guided:
        return ""
    if isinstance(table.event, Dealt) and table.event.lesson:
        lesson = f"learn {table.event.lesson}"
        return prose(how_to_move(), gettext("New to it? Type {command}, or help.", command=lesson))
    if isinstance(table.event, Dealt) and words.event():  # its news takes the place of the rules
        return how_to_move()
    return prose(in_brief(table.record.variant), how_to_move())
