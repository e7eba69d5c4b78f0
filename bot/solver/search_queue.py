"""A bounded queue of searches, and the threads and memory that serve it."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.engine.errors import Refusal
from bot.i18n import N_
from bot.solver.workspace import Kernel, Workspace

_Answer = TypeVar("_Answer")


class SolverBusy(Refusal):
    """The solver's queue is full."""

    message = N_("The solver has too much to do just now. Try again in a few seconds.")


class SearchQueue:
    """A thread pool for searches, in which each thread has a workspace of its own."""

    def __init__(
        self, name: str, kernel: Kernel, *, threads: int, megabytes: int, places: int
    ) -> None:
        """Each thread has `megabytes` to search in. At most `places` jobs run or wait."""
        self._kernel, self._megabytes = kernel, megabytes
        self._executor = ThreadPoolExecutor(threads, f"solver-{name}")
        self._places = threading.Semaphore(places)
        self._this_thread = threading.local()
        self._closing = threading.Event()

    async def run(self, job: Callable[[Workspace], _Answer]) -> _Answer:
        """Run a job in one of the threads. Raises `SolverBusy` if the queue is full."""
        if self._closing.is_set() or not self._places.acquire(blocking=False):
            raise SolverBusy
        future = self._executor.submit(self._work, job)
        # A caller that is cancelled does not end its search, so the place is held until then.
        future.add_done_callback(lambda _: self._places.release())
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        """Tell every running search to stop, and wait for the threads to end."""
        self._closing.set()
        self._executor.shutdown()

    def _work(self, job: Callable[[Workspace], _Answer]) -> _Answer:
        if not hasattr(self._this_thread, "workspace"):
            self._this_thread.workspace = Workspace(self._kernel, self._megabytes, self._closing)
        workspace: Workspace = self._this_thread.workspace
        try:
            return job(workspace)
        finally:
            workspace.trim()
