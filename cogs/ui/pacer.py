"""Keeping what the bot sends of its own accord well inside Discord's rate limit."""

import asyncio
import time

from bot.model.outbox import Shards

_REQUESTS_PER_SECOND = (
    25  # half of Discord's limit for the whole bot, which leaves room for players
)


class Pacer:
    """Spaces out one process's posts and edits, to its shards' share of the rate."""

    def __init__(self, shards: Shards) -> None:
        self._gap = shards.total / (shards.last - shards.first + 1) / _REQUESTS_PER_SECOND
        self._last_turn = 0.0

    async def wait_turn(self) -> None:
        """Wait until one more request may be sent."""
        now = time.monotonic()
        self._last_turn = max(now, self._last_turn + self._gap)
        await asyncio.sleep(self._last_turn - now)
