"""Makes replays in a process of its own, since drawing holds the GIL for as long as it takes."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from bot.engine.errors import Refusal
from bot.model.reviews import Replay

_MOST_WAITING = 8


class Animator:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def animate(self, replay: Replay, title: str) -> bytes:
        from bot.render.animation import animate

        if self._waiting >= _MOST_WAITING:
            raise Refusal("Many replays are being made just now. Try again in a moment.")
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        job = partial(
            animate,
            replay.record.game.start,
            replay.moves,
            four_colour=replay.record.preferences.four_colour,
            title=title,
        )
        pool = self._pool
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenProcessPool:
            if self._pool is pool:  # and not already its successor
                self._pool = None
            raise Refusal("The replay was interrupted. Please ask for it again.") from None
        finally:
            self._waiting -= 1

    async def close(self) -> None:
        if self._pool:
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)


def _settle_in() -> None:
    """Give way to the bot, leave signals to it, and end with it even if it is killed."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
