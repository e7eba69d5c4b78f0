"""Taking the machine's speed out of the solver's answers."""

import time
from types import SimpleNamespace

_STOPPED = SimpleNamespace(monotonic=lambda: 0.0, sleep=time.sleep)


def stop_solver_clock(monkeypatch):
    """Let each search that has any time at all run until it ends or its memory is full."""
    for module in ("pool", "shorten", "turning", "workspace"):
        monkeypatch.setattr(f"bot.solver.{module}.time", _STOPPED)
    # Shortening uses all the time that it is given. With none, it does a fixed amount of work.
    monkeypatch.setattr("bot.solver.pool.BRIEF_SECONDS", 0)
