"""The rules, for a player who has never seen the game."""

from bot.engine.variants import VARIANTS, Variant
from bot.i18n import N_, gettext
from bot.presentation.words import prose

RULES = N_(
    "Bring all 52 cards home: each suit builds from ace to king on its foundation, in the centre. "
    "Only the outer card of a row moves. It can go home, onto an outer card one rank higher in any "
    "suit, or into an empty row. With empty rows to spare, a descending run moves in one go."
)
ADVICE = N_(
    "Find the aces and twos first, and do not bury low cards. An empty row is the most valuable "
    "thing on the table. Plan backwards from the card that you need."
)
TERMS = N_(
    "Par is the shortest win known, with each card's move counted. A win is assisted after help "
    "with that deal: a hint, a review or the coach's warning. Three wins without help lead to the "
    "next level. A win has two stars without help, and three if also under par. "
    "At a shared table, a hint or a losing move counts as a mistake. A daily "
    "scores 16 for each puzzle at the first try, 8 at a later one, and 1 for each card home in its "
    "deal before any help. Finishing its puzzles, or winning its deal, keeps your streak."
)
NOTATION = (
    ("3 f", N_("row 3's card goes home")),
    ("2 7", N_("row 2 onto row 7")),
    ("6h 7c", N_("6♥ onto 7♣")),
    ("9s e", N_("9♠, and the run on it, into an empty row")),
    ("5 c", N_("row 5 into a free cell")),
    ("3 f, 2 7", N_("several moves at once")),
)
"""Moves as they are typed, each with what it means."""

# By whether rows build in suit, and whether there are cells.
_MOVES = {
    (False, False): N_("Outer cards move home, onto a card one higher, or into an empty row."),
    (False, True): N_("Outer cards move home, into cells, or onto a card one higher."),
    (True, False): N_(
        "Outer cards move home, onto their suit's next higher card, or into empty rows."
    ),
    (True, True): N_("Outer cards move home, into cells, or onto their suit's next higher card."),
}


def variant_rules() -> list[str]:
    """Return a line on each variant."""
    return [
        gettext("{variant}: {summary}", variant=variant.name, summary=variant.summary)
        for variant in VARIANTS.values()
    ]


def in_brief(variant: Variant) -> str:
    """Return the goal and the moves of a variant, in as few words as will do."""
    return prose(gettext("Bring all cards home, ace to king."), moves_in_brief(variant))


def moves_in_brief(variant: Variant) -> str:
    kings = gettext("Only kings fill empty rows.") if variant.only_kings_fill_rows else ""
    return prose(gettext(_MOVES[variant.builds_in_suit, variant.cells > 0]), kings)
