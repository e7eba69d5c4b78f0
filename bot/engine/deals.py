"""Numbered deals, laid out as PySolFC lays them."""

import re

from pysol_cards.cards import createCards, ms_rearrange
from pysol_cards.random import LCRandom31, MTRandom

from bot.engine.cards import ACE, CARD_BY_CODE, RANK_LETTERS, Card, Suit
from bot.engine.errors import NotUnderstood, quoted
from bot.engine.keyboards import advice_on_letters, plain
from bot.engine.position import ROWS, Position
from bot.engine.variants import Variant
from bot.i18n import N_

LAST_DEAL = 10**20 - 1
# PySolFC changes generator here. The `shuffle` of pysol-cards changes one deal later.
_FIRST_TWISTER_DEAL = 32000
_DEAL_NUMBER = re.compile(
    r"(?:no\.?)?[#\s,]*(?P<ms>ms ?)?(?P<digits>[0-9]+(?:(?:[\s,]+|[-._'])[0-9]+)*)l?[\s,.!]*"
)


def read_deal_number(text: str) -> int:
    """The deal that `100024`, `#100,024`, `1.000.000`, `12345-67890` or `ms24` names.

    As in PySolFC, the marks between digits mean nothing. Unlike there, `1.5` is not deal 15.
    """
    match = _DEAL_NUMBER.fullmatch(plain(text).strip().strip("`'\"").lower())
    groups = re.findall(r"[0-9]+", match["digits"]) if match else []
    digits = "".join(groups).lstrip("0")
    fraction = len(groups) > 1 and len(groups[-1]) < 3
    if not match or fraction or not 0 < len(digits) <= len(str(LAST_DEAL)):
        unread = NotUnderstood(N_("{text} is not a deal number."), text=quoted(text))
        raise unread.followed_by(advice_on_letters(text), _range_of_deals())
    if match["ms"] and int(digits) >= _FIRST_TWISTER_DEAL:
        raise NotUnderstood(
            N_(
                "{text} is shuffled as in Microsoft FreeCell, and here only deals 1 to {last} are. "
                "Deal {deal} has another layout."
            ),
            text=quoted(text),
            last=_FIRST_TWISTER_DEAL - 1,
            deal=int(digits),
        )
    return int(digits)


def deal(variant: Variant, number: int) -> Position:
    if not 1 <= number <= LAST_DEAL:
        missing = NotUnderstood(N_("There is no deal {deal}."), deal=number)
        raise missing.followed_by(_range_of_deals())
    cards = _shuffled(number)
    foundations = [0] * len(Suit)
    if variant.aces_start_home:
        foundations = [ACE] * len(Suit)
        cards = [card for card in cards if card.rank != ACE]
    cells: list[Card | None] = [None] * variant.cells
    for slot in reversed(variant.dealt_cells):
        cells[slot] = cards.pop()
    rows: list[list[Card]] = [[] for _ in ROWS]
    for turn, card in enumerate(cards):
        if variant.deals_cards_home and card.rank == foundations[card.suit] + 1:
            foundations[card.suit] += 1
        else:
            rows[turn % len(rows)].append(card)
    return Position(variant, tuple(map(tuple, rows)), tuple(cells), tuple(foundations))


def _range_of_deals() -> NotUnderstood:
    return NotUnderstood(N_("Deals run from 1 to {last}."), last=LAST_DEAL)


def _shuffled(number: int) -> list[Card]:
    """The deck in the order in which it is dealt."""
    deck = createCards(1)
    if number < _FIRST_TWISTER_DEAL:
        deck = LCRandom31(number).shuffle(ms_rearrange(deck))
    else:
        deck = MTRandom(number).shuffle(deck)
    return [CARD_BY_CODE[RANK_LETTERS[card.rank - 1] + "CSHD"[card.suit]] for card in deck[::-1]]
