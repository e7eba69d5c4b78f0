"""Slow work that is done once, however many ask for it while it runs."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class SingleFlight(Generic[T]):
    """Runs at most one task for each key, and gives its result to all who ask meanwhile."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[T]] = {}

    def start(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> asyncio.Task[T]:
        if key not in self._running:
            self._running[key] = asyncio.create_task(work())
            self._running[key].add_done_callback(lambda _: self._running.pop(key))
        return self._running[key]

    def keys(self) -> set[Hashable]:
        """Return the keys whose work is running now."""
        return set(self._running)

    async def result(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Start the work if need be, and wait for it. It goes on even if the waiter gives up."""
        return await asyncio.shield(self.start(key, work))

    async def close(self) -> None:
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
