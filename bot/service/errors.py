"""Refusals that a front end answers with an offer or a question, and not only with their text."""

from bot.engine.errors import Refusal
from bot.model.advice import Advised, Step
from bot.model.games import GameRecord
from bot.model.players import Caller, Preferences
from bot.model.views import TableView


class NoGame(Advised):
    """The player has no game to act on."""

    def __init__(self, message: str = "You have no game yet.", *steps: Step) -> None:
        super().__init__(message, Step.NEW, *steps)


class GameDeleted(Advised):
    """A button belongs to a game that is no longer stored."""

    def __init__(self) -> None:
        super().__init__("That game has been deleted.", Step.NEW)


class NotYours(Refusal):
    """The player has no seat at this game. `view` is the game from its first seat."""

    def __init__(self, view: TableView) -> None:
        super().__init__("This is another player's game.")
        self.view = view


class NeedsConsent(Refusal):
    """The request cannot be undone. Put this question, and repeat it with `agreed=True`."""

    def __init__(self, question: str, record: GameRecord) -> None:
        super().__init__(question)
        self.seen = record.version


class Unfinished(Refusal):
    """A game would be given up. Put this question, and repeat it with `replacing=game_id`."""

    def __init__(self, record: GameRecord) -> None:
        home = record.game.position.cards_home
        super().__init__(
            f"You have an unfinished game of {record.variant.name}, deal {record.deal}, with "
            f"{home} of 52 cards home. Give it up?"
        )
        self.game_id = record.id


class FinishFirst(Refusal):
    """The request must wait for the end of one of the player's games, which may not be in play."""

    def __init__(self, message: str, record: GameRecord) -> None:
        super().__init__(message)
        self.game_id = record.id


class WouldName(Refusal):
    """Others would learn a private player's name. Ask, and repeat the request with `by_name`."""

    def __init__(self) -> None:
        super().__init__("You play in private, and this shows the channel your name and your play.")


def require_name(caller: Caller, preferences: Preferences) -> None:
    """Raise `WouldName` unless the caller may be named by this request."""
    if preferences.private and not caller.by_name:
        raise WouldName
