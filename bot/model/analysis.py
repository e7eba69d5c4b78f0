"""What the solver has found out about a whole deal."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.engine.position import Move
from bot.engine.variants import Variant
from bot.model.findings import Best, Difficulty, Verdict


@dataclass(frozen=True, slots=True)
class DealAnalysis:
    """Whether a deal can be won, and its par or the most cards that can be brought home."""

    verdict: Verdict
    line: tuple[Move, ...]
    """The shortest win found or, if there is none, the way to the most cards home."""
    most_home: int
    proven: bool
    """No shorter win exists or, if there is none, no more cards can be brought home."""
    superseded: bool = False
    """A shorter win has been found since, which does not replace this one as par."""

    @property
    def par(self) -> int | None:
        return len(self.line) if self.verdict is Verdict.WINNABLE else None

    @staticmethod
    def of_win(line: tuple[Move, ...], shortest: bool) -> "DealAnalysis":
        return DealAnalysis(Verdict.WINNABLE, line, len(DECK), shortest)

    @staticmethod
    def of_loss(best: Best) -> "DealAnalysis":
        return DealAnalysis(Verdict.UNWINNABLE, best.moves, best.cards_home, best.proven)


@dataclass(frozen=True, slots=True)
class FreshDeal:
    """A winnable deal with a secret number, for one daily or one race."""

    number: int
    line: tuple[Move, ...]
    """The win that sets its par."""
    shortest: bool
    """It is proven that no win is shorter."""

    @property
    def par(self) -> int:
        return len(self.line)


class DealKind(NamedTuple):
    """What a deal is asked for by."""

    variant: Variant
    level: Difficulty
