"""What each puzzle's idea teaches, for a player who has just finished one."""

from bot.i18n import N_, gettext
from bot.model.puzzles import Idea

_WORDS = {
    Idea.RUN_IN_STEPS: N_("A run moves in steps: set its outer card aside, then bring it back."),
    Idea.TWO_BASES: N_("Of two bases, cover the one that you will not need."),
    Idea.MAKING_ROOM: N_("When a card has nowhere to go, clear a short row."),
    Idea.FREEING_A_CELL: N_("When the cells are full, play a card out of one."),
    Idea.PARKING: N_("Give an empty row to the card that needs it most."),
    Idea.UNCOVERING_A_BASE: N_("When a card has nowhere to go, dig out a base for it."),
    Idea.MOVING_A_BASE: N_("Move a base to where it belongs before you build on it."),
    Idea.CLEARING_HOME: N_("Sending another card home can clear the way."),
    Idea.USING_CELLS: N_("A cell takes the card that is in the way anywhere else."),
}


def idea_words(idea: Idea) -> str:
    """Return the idea as one sentence of advice."""
    return gettext(_WORDS[idea])
