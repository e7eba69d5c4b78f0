"""The line under a terminal's table that says what to type next."""

from bot.i18n import gettext
from bot.model.events import Blunder, Dealt, Hinted, NoWin
from bot.model.games import Status
from bot.model.views import TableView
from bot.presentation import rules
from bot.presentation.table import Wording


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
    own = words.what_to_type()
    return _in_an_ordinary_game(words.view) if own is None else own


def how_to_move(example: str) -> str:
    # Translators: the example is a sentence, such as "3 f plays row 3's A♥ home."
    return gettext("Type where from and where to: {example}", example=example)


def _in_an_ordinary_game(table: TableView) -> str:
    record = table.record
    if record.status is Status.STUCK and record.game.done:
        # Translators: "undo", "hint" and "new" are typed, and stay in English.
        return gettext("Type undo to go back, hint to see how far, or new for another game.")
    if record.status.over:
        # Translators: "review" and "new" are typed, and stay in English.
        return gettext("Type review to look back, or new for another game.")
    if record.result:
        return ""
    if isinstance(table.event, Dealt) and table.event.newcomer:
        # Translators: "learn" is typed, and stays in English.
        more = gettext("New to it? Type learn for five minutes of lessons.")
    else:
        # Translators: "help" is typed, and stays in English.
        more = gettext("Type help for more.")
    how = how_to_move(rules.example(table.position))
    return " ".join((how, rules.in_a_line(record.variant), more))
