"""Opening direct messages slowly. Discord publishes no limit, and takes a burst for spam."""

import math

from bot.model.outbox import Shards

_SECONDS_APART = 3
_FIRST_PAUSE, _LONGEST_PAUSE = 60, 3600


class DmOpenings:
    """Gives each new direct message a time of its own, within this process's share of the rate."""

    def __init__(self, shards: Shards) -> None:
        self._gap = math.ceil(_SECONDS_APART * shards.total / (shards.last - shards.first + 1))
        self._free_at = self._last_promised = 0
        self._pause = _FIRST_PAUSE

    def wait(self, now: int) -> int | None:
        """Return None if one may be opened now, and otherwise a time to ask again."""
        if now >= self._free_at:
            self._free_at = now + self._gap
            return None
        # A second more than the gap, so that one who comes late does not send the next away.
        self._last_promised = max(self._last_promised + self._gap + 1, self._free_at)
        return self._last_promised

    def back_off(self, now: int) -> int:
        """Open none for a while, and for twice as long each time. Returns when to ask again."""
        self._free_at = now + self._pause
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        return self._free_at

    def succeeded(self) -> None:
        self._pause = _FIRST_PAUSE
