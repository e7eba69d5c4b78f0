"""Keeping what lives long out of the garbage collector's way."""

import gc
import logging
import time

log = logging.getLogger(__name__)


class Heap:
    """Each full collection stops every game while it walks all the code and cached servers."""

    def __init__(self) -> None:
        self._settled: set[int] = set()

    async def settle(self, shard: int) -> None:
        """Exempt all that is alive from later collections, once a shard has logged in."""
        began = time.monotonic()
        if shard in self._settled:
            gc.unfreeze()  # its servers have been replaced, and the old ones must be freed
        self._settled.add(shard)
        gc.collect()
        gc.freeze()
        log.info("shard %d settled in %.0f ms", shard, 1000 * (time.monotonic() - began))
