"""How a day's puzzles went, and what that scores."""

from enum import StrEnum

PUZZLES = 3


class Outcome(StrEnum):
    """How one puzzle stands, once it has been finished. The values are stored."""

    FIRST_TRY = "1"
    LATER_TRY = "2"
    MISSED = "x"
    """It can still be solved at a later try."""
    SHOWN = "s"
    """Its solution was seen before it was solved."""

    @staticmethod
    def of_solving(took_back: bool) -> "Outcome":
        return Outcome.LATER_TRY if took_back else Outcome.FIRST_TRY

    @property
    def points(self) -> int:
        return {Outcome.FIRST_TRY: 16, Outcome.LATER_TRY: 8}.get(self, 0)


class Outcomes(str):
    """The `Outcome` of each puzzle that has been finished, in order, one letter to a puzzle."""

    __slots__ = ()

    @property
    def each(self) -> list[Outcome]:
        return [Outcome(letter) for letter in self]

    @property
    def points(self) -> int:
        return sum(outcome.points for outcome in self.each)

    @property
    def finished(self) -> bool:
        return len(self) == PUZZLES


NO_OUTCOMES = Outcomes()
