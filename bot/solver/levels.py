"""Which level a deal is of. Shipped deals and fresh ones are judged alike, in every variant."""

from collections.abc import Collection, Iterator

from bot.engine.position import HOME, Position
from bot.engine.variants import Variant
from bot.model.findings import Difficulty, Solution
from bot.solver.forgiveness import PLAYERS, wins
from bot.solver.workspace import Workspace

BANDS = {
    Difficulty.GENTLE: (0.8, 0.9),
    Difficulty.EASY: (0.52, 0.68),
    Difficulty.MEDIUM: (0.26, 0.38),
    Difficulty.HARD: (0.07, 0.16),
}
"""The share of games that the careless players win on a deal of each level below expert."""

_ROUNDS = ((4, 0.55), (2 * len(PLAYERS), 0.15), (10 * len(PLAYERS), 0))
"""The games played by the end of each round, and how far from a band their share may lie."""
_FEWEST_DETOURS = 12


def band_of(
    workspace: Workspace, start: Position, among: Collection[Difficulty]
) -> Difficulty | None:
    """Return which of these levels a deal is of, if any. Most are ruled out by a few games."""
    won = played = 0
    for games, margin in _ROUNDS:
        won, played = won + wins(workspace, start, range(played, games)), games
        share = won / played
        among = [
            each for each in among if BANDS[each][0] - margin <= share <= BANDS[each][1] + margin
        ]
        if not among or (played >= len(PLAYERS) and not won):
            return None
    return next(iter(among))


def starts_well(workspace: Workspace, start: Position, level: Difficulty) -> bool:
    """Whether a deal's first games never fall more than one win behind the level's least share.

    It spares most deals `band_of`, for the loss of about one in five that are of the level.
    """
    won = 0
    for game in range(len(PLAYERS)):
        won += wins(workspace, start, range(game, game + 1))
        if won + 1 < (game + 1) * BANDS[level][0]:
            return False
    return True


def candidates(variant: Variant, numbers: range, *, plain: int, tidy: int) -> Iterator[int]:
    """Yield the deals that are worth judging: a few as they come, and then the tidiest."""
    yield from numbers[:plain]
    from bot.solver import sieve  # Loads NumPy, which a process that only solves does without.

    yield from sieve.tidiest(variant, numbers[plain:], tidy)


def plays_itself(short_win: Solution) -> bool:
    """Whether a deal is won with so few moves that do not go home that it is no game."""
    return sum(move.target != HOME for move in short_win.moves) < _FEWEST_DETOURS
