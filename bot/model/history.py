"""A player's finished games, without their cards."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.engine.variants import Variant
from bot.model.games import Origin, Result


class Listing(NamedTuple):
    """How a game is entered in its player's history and statistics."""

    counts_from: int
    """The time at which it ended, or will end if nothing more is played."""
    secret_until: int = 0
    """The time before which its deal's number must not be shown."""
    day: date | None = None
    """The date that it is shown with, if that is not simply the one on which it ended."""
    keeps_par: bool = False
    apart: bool = False
    """These two are its mode's `keeps_par` and `counts_apart`."""


@dataclass(frozen=True, slots=True)
class PastGame:
    """One line of a player's history."""

    id: int
    variant: Variant
    deal: int | None
    """None while the number is secret."""
    origin: Origin
    mode: str
    ended_at: int
    day: date | None
    """The date that its `Listing` gave it, if any."""
    result: Result
    clean: bool
    unwinnable: bool
    par: int | None


class HistoryPage(NamedTuple):
    """Some of a player's games, latest first, each with its number in the whole history."""

    games: dict[int, PastGame]
    page: int
    pages: int
