"""The values of a table that a channel plays together."""

from dataclasses import dataclass
from typing import NamedTuple


class Member(NamedTuple):
    """A player who has a seat at a shared table."""

    name: str
    """Empty if they may not be named."""
    active_at: int
    text_table: bool


class TableScore(NamedTuple):
    """How well a shared table was won. Lower is better."""

    slips: int
    over_par: int


@dataclass(frozen=True, slots=True)
class SharedTable:
    """What a shared table keeps beside its game."""

    server_id: int
    """0 outside a server."""
    channel_id: int
    last_turn_at: int
    seats_given: int = 1
    slips: int = 0
    """How many moves have been taken back, and how many hints given."""
    last_slip: str = ""
    """Why a move was taken back, until the next turn."""
    hinted_revision: int | None = None
    last_author: int | None = None
    """The seat that took the last turn, even if that was taken back."""
    refuted: str = ""
    """A fingerprint of each position to which a slip has led, with spaces between."""
    hinted: str = ""
    """Likewise, of each position in which a hint has been given."""


@dataclass(frozen=True, slots=True)
class TogetherDetails:
    table: SharedTable
    members: dict[int, Member]
    """By the number of their seat."""
    best: TableScore | None = None
    """Once the game is over, the best that the channel had done before in this variant."""
    score: TableScore | None = None
    """Once the game is won, its own. A par that falls later does not change it."""
