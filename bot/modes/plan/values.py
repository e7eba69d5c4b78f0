"""The values of plan-ahead mode."""

from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.model.events import Event


@dataclass(frozen=True)
class PlanRan(Event):
    """A plan was played, as far as it was legal."""

    plays: int
    stopped_by: Refusal | None
    """What was wrong with the next move, if the plan did not run to its end."""
