"""A control for each thing that a player can do with the cards, laid out for a phone."""

from collections.abc import Callable, Sequence

from bot.engine.choices import FINISH_KEY, Choice, key_of
from bot.engine.play_words import choice_label
from bot.engine.plays import Play
from bot.engine.position import HOME
from bot.i18n import ngettext
from cogs.ui.buttons import ACROSS_A_PHONE, BLUE, GREEN, PER_MENU, PER_ROW, Button, Menu, Rows

_SHORTCUT, _HOME, _BUILD, _PARK, _PARK_RUN = range(5)
_ROWS = 4  # a message has one more, for everything else


def choice_rows(choices: Sequence[Choice], id_of: Callable[[str], str], hinted: str = "") -> Rows:
    """Return rows of buttons, and menus for the least useful if there are too many for those.

    `id_of` is given a choice's key. The choice whose key is `hinted` comes first.
    """
    buttons = [_button(choice, id_of, hinted) for choice in sorted(choices, key=_order)]
    buttons.sort(key=lambda button: button.style is not GREEN)
    menus = next(
        menus
        for menus in range(_ROWS + 1)
        if len(buttons) <= (_ROWS - menus) * PER_ROW + menus * PER_MENU
    )
    room = (_ROWS - menus) * PER_ROW
    rest = [buttons[start : start + PER_MENU] for start in range(room, len(buttons), PER_MENU)]
    first = sum(_order(choice)[0] <= _HOME or key_of(choice) == hinted for choice in choices)
    if 0 < first <= ACROSS_A_PHONE and len(buttons) - first <= (_ROWS - 1) * ACROSS_A_PHONE:
        return [buttons[:first], *_in_rows(buttons[first:], _ROWS - 1)]  # so that they stand out
    return [*_in_rows(buttons[:room], _ROWS - menus), *map(_menu, rest)]


def _order(choice: Choice) -> tuple[int, ...]:
    """Cards home first, then those that build, then those that park, each in the table's order."""
    if not isinstance(choice, Play):
        return _SHORTCUT, -len(choice.moves)
    parks = _PARK if len(choice.cards) == 1 else _PARK_RUN
    kind = _HOME if choice.target == HOME else _BUILD if choice.onto else parks
    return kind, choice.source.kind == "cell", choice.source.slot


def _button(choice: Choice, id_of: Callable[[str], str], hinted: str) -> Button:
    key, label = key_of(choice), choice_label(choice)
    if key == hinted:
        return Button(f"✓ {label}", id_of(key), GREEN)  # the picture's hint has that tick
    return Button(label, id_of(key), GREEN if key == FINISH_KEY else BLUE)


def _in_rows(buttons: list[Button], most_rows: int) -> list[list[Button]]:
    """Keep as many rows as can be to a phone's width. A full one wraps onto a second line."""
    rows: list[list[Button]] = []
    while buttons:
        later_room = (most_rows - len(rows) - 1) * PER_ROW
        width = ACROSS_A_PHONE if len(buttons) - ACROSS_A_PHONE <= later_room else PER_ROW
        rows, buttons = [*rows, buttons[:width]], buttons[width:]
    return rows


def _menu(options: list[Button]) -> Menu:
    return Menu(ngettext("{count} more move", "{count} more moves", len(options)), options)
