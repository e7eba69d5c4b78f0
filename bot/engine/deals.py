"""Numbered deals, laid out as PySolFC lays them."""

import unicodedata

from pysol_cards.cards import createCards, ms_rearrange
from pysol_cards.random import LCRandom31, MTRandom

from bot.engine.cards import ACE, CARD_BY_CODE, RANK_LETTERS, Card, Suit
from bot.engine.errors import NotUnderstood, quoted
from bot.engine.position import ROWS, Position
from bot.engine.variants import Variant

LAST_DEAL = 10**20 - 1
# PySolFC changes generator here. The `shuffle` of pysol-cards changes one deal later.
_FIRST_TWISTER_DEAL = 32000


def read_deal_number(text: str) -> int:
    """The deal that `100024`, `#100024` or `100,024` names."""
    plain = unicodedata.normalize("NFKC", text).strip().strip("`").removeprefix("#")
    head, *thousands = plain.replace(",", " ").split() or [""]
    digits = head + "".join(thousands)
    if (
        digits.isascii()
        and digits.isdigit()
        and all(len(group) == 3 for group in thousands)
        and 0 < len(digits := digits.lstrip("0")) <= len(str(LAST_DEAL))
    ):
        return int(digits)
    raise NotUnderstood(f"{quoted(text)} is not a deal number. Deals run from 1 to {LAST_DEAL}.")


def deal(variant: Variant, number: int) -> Position:
    if not 1 <= number <= LAST_DEAL:
        raise NotUnderstood(f"There is no deal {number}. Deals run from 1 to {LAST_DEAL}.")
    cards = _shuffled(number)
    foundations = [0] * len(Suit)
    if variant.aces_start_home:
        foundations = [ACE] * len(Suit)
        cards = [card for card in cards if card.rank != ACE]
    cells: list[Card | None] = [None] * variant.cells
    if cells:
        in_rows = len(cards) - variant.cells // 2
        cards, cells[::2] = cards[:in_rows], cards[in_rows:]
    rows: list[list[Card]] = [[] for _ in ROWS]
    for turn, card in enumerate(cards):
        if variant.deals_cards_home and card.rank == foundations[card.suit] + 1:
            foundations[card.suit] += 1
        else:
            rows[turn % len(rows)].append(card)
    return Position(variant, tuple(map(tuple, rows)), tuple(cells), tuple(foundations))


def _shuffled(number: int) -> list[Card]:
    """The deck in the order in which it is dealt."""
    deck = createCards(1)
    if number < _FIRST_TWISTER_DEAL:
        deck = LCRandom31(number).shuffle(ms_rearrange(deck))
    else:
        deck = MTRandom(number).shuffle(deck)
    return [CARD_BY_CODE[RANK_LETTERS[card.rank - 1] + "CSHD"[card.suit]] for card in deck[::-1]]
