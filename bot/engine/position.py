"""Where the cards lie, and what it is to move one. Whether one may is for `rules`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.engine.cards import DECK, KING, Card, Suit
from bot.engine.variants import Variant
from bot.i18n import gettext, pgettext


class Place(NamedTuple):
    """A row, a cell or the foundations. `slot` counts from 0; players count from 1."""

    kind: Literal["row", "cell", "home"]
    slot: int = 0

    @property
    def name(self) -> str:
        if self.kind == "row":
            return gettext("row {row}", row=self.slot + 1)
        if self.kind == "cell":
            return gettext("cell {cell}", cell=self.slot + 1)
        # Translators: the foundations, as a place that a card goes to.
        return pgettext("place", "home")

    def __str__(self) -> str:
        if self.kind == "home":
            return "f"
        return f"{'c' if self.kind == 'cell' else ''}{self.slot + 1}"


ROWS = tuple(Place("row", slot) for slot in range(8))
CELLS = tuple(Place("cell", slot) for slot in range(8))
HOME = Place("home")
PLACE_BY_TEXT = {str(place): place for place in (*ROWS, *CELLS, HOME)}


class Move(NamedTuple):
    """One card moved once. It names the card, so that it can be taken back."""

    card: Card
    source: Place
    target: Place

    def __str__(self) -> str:
        return f"{self.source} {self.target}"


def write_moves(moves: Iterable[Move]) -> str:
    """The written form of a list of moves: `3 f, 2 7`."""
    return ", ".join(map(str, moves))


@dataclass(frozen=True, slots=True)
class Position:
    variant: Variant
    rows: tuple[tuple[Card, ...], ...]
    """Eight rows, each from its inner card to its outer one."""
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]
    """The top rank of each suit's foundation, 0 while it is empty."""

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return self.cards_home == len(DECK)

    @property
    def places(self) -> tuple[Place, ...]:
        """The rows and cells of this game."""
        return ROWS + CELLS[: len(self.cells)]

    def cards_at(self, place: Place) -> tuple[Card, ...]:
        """The cards of a row or a cell, inner card first."""
        if place.kind == "row":
            return self.rows[place.slot]
        card = self.cells[place.slot]
        return (card,) if card else ()

    def outer(self, place: Place) -> Card | None:
        """The card that can be picked up from a row or a cell."""
        if place.kind == "cell":
            return self.cells[place.slot]
        row = self.rows[place.slot]
        return row[-1] if row else None

    def needed(self, suit: Suit) -> Card | None:
        """The next card for a foundation, or None once it is complete."""
        rank = self.foundations[suit]
        return Card(rank + 1, suit) if rank < KING else None

    def place_of(self, card: Card) -> Place:
        return next((place for place in self.places if card in self.cards_at(place)), HOME)

    def after(self, *moves: Move) -> "Position":
        """The position after moves that are known to be legal."""
        rows, cells, foundations = list(self.rows), list(self.cells), list(self.foundations)
        for card, source, target in moves:
            if source.kind == "row":
                rows[source.slot] = rows[source.slot][:-1]
            elif source.kind == "cell":
                cells[source.slot] = None
            else:
                foundations[card.suit] -= 1
            if target.kind == "row":
                rows[target.slot] += (card,)
            elif target.kind == "cell":
                cells[target.slot] = card
            else:
                foundations[card.suit] += 1
        return Position(self.variant, tuple(rows), tuple(cells), tuple(foundations))

    def before(self, *moves: Move) -> "Position":
        """The position from which these moves led here."""
        return self.after(*(Move(card, target, source) for card, source, target in moves[::-1]))


def rest_of_win(position: Position, line: tuple[Move, ...]) -> tuple[Move, ...]:
    """What remains of a winning line from this position; nothing if it does not pass through."""
    empty_cells = (None,) * len(position.cells)
    here = Position(position.variant, ((),) * len(ROWS), empty_cells, (KING,) * len(Suit))
    for start in reversed(range(len(line))):
        here = here.before(line[start])
        if here == position:
            return line[start:]
    return ()
