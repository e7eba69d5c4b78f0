"""A limit on how much searching and drawing one player can ask for."""

from collections.abc import Callable

from bot.engine.errors import Refusal
from bot.i18n import N_

_BURST = 40
_SECONDS_EACH = 3
_SWEEP_AT = 1024


class RateLimited(Refusal):
    """A player has asked for more heavy work than their share."""

    # Translators: "s" is the symbol for seconds.
    message = N_("That is a lot of hints, reviews and replays at once. Try again in {seconds} s.")


class RateLimiter:
    """A leaky bucket for each player, kept as the time at which it will have drained."""

    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._drained_at: dict[int, int] = {}

    def charge(self, player_id: int, units: int) -> None:
        """Count work against a player, or raise `RateLimited` if it is more than they have left."""
        now = self._clock()
        drained_at = max(self._drained_at.get(player_id, now), now) + units * _SECONDS_EACH
        if (wait := drained_at - now - _BURST * _SECONDS_EACH) > 0:
            raise RateLimited(seconds=wait)
        if len(self._drained_at) % _SWEEP_AT == 0:
            self._drained_at = {who: at for who, at in self._drained_at.items() if at > now}
        self._drained_at[player_id] = drained_at
