"""The games, each one record of its rules and its deal. Nothing else branches on their names.

A new one needs its record in `VARIANTS`, and then `python -m tools.make_variant KEY`.
"""

from dataclasses import dataclass

from bot.engine.errors import NotUnderstood, quoted
from bot.i18n import N_, gettext, listing


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    """What commands, files and the database call it. It is the name in lower case, hyphenated."""
    label: str
    """Its name, marked with `N_`."""
    description: str
    """A sentence on what sets it apart, marked with `N_`."""
    cells: int = 0
    builds_in_suit: bool = False
    only_kings_fill_rows: bool = False
    aces_start_home: bool = False
    deals_cards_home: bool = False
    """A card that fits a foundation as it is dealt goes home, and its row misses that turn."""
    dealt_cells: tuple[int, ...] = ()
    """The cells, counted from 0, that get the last cards of the deck. The rows get the others."""

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return gettext(self.label)

    @property
    def summary(self) -> str:
        return gettext(self.description)


STREETS_AND_ALLEYS = Variant(
    "streets-and-alleys",
    N_("Streets and Alleys"),
    N_("All 52 cards are dealt to the rows."),
)
BELEAGUERED_CASTLE = Variant(
    "beleaguered-castle",
    N_("Beleaguered Castle"),
    N_("The aces start at home."),
    aces_start_home=True,
)
CITADEL = Variant(
    "citadel",
    N_("Citadel"),
    N_("The aces start at home, and so does any card that fits as it is dealt."),
    aces_start_home=True,
    deals_cards_home=True,
)
EIGHT_OFF = Variant(
    "eight-off",
    N_("Eight Off"),
    N_(
        "Eight cells hold a card each, rows build down in suit, and only a king fills an empty row."
    ),
    cells=8,
    builds_in_suit=True,
    only_kings_fill_rows=True,
    dealt_cells=(0, 2, 4, 6),
)

VARIANTS = {v.key: v for v in (STREETS_AND_ALLEYS, BELEAGUERED_CASTLE, CITADEL, EIGHT_OFF)}
DEFAULT_VARIANT = STREETS_AND_ALLEYS


def variant_named(text: str) -> Variant:
    """The variant that `eight-off`, `eight_off` or `Eight Off` names."""
    key = "-".join(text.casefold().replace("_", " ").split())
    if key not in VARIANTS:
        raise NotUnderstood(
            N_("{text} is not a variant. There are: {keys}."),
            text=quoted(text),
            keys=listing(list(VARIANTS), "unit"),
        )
    return VARIANTS[key]
