"""The buttons under a table. They mirror it: left row, foundation, right row, then any cells."""


from bot.engine.cards import Card, Suit
from bot.engine.plays import Play, alike
from bot.engine.position import CELLS, HOME, ROWS, Place
from bot.engine.variants import Variant
from bot.i18n import gettext, ngettext
from bot.model.events import Selected
from bot.model.findings import Difficulty
from bot.model.views import TableView
from bot.service.solo import SoloMode
from cogs.ui.buttons import BLUE, GREEN, GREY, PER_ROW, Button
from cogs.ui.presses import Deselect, Move, NewGame, Nothing, OpenLesson, OpenPuzzle, PutDown, Tap

Rows = list[list[Button]]


def sources(table: TableView) -> Rows:
    """Return a button for each row, cell and foundation, while no card is selected."""
    plays = table.plays
    movable = {play.source for play in plays}
    places = {place: _source(table, place, movable) for place in table.position.places}
    homeward = {play.cards[0].suit: play for play in plays if play.target == HOME}
    return _mirror(table, places, homeward)


def learn_button() -> Button:
    return Button(gettext("Learn"), OpenLesson().id, GREEN)


def puzzle_button() -> Button:
    return Button(gettext("Puzzle"), OpenPuzzle().id, BLUE)


def new_game_button(
    variant: Variant | None = None, difficulty: Difficulty | None = None, mode: str = SoloMode.name
) -> Button:
    return Button(gettext("New game"), NewGame(variant, level=difficulty, mode=mode).id, BLUE)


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


def _source(table: TableView, place: Place, sources: set[Place]) -> Button:
    """Return a row's or a cell's button: blue if its card can move, and grey if not."""
    movable = place in sources
    barred = not movable and any(play.source == place for play in table.barred)
    disabled = barred or table.position.outer(place) is None
    return Button(
        _label(table, place), Tap(table.version, place).id, BLUE if movable else GREY, disabled
    )


def _foundation(table: TableView, suit: Suit, play: Play | None) -> Button:
    """Return a foundation's button: its top card or, in green, the card that a press plays."""
    rank = table.position.foundations[suit]
    if play is None:
        label = f"⌂ {Card(rank, suit) if rank else suit.symbol}"
        return Button(label, Nothing(suit.letter).id, disabled=True)
    # Translators: a button that plays this card to its foundation.
    return _playing(table, gettext("{card} home", card=play.cards[0]), play)


def destinations(table: TableView, selected: Selected) -> Rows:
    """Return the same buttons with the selected card's destinations in green, and Cancel."""
    position = table.position
    movable = {play.source for play in table.plays}
    places = {
        place: _source(table, place, movable)._replace(style=GREY) for place in position.places
    }
    label = _label(table, selected.source)
    places[selected.source] = Button(label, PutDown(table.version).id, BLUE)
    homeward, runs, taken = {}, [], set()
    for play in selected.plays:
        if play.target == HOME:
            homeward[play.cards[0].suit] = play
        elif play.target in taken:  # a longer run into the same empty row
            first, last = play.cards[0], play.cards[-1]
            # Translators: a button that moves the run from one card to another into a row.
            label = gettext("{first}…{last} to {row}", first=first, last=last, row=play.target)
            runs.append(_playing(table, label, play))
        else:
            taken.add(play.target)
            for target in alike(position, play.target):
                there = play._replace(target=target)
                places[target] = _playing(table, _destination_label(table, there), there)
    rows = _mirror(table, places, homeward)
    # The longest runs get the last row, and any more take the room beside the table's rows.
    runs.reverse()
    for number, button in enumerate(runs[PER_ROW:]):
        rows[number % len(rows)].append(button)
    cancel = Button(gettext("Cancel"), Deselect(table.version).id)
    return [*rows, [*runs, cancel][:PER_ROW]]


def _destination_label(table: TableView, play: Play) -> str:
    place, cards = _label(table, play.target), len(play.cards)
    if cards == 1:
        return place
    # Translators: the place is a row and its outer card, such as "3: 7♦".
    return ngettext("{place} takes {count} card", "{place} takes {count} cards", cards, place=place)


def _playing(table: TableView, label: str, play: Play) -> Button:
    return Button(label, Move(table.version, str(play)).id, GREEN)
