"""The solver for scripts and the command line: plain calls that block until they have an answer.

The first call loads the kernel, and compiles it if it is not cached. `seconds` counts from then.
"""

import threading
import time
from functools import cache

from bot.engine.position import Position
from bot.model.findings import Best, Solution
from bot.solver import native
from bot.solver.proof import decide, most_cards_home
from bot.solver.shorten import shorten
from bot.solver.workspace import Kernel, Workspace

_MEGABYTES_PER_SECOND = 256
_MOST_MEGABYTES = 1024
_this_thread = threading.local()


def solve(position: Position, seconds: float = 1.0, short: bool = False) -> Solution:
    """The verdict. With `short`, the time that is left goes into finding a shorter win."""
    room = workspace(seconds)
    deadline = time.monotonic() + seconds
    found = decide(room, position, deadline)
    return shorten(room, position, found, deadline) if short else found


def best(position: Position, seconds: float = 1.0) -> Best:
    """The most cards that can be brought home."""
    return most_cards_home(workspace(seconds), position, time.monotonic() + seconds)


@cache
def kernel() -> Kernel:
    return native.cached_kernel() or native.compile_kernel()


def workspace(seconds: float = 1.0) -> Workspace:
    """This thread's workspace, with about as much memory as a search can fill in that time."""
    megabytes = min(max(seconds, 1) * _MEGABYTES_PER_SECOND, _MOST_MEGABYTES)
    room: Workspace | None = getattr(_this_thread, "workspace", None)
    if room is None or room.megabytes != megabytes:
        room = _this_thread.workspace = Workspace(kernel(), megabytes)
    return room
