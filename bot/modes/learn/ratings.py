"""Rating players and puzzles against each other, and finding a puzzle near a player's rating."""

import random

from openskill.models import BradleyTerryFull

from bot.engine.variants import Variant
from bot.model.puzzles import Idea, Puzzle
from bot.model.stats import streak_of
from bot.modes.learn import catalogue
from bot.modes.learn.stats import PuzzleStats
from bot.modes.learn.store import puzzles
from bot.modes.learn.store.puzzles import RatedAttempt
from bot.modes.learn.values import FirstAttempt, Rating
from bot.store.database import Connection

NEW_PLAYER = Rating(900, 250)
FLOOR = 100
"""No player's rating falls below this, and no puzzle's."""
_NEW_PUZZLE_DEVIATION = 120
# With this beta, a lead of 400 points is odds of ten to one, as in chess.
_MODEL = BradleyTerryFull(beta=123, tau=10)
_NEAR, _CANDIDATES = 50, 4
_CHART_POINTS, _ALL = 200, 10**6


async def player_rating(db: Connection, player_id: int) -> Rating:
    latest = await puzzles.rated_attempts(db, player_id, most=1)
    return latest[0].rating if latest else NEW_PLAYER


async def first_attempt(db: Connection, player_id: int, puzzle_id: int) -> FirstAttempt | None:
    """Return how the player's first attempt at a puzzle went, or None if it is not over."""
    attempts = await puzzles.rated_attempts(db, player_id, most=2, up_to_puzzle=puzzle_id)
    if not attempts:
        return None
    after, before = (round(r.value) for r in [*(a.rating for a in attempts), NEW_PLAYER][:2])
    return FirstAttempt(attempts[0].solved, after, after - before)


async def rate(db: Connection, player_id: int, puzzle: Puzzle, solved: bool) -> None:
    """Score a first attempt as one game between the player and the puzzle."""
    await db.lock(puzzle.id)
    latest = await puzzles.rated_attempts(db, player_id, most=1)
    number, _, player = latest[0] if latest else (0, False, NEW_PLAYER)
    opponent = await puzzles.puzzle_rating(db, puzzle.id)
    sides = (player, opponent or _unplayed(puzzle.rating))
    rated = _MODEL.rate([[_MODEL.rating(*side)] for side in sides], scores=[solved, not solved])
    player, opponent = (Rating(max(side.mu, FLOOR), side.sigma) for (side,) in rated)
    await puzzles.save_rated(db, player_id, puzzle.id, RatedAttempt(number + 1, solved, player))
    await puzzles.save_puzzle_rating(db, puzzle.id, opponent)


async def stock(db: Connection, variant: Variant) -> None:
    """Store the computed rating of each shipped puzzle that has none, so that it can be chosen."""
    computed = catalogue.ratings(variant)
    await puzzles.stock(db, variant, {id: _unplayed(rating) for id, rating in computed.items()})


async def choose(db: Connection, player_id: int, variant: Variant, unlike: Idea | None) -> int:
    """Return the id of a new puzzle near the player's rating or, once they have had all, of any.

    Its idea is not `unlike`, if one of the few nearest has another. But a puzzle that they left
    before it was rated comes back first, or to leave one would be a free swap.
    """
    if left := await puzzles.unrated(db, player_id, variant):
        return left
    aim = (await player_rating(db, player_id)).value + random.uniform(-_NEAR, _NEAR)
    near = await puzzles.nearest_new(db, player_id, variant, aim, _CANDIDATES)
    if not near:
        return random.choice(list(catalogue.ratings(variant)))
    return next((id for id in near if catalogue.idea_of(id) is not unlike), near[0])


async def puzzle_stats(db: Connection, player_id: int) -> PuzzleStats | None:
    attempts = (await puzzles.rated_attempts(db, player_id, _ALL))[::-1]
    if not attempts:
        return None
    ratings = [round(attempt.rating.value) for attempt in attempts]
    solved = [attempt.number for attempt in attempts if attempt.solved]
    # The first, the best and the latest are told in figures, so the chart keeps all three.
    evenly = range(0, len(ratings), 1 + len(ratings) // (_CHART_POINTS - 2))
    kept = sorted({*evenly, ratings.index(max(ratings)), len(ratings) - 1})
    charted = tuple(ratings[index] for index in kept)
    return PuzzleStats(ratings[-1], charted, len(ratings), len(solved), streak_of(solved).best)


def _unplayed(computed: int) -> Rating:
    return Rating(computed, _NEW_PUZZLE_DEVIATION)
