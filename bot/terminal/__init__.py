"""The game in a terminal, on the same service and database as the bot."""

import asyncio
import sys
import threading
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Any

from bot.engine.variants import Variant
from bot.features import FEATURES
from bot.service import Service
from bot.service.feature import Feature
from bot.terminal.learn import LearnCommands
from bot.terminal.plan import PlanCommands
from bot.terminal.session import Session

_EXTENSIONS = (LearnCommands, PlanCommands)
_PATIENCE_SECONDS = 3.0


def play(database: str, variant: Variant | None, deal: int | None) -> None:
    """Read commands until `quit` or the end of the input.

    The prompt keeps the main thread, for line editing and Ctrl-C. The service runs beside it, so
    that the solver can study a deal while the player thinks.
    """
    opened = AsyncExitStack()
    with _event_loop() as loop:

        def wait_for(work: Coroutine[Any, Any, Any]) -> Any:
            return asyncio.run_coroutine_threadsafe(work, loop).result()

        try:
            session: Session = wait_for(_open(opened, database))
            wait_for(session.begin(variant, deal))
            for line in _lines():
                if not wait_for(session.obey(line)):
                    break
        finally:
            wait_for(opened.aclose())


async def _open(opened: AsyncExitStack, database: str) -> Session:
    service = Service.open(database, [*map(_as_extended, FEATURES)], patience=_PATIENCE_SECONDS)
    return Session(await opened.enter_async_context(service), _EXTENSIONS)


def _as_extended(kind: type[Feature]) -> type[Feature]:
    """Return a feature, or the subclass of it that an extension plays with."""
    return next((each.kind for each in _EXTENSIONS if issubclass(each.kind, kind)), kind)


@contextmanager
def _event_loop() -> Iterator[asyncio.AbstractEventLoop]:
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    loop = runner.get_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        runner.close()


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from sys.stdin
        return
    with suppress(ImportError):
        import readline  # noqa: F401 - gives `input` its editing keys and history
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> ")
    print()
