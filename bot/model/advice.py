"""Refusals that point to a next step, which each front end names in its own way."""

from enum import Enum, auto
from typing import Any

from bot.engine.errors import Message, Refusal


class Step(Enum):
    """Something that a player can be advised to do."""

    NEW = auto()
    NEW_PLAN = auto()
    TABLE = auto()
    RETRY = auto()
    RESIGN = auto()
    RESUME = auto()
    DAILY = auto()
    TOGETHER = auto()
    REVIEW = auto()
    HISTORY = auto()


class Advised(Refusal):
    """A refusal, with what the player can do instead. A subclass may fix its `steps`."""

    steps: tuple[Step, ...] = ()

    def __init__(self, message: Message | None = None, /, *steps: Step, **arguments: Any) -> None:
        super().__init__(message, **arguments)
        self.steps = steps or self.steps
