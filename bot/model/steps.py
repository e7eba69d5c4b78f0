"""Refusals that point to a next step, which each front end names in its own way."""

from typing import Any, NamedTuple

from bot.engine.errors import Message, Refusal
from bot.i18n import N_


class Step(NamedTuple):
    """Something that a player can be advised to do. A way of playing may have its own."""

    sentence: str
    """Marked by `N_`, with `{command}` for what a front end has the player type."""
    command: str
    flag: str = ""
    """An option of the command that is to be turned on."""


NEW = Step(N_("{command} deals a new game."), "new")
TABLE = Step(N_("{command} shows the game in play."), "table")
RETRY = Step(N_("{command} plays the deal again."), "retry")
RESIGN = Step(N_("{command} gives the game up."), "resign")
RESUME = Step(N_("{command} returns to your own game."), "resume")
REVIEW = Step(N_("{command} finds the move that decided it."), "review")
HISTORY = Step(N_("{command} has your other games."), "history")


class Advised(Refusal):
    """A refusal, with what the player can do instead. A subclass may fix its `steps`."""

    steps: tuple[Step, ...] = ()

    def __init__(self, message: Message | None = None, /, *steps: Step, **arguments: Any) -> None:
        super().__init__(message, **arguments)
        self.steps = steps or self.steps
