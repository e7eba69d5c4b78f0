"""Choosing the variant, the difficulty and the number of a deal that a player has left open."""

import secrets
from dataclasses import dataclass, replace

from bot.engine.variants import Variant
from bot.model.findings import Difficulty
from bot.model.games import GameRecord
from bot.model.levels import LADDER, Level
from bot.solver.gentle import gentle_deals
from bot.solver.pool import Solver
from bot.store import levels
from bot.store.database import Database

_PLAIN_SHUFFLES = 10**9 - 1  # numbers that are short enough to pass on


@dataclass(frozen=True)
class DealPicker:
    """Picks deal numbers by difficulty, and works out the level that a player has come to."""

    database: Database
    solver: Solver

    async def number(self, variant: Variant, difficulty: Difficulty, player_id: int) -> int:
        """Return a deal. A gentle one is among those that the player has had least often."""
        if difficulty is Difficulty.ANY:
            return 1 + secrets.randbelow(_PLAIN_SHUFFLES)
        if difficulty is not Difficulty.GENTLE:
            return await self.solver.deal(variant, difficulty)
        async with self.database.read() as db:
            had = await levels.gentle_deals_had(db, player_id, variant)
        pool = gentle_deals(variant)
        times = {number: had.get(number, 0) for number in pool}
        fewest = min(times.values())
        return secrets.choice([number for number in pool if times[number] == fewest])

    async def level(
        self,
        player_id: int,
        variant: Variant | None,
        chosen: Difficulty | None,
        follow: bool,
        leaving: GameRecord | None,
    ) -> tuple[Level | None, Level]:
        """Return the player's stored level, if any, and what it becomes with these wishes.

        With `follow`, a level that they chose earlier moves with their results again. `leaving` is
        their own game, which is a loss if they give it up for the next.
        """
        async with self.database.read() as db:
            stored = await levels.load(db, player_id)
            level = replace(stored or Level(), variant=variant or (stored or Level()).variant)
            if chosen in LADDER:
                return stored, replace(level, difficulty=chosen, chosen=True)
            level = replace(level, chosen=level.chosen and not follow)
            recent = await levels.recent_results(db, player_id, level)
        at_this_level = leaving and leaving.origin.difficulty is level.difficulty
        if leaving and at_this_level and leaving.result and leaving.ended_at is None:
            recent.insert(0, leaving.result)
        return stored, level.after(recent)
