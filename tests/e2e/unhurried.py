"""The real process with its time limits set by the test, so that none runs out by chance."""

import pickle
import sys

from tests.standin import PATIENCE_SECONDS

DEFER_AFTER = "cogs.ui.responder._DEFER_AFTER"
_LIMITS = (
    DEFER_AFTER,
    "bot.client._GRACE_SECONDS",
    "bot.client._LAST_WORDS_SECONDS",
    "bot.service.coach._SECONDS",
    "bot.store.sqlite._LOCK_WAIT_SECONDS",
)
# A spare for a race costs every start a second, and few tests hold one.
_NOTHING_DRAWN_AHEAD = {"bot.service.fresh_deals.MOST_AT_ONCE": 0}
_PROGRAM = """
import pickle
from unittest.mock import patch
from bot.cli import main

for name, value in pickle.loads({values!r}).items():
    patch(name, value).start()
raise SystemExit(main())
"""


async def start_unhurried(host, monkeypatch, replaced=None):
    """Start a bot that, like its Discord, has time for everything, now and at each later start.

    `replaced` gives other values to the bot's globals, by their dotted names.
    """
    values = dict.fromkeys(_LIMITS, PATIENCE_SECONDS) | _NOTHING_DRAWN_AHEAD | (replaced or {})
    program = _PROGRAM.format(values=pickle.dumps(values))
    monkeypatch.setattr("tests.e2e.host.ALLEYS", [sys.executable, "-c", program])
    host.answer_seconds = host.update_wait = PATIENCE_SECONDS
    await host.start()
    return host
