"""The rules, for a player who has never seen the game."""

from bot.engine.position import Position
from bot.engine.rules import automatic_moves
from bot.engine.variants import VARIANTS, Variant
from bot.i18n import N_, gettext

RULES = N_(
    "Bring all 52 cards home: each suit builds from ace to king on its foundation, in the centre. "
    "Only the outer card of a row moves. It can go home, onto an outer card one rank higher in any "
    "suit, or into an empty row. With empty rows to spare, a descending run moves in one go."
)
ADVICE = N_(
    "Find the aces and twos first, and do not bury low cards. An empty row is the most valuable "
    "thing on the table. Plan backwards from the card that you need."
)
COACH = N_("The coach tells you if a move loses the game, and a win after that counts as assisted.")
TERMS = N_(
    "Par is the length of the shortest win that the solver found. "
    "A result is assisted if it came after help with that deal, such as a hint or a review."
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

# By whether rows build in suit, whether there are cells, and whether only kings fill rows.
_IN_A_LINE = {
    (False, False, False): N_(
        "Outer cards go home from ace to king, onto the next rank up in any suit, "
        "or into an empty row."
    ),
    (False, False, True): N_(
        "Outer cards go home from ace to king, onto the next rank up in any suit, "
        "or (kings only) into an empty row."
    ),
    (False, True, False): N_(
        "Outer cards go home from ace to king, onto the next rank up in any suit, "
        "into a free cell, or into an empty row."
    ),
    (False, True, True): N_(
        "Outer cards go home from ace to king, onto the next rank up in any suit, "
        "into a free cell, or (kings only) into an empty row."
    ),
    (True, False, False): N_(
        "Outer cards go home from ace to king, onto the next rank up of their suit, "
        "or into an empty row."
    ),
    (True, False, True): N_(
        "Outer cards go home from ace to king, onto the next rank up of their suit, "
        "or (kings only) into an empty row."
    ),
    (True, True, False): N_(
        "Outer cards go home from ace to king, onto the next rank up of their suit, "
        "into a free cell, or into an empty row."
    ),
    (True, True, True): N_(
        "Outer cards go home from ace to king, onto the next rank up of their suit, "
        "into a free cell, or (kings only) into an empty row."
    ),
}


def variant_rules() -> list[str]:
    """Return a line on each variant."""
    return [
        gettext("{variant}: {summary}", variant=variant.name, summary=variant.summary)
        for variant in VARIANTS.values()
    ]


def in_a_line(variant: Variant) -> str:
    """Return a variant's rules as one sentence."""
    return gettext(
        _IN_A_LINE[variant.builds_in_suit, variant.cells > 0, variant.only_kings_fill_rows]
    )


def example(position: Position, command: str = "{}") -> str:
    """Return a sentence on how to type a move, which `command` wraps as a front end needs.

    It shows a real move only if that sends a safe card home. Any other might lose the game, and
    to vouch for one would be a hint.
    """
    safe = automatic_moves(position)
    if not safe:
        return forms(position, command)
    typed, card, source = command.format(safe[0]), safe[0].card, safe[0].source
    if source.kind == "cell":
        message = N_("{typed} plays cell {place}'s {card} home.")
    else:
        message = N_("{typed} plays row {place}'s {card} home.")
    return gettext(message, typed=typed, place=source.slot + 1, card=card)


def forms(position: Position, command: str = "{}") -> str:
    """Return a sentence on how to type a move, which names no move on the table."""
    # Translators: stands for the two places of a typed move.
    typed = command.format(gettext("FROM TO"))
    if position.cells:
        # Translators: c and f are typed as they are, in every language.
        return gettext(
            "{typed}, where each is a row from 1 to 8, c for a free cell, or f for home.",
            typed=typed,
        )
    # Translators: f is typed as it is, in every language.
    return gettext("{typed}, where each is a row from 1 to 8, or f for home.", typed=typed)
