"""The 52 cards, and how they are written."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.i18n import N_, gettext

ACE, KING = 1, 13
RANK_LETTERS = "A23456789TJQK"
RANK_NAMES = (
    "ace", "two", "three", "four", "five", "six", "seven",
    "eight", "nine", "ten", "jack", "queen", "king",
)  # fmt: skip
"""As they are typed in a move, in any language."""
_ANY_OF_RANK = (
    # Translators: these thirteen mean any card of a rank, as in "6♥ needs a seven".
    N_("an ace"), N_("a two"), N_("a three"), N_("a four"), N_("a five"), N_("a six"),
    N_("a seven"), N_("an eight"), N_("a nine"), N_("a ten"), N_("a jack"), N_("a queen"),
    N_("a king"),
)  # fmt: skip


class Suit(IntEnum):
    """The suits, in the order of the foundations from top to bottom."""

    HEARTS = 0
    CLUBS = 1
    DIAMONDS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "HCDS"[self]

    @property
    def symbol(self) -> str:
        return "♥♣♦♠"[self]


class Card(NamedTuple):
    rank: int
    suit: Suit

    @property
    def face(self) -> str:
        """The rank as it is printed on the card: `A`, `7`, `10`."""
        return "10" if self.rank == 10 else RANK_LETTERS[self.rank - 1]

    @property
    def code(self) -> str:
        """The two letters of board text: `TH`."""
        return _CODES[self]

    def __str__(self) -> str:
        return _NAMES[self]

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True, slots=True)
class AnyOfRank:
    """A card of this rank, whatever its suit."""

    rank: int

    def __str__(self) -> str:
        return gettext(_ANY_OF_RANK[self.rank - 1])


DECK = tuple(Card(rank, suit) for suit in Suit for rank in range(ACE, KING + 1))
_CODES = {card: RANK_LETTERS[card.rank - 1] + card.suit.letter for card in DECK}
_NAMES = {card: card.face + card.suit.symbol for card in DECK}
CARD_BY_CODE = {card.code: card for card in DECK}

_SPELLINGS = {
    (rank + suit).casefold(): card
    for card in DECK
    for rank in (card.face, card.code[0])
    for suit in (card.suit.letter, card.suit.symbol, "♡♧♢♤"[card.suit])
}


def card_named(text: str) -> Card | None:
    """The card that `TH`, `10h` or `10♥` names, if it names one."""
    return _SPELLINGS.get(text.casefold())
