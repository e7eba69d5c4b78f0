"""A card is the number 4 * rank + suit, and a set of cards is an integer with those bits set."""

NO_CARD = 0
FIRST_KING = 4 * 13
SUIT = 0x11_1111_1111_1111
"""One card of each rank, and the foundation below the ace."""
FOUNDATIONS = 0xF
"""The four foundations count as cards of rank 0 that are always home."""
ALL_CARDS = SUIT * 0xF


def lowest(cards: int) -> int:
    """The lowest card of a set that is not empty. Compiled, this is one instruction."""
    return (cards & -cards).bit_length() - 1


def count(cards: int) -> int:
    """How many cards a set has. Compiled, this is one instruction."""
    return cards.bit_count()


def bit_length(number: int) -> int:
    """Compiled, this is one instruction."""
    return number.bit_length()


def same_rank(card: int) -> int:
    return 0xF << (card & ~3)


def higher_ranks(card: int) -> int:
    return ALL_CARDS & (-16 << (card & ~3))


def higher_in_suit(card: int) -> int:
    return higher_ranks(card) & (SUIT << (card & 3))


def without_suits(cards: int) -> int:
    """The ranks of a set, each as its card of the first suit."""
    pairs = cards | cards >> 1
    return (pairs | pairs >> 2) & SUIT


def scrambled(word: int) -> int:
    """A 32-bit hash. It is the same whether or not products wrap at 64 bits."""
    mixed = ((word ^ word >> 29) * 0x2545_F491_4F6C_DD1D) & 0x7FFF_FFFF_FFFF_FFFF
    mixed = ((mixed ^ mixed >> 32) * 0x5851_F42D_4C95_7F2D) & 0x7FFF_FFFF_FFFF_FFFF
    return (mixed ^ mixed >> 31) & 0xFFFF_FFFF
