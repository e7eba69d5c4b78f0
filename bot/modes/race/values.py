"""The values of a race: the same deals for everyone, each on a private table."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.engine.variants import Variant
from bot.model.findings import Difficulty

DAY_MINUTES = 24 * 60
SHORTEST_MINUTES, LONGEST_MINUTES = 3, 7 * DAY_MINUTES
USUAL_MINUTES = 15
"""For each deal."""
MOST_DEALS = 7


@dataclass(frozen=True, slots=True)
class Race:
    """A race of one deal or of several, which is called a tournament."""

    id: int
    server_id: int
    """0 outside a server."""
    channel_id: int
    starter_id: int | None
    variant: Variant
    difficulty: Difficulty
    deals: tuple[int, ...]
    """Their numbers, in the order in which each racer plays them."""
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
    """How many have joined, with those who have deleted their data and without the excluded."""

    @property
    def is_tournament(self) -> bool:
        return len(self.deals) > 1

    @property
    def starts_at(self) -> int:
        """When it can first be joined. Of no meaning once it has ended."""
        return self.ends_at - 60 * self.minutes

    def is_upcoming(self, now: int) -> bool:
        return not self.ended and now < self.starts_at

    def is_over(self, now: int) -> bool:
        return self.ended or now >= self.ends_at


class Racer(NamedTuple):
    """One player's standing in a race, over all of its deals."""

    place: int
    """Racers with the same cards in the same time share it."""
    name: str
    """Empty if they may not be named, and then nothing but their place is to be shown."""
    username: str
    cards_home: int
    seconds: int
    """From their own start of each deal to their most cards home in it."""
    done: bool
    """Whether they have won or resigned every deal."""
    game_id: int
    """Of their first game."""
    won: bool
    """Whether the race has ended with them ahead of at least one other, and level with none."""


class RaceGame(NamedTuple):
    """One of a racer's games."""

    game_id: int
    done: bool
    """Whether they have won or resigned it."""


class RaceEntry(NamedTuple):
    """A race, how one racer stands in it, and which of their games this is."""

    race: Race
    racer_id: int
    place: int | None
    """None if they are out of the server's rankings."""
    cards_home: int
    seconds: int
    number: int
    """Which of the race's deals the game is on, from 1."""
    begun: int
    """How many of them the racer has begun."""

    @property
    def is_left(self) -> bool:
        """Whether the racer has gone on to a later deal."""
        return self.number < self.begun


class Scoreboard(NamedTuple):
    race: Race
    racers: tuple[Racer, ...]
    """In order of their places."""
    upcoming: bool = False
    """Whether the race has yet to start."""


class RaceKind(StrEnum):
    """A race's kinds of message in the outbox, by its id. The values are stored."""

    SCOREBOARD = "scoreboard"
    RESULT = "result"
