"""Draws replays in a process of its own, since drawing holds the GIL for as long as it takes."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing.process import BaseProcess

from bot.model.reviews import Replay
from bot.render.labels import table_labels
from bot.service.refusals import ReplayInterrupted, ReplayQueueFull

_MOST_WAITING = 8


class ReplayRenderer:
    """Turns replays into GIFs, one at a time, in a worker process with a short queue."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._workers: set[BaseProcess] = set()
        self._waiting = 0
        self._stopped = False

    def require_room(self) -> None:
        """Raise a `Refusal` if no more replays can be taken on."""
        if self._stopped:
            raise ReplayInterrupted
        if self._waiting >= _MOST_WAITING:
            raise ReplayQueueFull

    async def render(self, replay: Replay, title: str) -> bytes:
        from bot.render.animation import animate  # the terminal game has no other need of Pillow

        start, four_colour = replay.view.record.game.start, replay.view.seat.preferences.four_colour
        job = partial(
            animate,
            start,
            replay.moves,
            four_colour=four_colour,
            title=title,
            labels=table_labels(),
        )
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up)
        pool, others = self._pool, set(multiprocessing.active_children())
        self._waiting += 1
        try:
            rendered = asyncio.get_running_loop().run_in_executor(pool, job)
            self._workers |= set(multiprocessing.active_children()) - others
            return await rendered
        except BrokenProcessPool:
            if self._pool is pool:  # and not already its successor
                self._pool = None
            raise ReplayInterrupted from None
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        """End the worker now. Every replay that is waiting or comes later is refused."""
        self._stopped = True
        for worker in self._workers:
            worker.kill()

    async def close(self) -> None:
        self.stop()
        if self._pool:
            await asyncio.to_thread(self._pool.shutdown)


def _set_up() -> None:
    """Make the worker give way to the bot, leave signals to it, and end if it is killed."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
