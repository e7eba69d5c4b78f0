"""Refusals that a front end answers with an offer or a question, and not only with their text."""

from bot.engine.errors import Refusal
from bot.i18n import N_
from bot.model.games import GameRecord
from bot.model.players import Caller, Preferences
from bot.model.steps import NEW, Advised, Step
from bot.model.views import TableView


class NoGame(Advised):
    """The player has no game to act on."""

    message = N_("You have no game yet.")
    steps: tuple[Step, ...] = (NEW,)


class NoOwnGame(NoGame):
    """The player asked to return to a game of their own, and has none."""

    message = N_("You have no game of your own to return to.")


class NoGameHere(NoGame):
    """The player's only game is one that typed commands reach in another channel."""

    message = N_(
        "You have no game of your own, and a race or a shared table is played only "
        "in its own channel."
    )


class GameDeleted(Advised):
    """A button belongs to a game that is no longer stored."""

    message = N_("That game has been deleted.")
    steps = (NEW,)


class NotYours(Refusal):
    """The player has no seat at this game. `view` is the game from its first seat."""

    message = N_("This is another player's game.")

    def __init__(self, view: TableView) -> None:
        super().__init__()
        self.view = view


class NeedsConsent(Refusal):
    """The request cannot be undone. Put this question, and repeat it with `agreed=True`."""

    def __init__(self, question: Refusal, record: GameRecord) -> None:
        super().__init__(question.message, **question.arguments)
        self.question, self.seen = question, record.version

    def __str__(self) -> str:
        return str(self.question)


class Unfinished(Refusal):
    """A game would be given up. Put this question, and repeat it with `replacing=game_id`."""

    message = N_(
        "You have an unfinished game of {variant}, deal {deal}, with "
        "{home} of 52 cards home. Give it up?"
    )

    def __init__(self, record: GameRecord) -> None:
        home = record.game.position.cards_home
        super().__init__(variant=record.variant, deal=record.deal, home=home)
        self.game_id = record.id


class FinishFirst(Refusal):
    """The request must wait for the end of one of the player's games, which may not be in play."""

    def __init__(self, message: str, record: GameRecord) -> None:
        super().__init__(message)
        self.game_id = record.id


class WouldName(Refusal):
    """Others would learn a private player's name. Ask, and repeat the request with `by_name`."""

    message = N_("You play in private, and this shows the channel your name and your play.")


def require_name(caller: Caller, preferences: Preferences) -> None:
    """Raise `WouldName` unless the caller may be named by this request."""
    if preferences.private and not caller.by_name:
        raise WouldName
