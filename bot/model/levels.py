"""The level at which a player is dealt games, and how it follows their results."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.model.findings import Difficulty
from bot.model.games import Result

LADDER = tuple(level for level in Difficulty if level is not Difficulty.ANY)
RECENT_GAMES, WINS_TO_RISE, LOSSES_TO_FALL = 5, 3, 3
COACHED_GAMES = 3
"""For how many games the coach stays at a level that a player's results have brought them to."""


class Progress(NamedTuple):
    """How many of the wins that lead to the next level a player has."""

    wins: int
    toward: Difficulty


@dataclass(frozen=True, slots=True)
class Level:
    """What a player is dealt when they name nothing."""

    variant: Variant = DEFAULT_VARIANT
    difficulty: Difficulty = LADDER[0]
    chosen: bool = False
    """Whether the player named this difficulty, which then stays as it is."""
    since: int = 0
    """Only games with a higher id than this count toward the next change."""

    def after(self, recent: Sequence[Result]) -> Self:
        """Return the level that suits these results at the present one, given latest first."""
        losing = sum(not result.won for result in recent[:LOSSES_TO_FALL]) == LOSSES_TO_FALL
        winning = _unassisted_wins(recent) >= WINS_TO_RISE
        rung = LADDER.index(self.difficulty) + (0 if self.chosen else winning - losing)
        return replace(self, difficulty=LADDER[min(max(rung, 0), len(LADDER) - 1)])

    def progress(self, recent: Sequence[Result]) -> Progress | None:
        """Return how near these results are to the next level, if they can lead to one."""
        rung, next_rung = map(LADDER.index, (self.difficulty, self.after(recent).difficulty))
        if self.chosen or self.difficulty is LADDER[-1] or next_rung < rung:
            return None
        return Progress(min(_unassisted_wins(recent), WINS_TO_RISE), LADDER[rung + 1])


def _unassisted_wins(recent: Sequence[Result]) -> int:
    return sum(result.won and not result.assisted for result in recent[:RECENT_GAMES])
