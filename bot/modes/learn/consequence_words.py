"""Tells what a wrong move in a lesson did."""

from bot.engine.goals import Goal
from bot.i18n import N_, gettext, listing, ngettext
from bot.modes.learn.consequences import Consequence, Harm, Landing

_LANDINGS = {
    Landing.HOME: N_("{moved} went home."),
    Landing.ON_A_BASE: N_("{moved} went onto {base}."),
    Landing.CELL: N_("{moved} went into a cell."),
    Landing.EMPTY_ROW: N_("{moved} went into an empty row."),
    Landing.ONLY_EMPTY_ROW: N_("{moved} went into the only empty row."),
}
_HARMS = {
    # Translators: "it" is the card that has just moved.
    Harm.NOT_SENT_HOME: N_("It could have gone home."),
    Harm.COVERED: N_("Now {needed} is covered and cannot go home until {moved} moves again."),
    Harm.BURIED: N_("That buries {needed} under {cards}."),
    Harm.PASSED_OVER: N_("But {needed} is the card to send home next."),
    Harm.STILL_UNDER: N_("{needed} is still under {cards}."),
    Harm.COVER_STILL_STUCK: N_("{outer}, which covers {needed}, still has nowhere to go."),
    Harm.COVER_NOW_STUCK: N_("Now {outer}, which covers {needed}, has nowhere to go."),
}


def consequence_words(consequence: Consequence, goal: Goal) -> str:
    """Return three sentences: where the card went, the harm, and that too few moves are left."""
    moved, needed, cover = consequence.moved, consequence.needed, consequence.cover
    went = gettext(_LANDINGS[consequence.landing], moved=moved, base=consequence.base)
    harm = gettext(
        _HARMS[consequence.harm],
        moved=moved,
        needed=needed,
        cards=listing([str(card) for card in cover]),
        outer=cover[-1] if cover else needed,
    )
    return " ".join([went, harm, _too_few(consequence.moves_left, goal)])


def _too_few(moves_left: int, goal: Goal) -> str:
    if not moves_left:
        return gettext("No moves are left to bring {card} home.", card=goal.card)
    return ngettext(
        "One move is left, which is too few to bring {card} home.",
        "The {count} moves that are left are too few to bring {card} home.",
        moves_left,
        card=goal.card,
    )
