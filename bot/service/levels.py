"""Choosing the variant, the difficulty and the number of a deal that a player has left open."""

import secrets
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.engine.variants import Variant
from bot.model.analysis import DealKind
from bot.model.findings import Difficulty
from bot.model.games import GameRecord
from bot.model.levels import LADDER, Level
from bot.solver.shipped import SHORT_NUMBERS, shipped_deals
from bot.store import levels
from bot.store.database import Database


class Footing(NamedTuple):
    """Where a player stands as a game is dealt."""

    stored: Level | None
    level: Level
    games_at_level: int
    """As far as a change of level looks back."""


@dataclass(frozen=True)
class DealPicker:
    """Picks deal numbers by difficulty, and works out the level that a player has come to."""

    database: Database

    async def number(self, variant: Variant, difficulty: Difficulty, player_id: int) -> int:
        """Return a deal. One of a level is among those that the player has had least often."""
        if difficulty is Difficulty.ANY:
            return secrets.choice(SHORT_NUMBERS)
        async with self.database.read() as db:
            had = await levels.deals_had(db, player_id, DealKind(variant, difficulty))
        pool = shipped_deals(variant, difficulty)
        fewest = min(had[number] for number in pool)
        return secrets.choice([number for number in pool if had[number] == fewest])

    async def level(
        self,
        player_id: int,
        variant: Variant | None,
        chosen: Difficulty | None,
        follow: bool,
        leaving: GameRecord | None,
    ) -> Footing:
        """Return the player's stored level, if any, and what it becomes with these wishes.

        With `follow`, a level that they chose earlier moves with their results again. `leaving` is
        their own game, which is a loss if they give it up for the next.
        """
        async with self.database.read() as db:
            stored = await levels.load(db, player_id)
            level = replace(stored or Level(), variant=variant or (stored or Level()).variant)
            if chosen in LADDER:
                return Footing(stored, replace(level, difficulty=chosen, chosen=True), 0)
            level = replace(level, chosen=level.chosen and not follow)
            recent = await levels.recent_results(db, player_id, level)
        at_this_level = leaving and leaving.origin.difficulty is level.difficulty
        if leaving and at_this_level and leaving.result and leaving.ended_at is None:
            recent.insert(0, leaving.result)
        after = level.after(recent)
        return Footing(stored, after, len(recent) if after == level else 0)
