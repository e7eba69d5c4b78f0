"""What lessons and puzzles turn down, and the one question that they ask."""

from bot.engine.errors import Refusal
from bot.i18n import N_


class PuzzleUnfinished(Refusal):
    message = N_("Finish the puzzle first.")


class LeavingIsAMiss(Refusal):
    message = N_(
        "You are in the middle of a rated puzzle, and to leave it counts as a miss. Leave it?"
    )
