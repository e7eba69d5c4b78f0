"""Board text, the format of Freecell Solver, so that positions pass both ways."""

import re
import unicodedata
from collections import Counter

from bot.engine.cards import DECK, RANK_LETTERS, Card, Suit, card_named
from bot.engine.errors import NotUnderstood, quoted
from bot.engine.position import ROWS, Position
from bot.engine.variants import VARIANTS, Variant

_HEADING = re.compile(r"(?:(?P<home>found(?:ation)?s?)|free ?cells?|fc)\b\s*:?", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f\u200b"))


def write_board(position: Position) -> str:
    ranks = "0" + RANK_LETTERS
    tops = (f"{suit.letter}-{ranks[position.foundations[suit]]}" for suit in Suit)
    lines = [["Foundations:", *tops]]
    if position.cells:
        lines.append(["Freecells:", *(card.code if card else "-" for card in position.cells)])
    lines += [[":", *(card.code for card in row)] for row in position.rows]
    return "".join(" ".join(line) + "\n" for line in lines)


def read_board(variant: Variant, text: str) -> Position:
    """Read a position. Without a Foundations line, each suit is home up to its first card."""
    foundations: tuple[int, ...] | None = None
    cells: list[Card | None] = []
    rows = []
    text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        heading = _HEADING.match(line)
        words = line[heading.end() if heading else 0 :].removeprefix(":").split()
        if heading and heading["home"]:
            foundations = _read_foundations(words, number)
        elif heading:
            cells = [None if word == "-" else _read_card(word, number) for word in words]
        elif line:
            rows.append(tuple(_read_card(word, number) for word in words))
    if len(rows) != len(ROWS):
        raise NotUnderstood(
            f"A board has {len(ROWS)} rows, and this one has {len(rows)}. An empty row is “:”."
        )
    if any(cells[variant.cells :]):
        roomier = [other.key for other in VARIANTS.values() if not any(cells[other.cells :])]
        advice = f" Name its variant: {' or '.join(roomier)}." if roomier else ""
        raise NotUnderstood(
            f"{variant.name} has {variant.cells or 'no'} cells, and this board uses more.{advice}"
        )
    cells = (cells + [None] * variant.cells)[: variant.cells]
    laid = [card for row in rows for card in row] + [card for card in cells if card]
    foundations = foundations or _implied_foundations(laid)
    _require_one_deck(laid + [card for card in DECK if card.rank <= foundations[card.suit]])
    return Position(variant, tuple(rows), tuple(cells), foundations)


def _read_card(word: str, line: int) -> Card:
    card = card_named(word)
    if card is None:
        raise NotUnderstood(f"Line {line}: {quoted(word)} is not a card, such as 7H or TS.")
    return card


def _read_foundations(words: list[str], line: int) -> tuple[int, ...]:
    tops = [0] * len(Suit)
    for word in words:
        suit, _, rank = word.partition("-")
        card = card_named(("A" if rank == "0" else rank) + suit)
        if card is None:
            raise NotUnderstood(f"Line {line}: {quoted(word)} is not a foundation, such as H-3.")
        tops[card.suit] = 0 if rank == "0" else card.rank
    return tuple(tops)


def _implied_foundations(laid: list[Card]) -> tuple[int, ...]:
    return tuple(
        min((card.rank for card in laid if card.suit == suit), default=len(RANK_LETTERS) + 1) - 1
        for suit in Suit
    )


def _require_one_deck(cards: list[Card]) -> None:
    counts = Counter(cards)
    faults = [
        f"{fault}: {' '.join(card.code for card in named)}"
        for fault, named in (
            ("doubled", [card for card in DECK if counts[card] > 1]),
            ("missing", [card for card in DECK if not counts[card]]),
        )
        if named
    ]
    if faults:
        raise NotUnderstood(f"The board is not one deck ({'; '.join(faults)}).")
