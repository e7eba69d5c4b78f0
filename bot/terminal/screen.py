"""The table in coloured text, laid out as on the felt where the terminal is wide enough."""

from rich.console import Console
from rich.text import Text

from bot.engine.cards import Card, Suit
from bot.engine.position import CELLS, ROWS, Place
from bot.i18n import gettext
from bot.model.players import Preferences
from bot.presentation.scene import Scene
from bot.render.text import text_table

_FOUR_INKS = {
    Suit.HEARTS: "red3",
    Suit.CLUBS: "dark_green",
    Suit.DIAMONDS: "blue3",
    Suit.SPADES: "grey0",
}
_TWO_INKS = _FOUR_INKS | {Suit.CLUBS: "grey0", Suit.DIAMONDS: "red3"}
_CARD_WIDTH = 4
_LEAST_SIDE = 7 * _CARD_WIDTH


class Screen(Console):
    """The terminal's output. It prints text exactly as given, and tables in colour."""

    def __init__(self) -> None:
        super().__init__(markup=False, highlight=False, emoji=False)
        self.soft_wrap = not self.is_terminal  # a pipe gets whole lines

    def on_broken_pipe(self) -> None:
        # Rich would raise SystemExit, which ends only the event loop's thread.
        raise BrokenPipeError

    def print_scene(self, scene: Scene, preferences: Preferences) -> None:
        self.print()
        self.print(Text(scene.title, "bold"))
        if preferences.text_table:
            self.print(text_table(scene.position))
            return
        for line in _Painter(scene, preferences.four_colour).lines(self.width):
            self.print(line)


class _Painter:
    """Lays a scene out as lines of coloured cards."""

    def __init__(self, scene: Scene, four_colour: bool) -> None:
        self._position, self._marks = scene.position, scene.marks
        self._inks = _FOUR_INKS if four_colour else _TWO_INKS

    def lines(self, width: int) -> list[Text]:
        left, right = ROWS[: len(Suit)], ROWS[len(Suit) :]
        sides = [max(_LEAST_SIDE, *(len(self._row(row)) for row in side)) for side in (left, right)]
        lines = []
        for suit in Suit:
            cards, others = self._row(left[suit], outer_first=True), self._row(right[suit])
            cards.align("right", sides[0])
            others.align("left", sides[1])
            home = self._foundation(suit)
            lines.append(
                Text.assemble(f"{left[suit]} ", cards, "│ ", home, "│ ", others, f"{right[suit]}")
            )
        if len(lines[0]) > width:
            lines = [Text.assemble(f"{row} ", self._row(row)) for row in ROWS]
            lines.append(Text.assemble(gettext("Home"), " ", *map(self._foundation, Suit)))
        cells = zip(CELLS, self._position.cells, strict=False)
        held = [
            Text.assemble(f"{cell} ", self._card(card) if card else " ·  ") for cell, card in cells
        ]
        return [Text(" ").join(held), *lines] if held else lines

    def _row(self, row: Place, outer_first: bool = False) -> Text:
        cards = self._position.cards_at(row)
        return Text().join(map(self._card, cards[::-1] if outer_first else cards))

    def _foundation(self, suit: Suit) -> Text:
        rank = self._position.foundations[suit]
        return self._card(Card(rank, suit)) if rank else Text(f" {suit.symbol}  ", "dim")

    def _card(self, card: Card) -> Text:
        marks, paper = self._marks, "grey100"
        if marks.mistake and card == marks.mistake.card:
            paper = "light_pink1"
        elif marks.hint and card == marks.hint.card:
            paper = "pale_green1"
        elif card == marks.target:
            paper = "orange1"
        elif any(card == move.card for move in marks.last):
            paper = "light_sky_blue1"
        elif card == self._position.needed(card.suit):
            paper = "khaki1"
        return Text.assemble((f"{card!s:>3}", f"bold {self._inks[card.suit]} on {paper}"), " ")
