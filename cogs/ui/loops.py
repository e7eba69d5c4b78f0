"""What background loops share."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.engine.errors import Refusal
from bot.store.database import Unavailable
from cogs.ui.requests import RequestFailed

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_WRITES = 5


@contextmanager
def surviving(consequence: str) -> Iterator[None]:
    """Log any error of the block, since discord.py would end a loop for good at its first."""
    try:
        yield
    except (Refusal, RequestFailed) as error:
        log.warning("%s: %s", consequence, error)
    except Exception:
        log.exception("%s", consequence)


async def until_stored(write: Callable[[], Awaitable[object]]) -> None:
    """Repeat a write until the database takes it. A send that is not noted would be repeated."""
    while True:
        try:
            await write()
            return
        except Unavailable as error:
            log.warning("a delivery has yet to be noted: %s", error)
            await asyncio.sleep(_SECONDS_BETWEEN_WRITES)
