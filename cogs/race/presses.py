"""The presses under a race's scoreboard and its result."""

from typing import Annotated

from bot.engine.variants import Variant
from bot.model.findings import Difficulty
from bot.model.levels import LADDER
from bot.modes.race.values import LONGEST_MINUTES, MOST_DEALS, SHORTEST_MINUTES
from cogs.ui.press import Id, Press

Minutes = Annotated[int, range(SHORTEST_MINUTES, LONGEST_MINUTES + 1)]
Delay = Annotated[int, range(LONGEST_MINUTES + 1)]
Deals = Annotated[int, range(1, MOST_DEALS + 1)]


class StartRace(Press, verb="newrace", command="race"):
    """What `/race` asked for, to go on with after a question."""

    variant: Variant
    level: Difficulty
    minutes: Minutes
    opponent_id: Id | None
    deals: Deals
    starts_in: Delay

    def __post_init__(self) -> None:
        if self.level not in LADDER:  # a plain shuffle may not be winnable
            raise ValueError(self.level)


class OfRace(Press, command="race"):
    """The base of the presses that act on a race."""

    race_id: Id


class JoinRace(OfRace, verb="join"):
    """Joins a race or, once it is over, asks for its result."""


class NextDeal(OfRace, verb="nextdeal"):
    """Leads from a racer's table to their game on that deal, which it begins if need be."""

    number: Deals


class CloseRace(OfRace, verb="close"):
    pass


class CallOff(OfRace, verb="off"):
    pass


class Rematch(OfRace, verb="rematch"):
    pass


class OwnRaceTable(OfRace, verb="mine"):
    pass
