"""A count of work under way, whose end can be waited for."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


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
