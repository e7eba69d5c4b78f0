"""Tells what a wrong move in a lesson did."""

from bot.i18n import N_, gettext, listing
from bot.modes.learn.consequences import Consequence, Harm

_HARMS = {
    Harm.NOT_SENT_HOME: N_("{moved} could have gone home."),
    Harm.COVERED: N_("Now {needed} is covered and cannot go home until {moved} moves again."),
    Harm.BURIED: N_("That buries {needed} under {cards}."),
    Harm.PASSED_OVER: N_("{needed} is the card to send home next."),
    Harm.STILL_UNDER: N_("{needed} is still under {cards}."),
    Harm.COVER_STILL_STUCK: N_("{outer}, which covers {needed}, still has nowhere to go."),
    Harm.COVER_NOW_STUCK: N_("Now {outer}, which covers {needed}, has nowhere to go."),
}


def consequence_words(consequence: Consequence) -> str:
    """Return the harm, for showing after the move itself."""
    moved, needed, cover = consequence.moved, consequence.needed, consequence.cover
    return gettext(
        _HARMS[consequence.harm],
        moved=moved,
        needed=needed,
        cards=listing([str(card) for card in cover]),
        outer=cover[-1] if cover else needed,
    )
