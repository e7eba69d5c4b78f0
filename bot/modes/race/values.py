"""The values of a race: the same deal for everyone, each on a private table."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.engine.variants import Variant
from bot.model.findings import Difficulty

SHORTEST_MINUTES, USUAL_MINUTES, LONGEST_MINUTES = 3, 15, 24 * 60


@dataclass(frozen=True, slots=True)
class Race:
    id: int
    server_id: int
    """0 outside a server."""
    channel_id: int
    starter_id: int | None
    variant: Variant
    difficulty: Difficulty
    deal: int
    minutes: int
    ends_at: int
    ended: bool = False
    """Whether its places are fixed, which is done soon after `ends_at`."""
    announced: bool = False
    called_off: bool = False
    """Whether a moderator has ended it, with no places."""
    rematch_of: int | None = None
    starter_name: str | None = None
    """None unless the scoreboard is to say who calls to the race, and may."""
    opponent_id: int | None = None
    entrants: int = 0
    """How many have joined, those who have since deleted their data included."""

    def is_over(self, now: int) -> bool:
        return self.ended or now >= self.ends_at


class Racer(NamedTuple):
    """One player's standing in a race."""

    place: int
    """Racers with the same cards in the same time share it."""
    name: str
    """Empty if they may not be named, and then nothing but their place is to be shown."""
    username: str
    cards_home: int
    seconds: int
    """From their own start to that many cards home."""
    done: bool
    """Whether they have won or resigned their game."""
    game_id: int
    won: bool
    """Whether the race has ended with them ahead of at least one other, and level with none."""


class RaceEntry(NamedTuple):
    """A race, and how one racer's game stands in it."""

    race: Race
    place: int
    cards_home: int
    seconds: int


class Scoreboard(NamedTuple):
    race: Race
    racers: tuple[Racer, ...]
    """In order of their places."""


class RaceKind(StrEnum):
    """A race's kinds of message in the outbox, by its id. The values are stored."""

    SCOREBOARD = "scoreboard"
    RESULT = "result"
