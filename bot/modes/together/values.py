"""The values of a table that a channel plays together."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from bot.engine.plays import Play
from bot.model.findings import Harm
from bot.model.players import Seat


class Member(NamedTuple):
    """A player who has a seat at a shared table."""

    name: str
    """Empty if they may not be named."""
    active_at: int
    text_table: bool

    @classmethod
    def at(cls, seat: Seat) -> Self:
        """Return the member who has just taken a seat."""
        return cls(seat.name if seat.may_be_named else "", 0, seat.preferences.text_table)


class Cause(NamedTuple):
    """The move of one card that is proven to have lost a table, and what it did."""

    play: Play
    harm: Harm


class Slip(NamedTuple):
    """Why a table was taken back, and how far."""

    cause: Cause | None
    """None if it is not known."""
    turns: int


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
    last_slip: Slip | None = None
    """Kept until the next turn."""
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


class TogetherKind(StrEnum):
    """A shared table's kind of item in the outbox, by its game's id. The value is stored."""

    TURN = "turn"
    """Its last turn, which is to be checked and shown."""
