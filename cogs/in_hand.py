"""A count of work under way, whose end can be waited for."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_GIVE_WAY_SECONDS = 1.0  # and no longer, or a bot that is never idle would never get round to it


class InHand:
    def __init__(self) -> None:
        self._count = 0
        self._clear = asyncio.Event()
        self._clear.set()

    @contextmanager
    def held(self) -> Iterator[None]:
        self._count += 1
        self._clear.clear()
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                self._clear.set()

    async def cleared(self) -> None:
        await self._clear.wait()

    async def give_way(self) -> None:
        """Let this work go first, before something that can wait a moment."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_GIVE_WAY_SECONDS):
                await self.cleared()
