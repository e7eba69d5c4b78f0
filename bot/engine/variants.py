"""The four games, as data. Nothing else branches on a variant's name."""

from dataclasses import dataclass

from bot.engine.errors import NotUnderstood, quoted


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    name: str
    summary: str
    cells: int = 0
    builds_in_suit: bool = False
    only_kings_fill_rows: bool = False
    aces_start_home: bool = False
    deals_cards_home: bool = False
    """A card that fits a foundation as it is dealt goes home, and its row misses that turn."""


STREETS_AND_ALLEYS = Variant(
    "streets-and-alleys",
    "Streets and Alleys",
    "All 52 cards are dealt to the rows.",
)
BELEAGUERED_CASTLE = Variant(
    "beleaguered-castle",
    "Beleaguered Castle",
    "The aces start at home.",
    aces_start_home=True,
)
CITADEL = Variant(
    "citadel",
    "Citadel",
    "The aces start at home, and so does any card that fits as it is dealt.",
    aces_start_home=True,
    deals_cards_home=True,
)
EIGHT_OFF = Variant(
    "eight-off",
    "Eight Off",
    "Eight cells hold a card each, rows build down in suit, and only a king fills an empty row.",
    cells=8,
    builds_in_suit=True,
    only_kings_fill_rows=True,
)

VARIANTS = {v.key: v for v in (STREETS_AND_ALLEYS, BELEAGUERED_CASTLE, CITADEL, EIGHT_OFF)}
DEFAULT_VARIANT = STREETS_AND_ALLEYS


def variant_named(text: str) -> Variant:
    """The variant that `eight-off`, `eight_off` or `Eight Off` names."""
    key = "-".join(text.casefold().replace("_", " ").split())
    if key not in VARIANTS:
        raise NotUnderstood(f"{quoted(text)} is not a variant. There are: {', '.join(VARIANTS)}.")
    return VARIANTS[key]
