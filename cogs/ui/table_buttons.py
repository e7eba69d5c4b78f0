"""The buttons under a table. They mirror it: left row, foundation, right row, then any cells."""

from collections.abc import Sequence

from bot.engine.cards import Card, Suit
from bot.engine.plays import Play, alike
from bot.engine.position import CELLS, HOME, ROWS, Place
from bot.engine.variants import Variant
from bot.i18n import gettext
from bot.model.events import Selected
from bot.model.views import TableView
from cogs.ui.buttons import BLUE, GREEN, GREY, PER_ROW, Button, Verb, button_id
from cogs.ui.presses import OpenLesson, OpenPuzzle

Rows = list[list[Button]]
# LEGACY: these two constants
LEARN_BUTTON = Button("Learn", button_id(Verb.LESSON, None), GREEN)
PUZZLE_BUTTON = Button("Puzzle", button_id(Verb.PUZZLE, None, None), BLUE)


def sources(table: TableView) -> Rows:
    """Return a button for each row, cell and foundation, while no card is selected."""
    plays = table.plays
    places = {place: _source(table, place, plays) for place in table.position.places}
    homeward = {play.cards[0].suit: play for play in plays if play.target == HOME}
    return _mirror(table, places, homeward)


def learn_button() -> Button:
    return Button(gettext("Learn"), OpenLesson().id, GREEN)


def puzzle_button() -> Button:
    return Button(gettext("Puzzle"), OpenPuzzle().id, BLUE)


def where_to(target: Place) -> str:
    return "home" if target == HOME else f"to {target}"


def new_game_button(
    variant: Variant | None = None, difficulty: str | None = None, plan: bool = False
) -> Button:
    return Button(
        "New game", button_id(Verb.NEW, variant and variant.key, None, difficulty, plan, None), BLUE
    )


def _mirror(table: TableView, places: dict[Place, Button], homeward: dict[Suit, Play]) -> Rows:
    cells = [places[cell] for cell in CELLS if cell in places]
    return [
        [
            places[ROWS[suit]],
            _foundation(table, suit, homeward.get(suit)),
            places[ROWS[suit + len(Suit)]],
            *cells[2 * suit : 2 * suit + 2],
        ]
        for suit in Suit
    ]


def _label(table: TableView, place: Place) -> str:
    return f"{place}: {table.position.outer(place) or '—'}"


def _source(table: TableView, place: Place, plays: Sequence[Play]) -> Button:
    """Return a row's or a cell's button: blue if its card can move, and grey if not."""
    movable = any(play.source == place for play in plays)
    barred = not movable and any(play.source == place for play in table.barred)
    disabled = barred or table.position.outer(place) is None
    return Button(
        _label(table, place), _id(table, Verb.TAP, place), BLUE if movable else GREY, disabled
    )


def _foundation(table: TableView, suit: Suit, play: Play | None) -> Button:
    """Return a foundation's button: its top card or, in green, the card that a press plays."""
    rank = table.position.foundations[suit]
    if play is None:
        label = f"⌂ {Card(rank, suit) if rank else suit.symbol}"
        return Button(label, button_id(Verb.NOTHING, suit.letter), disabled=True)
    return Button(f"{play.cards[0]} home", _id(table, Verb.MOVE, play), GREEN)


def destinations(table: TableView, selected: Selected) -> Rows:
    """Return the same buttons with the selected card's destinations in green, and Cancel."""
    position = table.position
    plays = table.plays
    places = {place: _source(table, place, plays)._replace(style=GREY) for place in position.places}
    label = _label(table, selected.source)
    places[selected.source] = Button(label, _id(table, Verb.PUT_DOWN), BLUE)
    homeward, runs, taken = {}, [], set()
    for play in selected.plays:
        if play.target == HOME:
            homeward[play.cards[0].suit] = play
        elif play.target in taken:  # a longer run into the same empty row
            label = f"{play.cards[0]}…{play.cards[-1]} to {play.target}"
            runs.append(Button(label, _id(table, Verb.MOVE, play), GREEN))
        else:
            taken.add(play.target)
            for target in alike(position, play.target):
                move = _id(table, Verb.MOVE, play._replace(target=target))
                run = f" takes {len(play.cards)} cards" if len(play.cards) > 1 else ""
                places[target] = Button(_label(table, target) + run, move, GREEN)
    rows = _mirror(table, places, homeward)
    # The longest runs get the last row, and any more take the room beside the table's rows.
    runs.reverse()
    for number, button in enumerate(runs[PER_ROW:]):
        rows[number % len(rows)].append(button)
    cancel = Button("Cancel", _id(table, Verb.PUT_DOWN, "cancel"))
    return [*rows, [*runs, cancel][:PER_ROW]]


def _id(table: TableView, verb: Verb, *arguments: object) -> str:
    return button_id(verb, *table.version, *arguments)
