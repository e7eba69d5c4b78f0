"""What lessons and puzzles turn down, and the one question that they ask."""

from bot.engine.errors import Refusal
from bot.i18n import N_
from bot.model.steps import RESUME, RETRY, REVIEW, Advised


class OneCardAtATime(Refusal):
    message = N_("Here the cards move one at a time, and each move counts.")


class NoHints(Refusal):
    message = N_("There are no hints here, but you can ask for the solution.")


class ForWholeGames(Refusal):
    message = N_("That is for whole games.")


class AttemptOver(Advised):
    message = N_("This attempt is over.")
    steps = (RETRY, RESUME)


class NoSolution(Advised):
    message = N_("Only a puzzle or a lesson has a solution to show.")
    steps = (REVIEW,)


class PuzzleUnfinished(Refusal):
    message = N_("Finish the puzzle first.")


class LeavingIsAMiss(Refusal):
    message = N_(
        "You are in the middle of a rated puzzle, and to leave it counts as a miss. Leave it?"
    )
