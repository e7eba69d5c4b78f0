"""What the daily refuses, and what it asks before it goes on."""

from bot.engine.errors import Refusal
from bot.i18n import N_
from bot.model.games import GameRecord
from bot.model.steps import HISTORY, NEW, RESUME, Advised, Step
from bot.service.errors import FinishFirst

_DAILY = Step(N_("{command} opens today's daily."), "daily")


class _FinishDailyFirst(FinishFirst):
    """The base of the refusals that lead back to a daily which can still be won late."""

    message: str

    def __init__(self, record: GameRecord) -> None:
        super().__init__(self.message, record)


class NoServer(Advised):
    message = N_(
        "A day's deal and its leaderboard belong to a server that has added Alleys. "
        "The puzzles work anywhere."
    )
    steps = (_DAILY, NEW)


class NeverDealt(Refusal):
    message = N_("This server has no daily on record for that day.")


class UnreadableDate(Refusal):
    message = N_("I can't read {typed} as a day. Pick one from the list, or write it as {example}.")


class NotYet(Refusal):
    message = N_("That day has not come yet.")


class BeforeTheFirst(Refusal):
    message = N_("The first daily here was on {first}.")


class NotADaily(Advised):
    message = N_("That game is no longer part of a server's daily.")
    steps = (_DAILY,)


class DailyClosed(Advised):
    message = N_("That daily has closed.")
    steps = (_DAILY, RESUME)


# Keeping an open daily's secrets


class DealIsSecret(Advised):
    message = N_("That deal is not to be had while its daily is being played.")
    steps = (NEW,)


class LockedUntilEnded(_FinishDailyFirst):
    message = N_(
        "A daily's review, replay and export are locked until you have won it or resigned it."
    )


class LockedUntilClosed(Advised):
    message = N_("A daily's review, replay and export are locked until the day closes.")
    steps = (HISTORY,)


class LockedUntilClosedAndEnded(Advised):
    message = N_(
        "A daily's review, replay and export are locked until the day has closed and your game "
        "has ended."
    )
    steps = (HISTORY,)


# Questions


class HintFixesRank(Refusal):
    message = N_(
        "After a hint, more cards earn no points: the deal's score stays at {cards_home}. "
        "It costs no streak. Take the hint?"
    )


class HintMarksAssisted(Refusal):
    message = N_(
        "After a hint, whatever you achieve in this daily is assisted. An assisted win "
        "still keeps your streak. Take the hint?"
    )


class ResigningIsFinal(Refusal):
    message = N_(
        "This daily's day has closed, so resigning is final: you could no longer win it to keep "
        "your streak. Resign?"
    )


# Sharing and striking


class NothingToShare(Refusal):
    message = N_("Only a daily that has been played has a result to share.")


class SharedElsewhere(Refusal):
    message = N_("A result is shared in the server whose daily it is.")


class NotAModerator(Refusal):
    message = N_("That needs Manage Messages or Manage Server.")


class ResultDeleted(Refusal):
    message = N_("That result has been deleted.")


# Looking back on a day


class StillOpen(Refusal):
    message = N_("That daily is still being played.")


class OwnDailyUnfinished(_FinishDailyFirst):
    message = N_("You can still finish your own daily on that deal, so win it or resign it first.")


class NotPlayed(Refusal):
    message = N_("You did not play that daily, so you have no game to review.")


class NoWinner(Refusal):
    message = N_("There is no game to watch: nobody in first place played its deal.")


class PrivateWinner(Refusal):
    message = N_("The winner plays in private, so their game is not shown.")
