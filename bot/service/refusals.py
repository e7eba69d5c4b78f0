"""What the shared services turn down or ask, where a front end needs only to say so."""

from bot.engine.errors import Refusal
from bot.i18n import N_
from bot.model.steps import NEW, RESIGN, RESUME, RETRY, REVIEW, TABLE, Advised

# At the table


class GameClosed(Advised):
    message = N_("That game is over.")
    steps = (TABLE,)


class AlreadyResigned(Advised):
    message = N_("You resigned this game.")
    steps = (RETRY, NEW)


class AlreadyWon(Advised):
    message = N_("You have won this game.")
    steps = (NEW,)


class NotOnOffer(Advised):
    message = N_("That move cannot be played here.")
    steps = (TABLE,)


class HintIsHelp(Refusal):
    """The question before the first hint that a player ever takes."""

    message = N_(
        "After a hint, a win on this deal is assisted, and does not count toward the next level. "
        "I ask only this once. Take it?"
    )


class NothingToRetry(Refusal):
    message = N_("The cards lie as they were dealt already.")


class NoTableHere(Advised):
    message = N_("You have no table in play here, so nothing was done.")
    steps = (TABLE,)


# In a puzzle or a lesson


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


# Looking back


class NotFinished(Advised):
    message = N_("That is for a finished game, so play on.")
    steps = (RESIGN,)


class NotReviewed(Advised):
    message = N_("Review that game first.")
    steps = (REVIEW,)


class NoMovesYet(Refusal):
    message = N_("There are no moves to show yet.")


class NothingToReplay(Refusal):
    message = N_("That game has no moves to replay.")


class WouldSpoil(Refusal):
    message = N_(
        "You have a game under way on this deal. This can show its solution, so "
        "whatever you achieve after it is marked as assisted. Look anyway?"
    )


class ReplayInterrupted(Refusal):
    message = N_("The replay was interrupted. Please ask for it again.")


class ReplayQueueFull(Refusal):
    message = N_("Many replays are being made just now. Try again in a moment.")


class NoPublicStatistics(Refusal):
    message = N_("That player has not played yet, or plays in private.")
