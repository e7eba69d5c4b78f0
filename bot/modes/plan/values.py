"""The values of plan-ahead mode."""

from dataclasses import dataclass

from bot.model.events import Event


@dataclass(frozen=True)
class PlanRan(Event):
    """A plan was played, as far as it was legal."""

    plays: int
    stopped_by: str | None
