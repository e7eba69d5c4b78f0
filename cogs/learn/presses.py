"""The buttons of lessons, puzzles and challenges that no other extension offers."""

from cogs.ui.press import Id, Press
from cogs.ui.presses import OfGame


class ChallengeChannel(OfGame, verb="dare", command="puzzle"):
    """Posts a finished puzzle for the channel to try."""


class AcceptChallenge(Press, verb="try", command="puzzle"):
    challenge_id: Id
    after: Id | None = None
    """The game of the rated puzzle that the player has agreed to leave for it."""
