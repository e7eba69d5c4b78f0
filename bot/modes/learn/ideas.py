"""What each puzzle's idea teaches, for a player who has just finished one."""

from bot.i18n import N_, gettext
from bot.modes.learn.puzzle import Idea

_WORDS = {
    Idea.RUN_IN_STEPS: N_(
        "The idea is moving a run in steps. Set the outer card aside, move the card that it lay "
        "on, and then put the two together again."
    ),
    Idea.TWO_BASES: N_(
        "The idea is choosing between two bases. When a card fits on two others, ask which of "
        "those rows you will need again, and cover the other."
    ),
    Idea.MAKING_ROOM: N_(
        "The idea is making room. When a card has nowhere to go, clear a short row first: an "
        "empty row can take a card that nothing else will."
    ),
    Idea.FREEING_A_CELL: N_(
        "The idea is freeing a cell. When all the cells are full, play a card out of one, and the "
        "card that is in your way can take its place."
    ),
    Idea.PARKING: N_(
        "The idea is parking in an empty row. Empty rows are scarce, so work out which card needs "
        "one most before you fill it."
    ),
    Idea.UNCOVERING_A_BASE: N_(
        "The idea is uncovering a base. When a card needs somewhere to go, look for a covered "
        "card one rank higher, and dig that out first."
    ),
    Idea.MOVING_A_BASE: N_(
        "The idea is moving the base first. A card that is built on cannot move, so put it where "
        "it should be before you build on it."
    ),
    Idea.CLEARING_HOME: N_(
        "The idea is clearing the way by sending a card home. A card that goes home takes up no "
        "room, so it can help even when it is not the one that you are after."
    ),
    Idea.USING_CELLS: N_(
        "The idea is using the cells. A cell takes any card and covers nothing, so use one for a "
        "card that would be in the way anywhere else."
    ),
}


def idea_words(idea: Idea) -> str:
    """Two sentences: one names the idea, and one says how to use it."""
    return gettext(_WORDS[idea])
