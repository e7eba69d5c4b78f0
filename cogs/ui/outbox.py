"""Working through the outbox: all that the bot sends or edits unasked, behind players' answers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from functools import partial

from bot.engine.errors import Refusal
from bot.model.outbox import Item, Shards, Topic
from bot.service.errors import GameDeleted
from bot.service.outbox import Outbox
from bot.service.single_flight import SingleFlight
from cogs.ui.in_flight import InFlight
from cogs.ui.loops import surviving, until_stored
from cogs.ui.requests import RequestFailed

log = logging.getLogger(__name__)

Courier = Callable[[Topic], Awaitable[int | None]]
"""Sends or edits a topic's message as things stand. Returns when to be called again, if ever."""

POLL_SECONDS = 1.0
"""How often the outbox is looked at."""
_AT_ONCE = 3
_STALLED_SECONDS = 1.0  # after which a delivery keeps no other waiting
_LONGEST_PAUSE = 300


class Dispatcher:
    """Passes each item that is due to the courier of its kind, until that has dealt with it.

    An item stays stored meanwhile, so a crash only repeats a delivery, under the same nonce. Each
    kind has a queue of its own, so that a morning's posts hold up no race.
    """

    def __init__(self, outbox: Outbox, shards: Shards, answers: InFlight, work: InFlight) -> None:
        self.couriers: dict[str, Courier] = {}
        self.needing_servers: set[str] = set()
        """The kinds that go by which servers have the bot, which is known only once it is ready."""
        self._outbox, self._shards, self._answers, self._work = outbox, shards, answers, work
        self._queues: SingleFlight[None] = SingleFlight()
        self._deliveries: SingleFlight[None] = SingleFlight()

    async def start_what_is_due(self, but: Collection[str] = ()) -> list[asyncio.Task[None]]:
        """Return the task that is working through each kind."""
        kinds = (self.couriers.keys() - but) & set(await self._outbox.due_kinds(self._shards))
        return [self._queues.start(kind, partial(self._work_through, kind)) for kind in kinds]

    async def stop(self) -> None:
        """Start no more deliveries. Those under way count as work, which a shutdown waits for."""
        await self._queues.close()

    async def close(self) -> None:
        await self.stop()
        await self._deliveries.close()

    async def _work_through(self, kind: str) -> None:
        with surviving(f"each {kind} is put off"):
            # One that ends while the list is read would be in it as it was before.
            under_way = self._deliveries.keys()
            pending: set[asyncio.Task[None]] = set()
            for item in await self._outbox.due(kind, self._shards):
                if item.topic not in under_way:
                    await self._answers.give_way()
                    pending.add(self._deliveries.start(item.topic, partial(self._deliver, item)))
                if len(pending) >= _AT_ONCE:
                    done, pending = await asyncio.wait(
                        pending, timeout=_STALLED_SECONDS, return_when=asyncio.FIRST_COMPLETED
                    )
                    pending = pending if done else set()
            if pending:
                await asyncio.wait(pending, timeout=_STALLED_SECONDS)

    async def _deliver(self, item: Item) -> None:
        what = f"the {item.topic.kind} of {item.topic.subject_id}"
        with self._work.track(), surviving(f"{what} stays due"):
            try:
                again_at = await self.couriers[item.topic.kind](item.topic)
            except GameDeleted:
                again_at = None
            except Exception as error:
                if not (isinstance(error, RequestFailed) and error.lasting):
                    await self._postpone(item, what, error)
                    return
                log.info("%s is dropped: %s", what, error)
                again_at = None
            await until_stored(partial(self._outbox.settle, item, again_at))

    async def _postpone(self, item: Item, what: str, error: Exception) -> None:
        # The first tries come well inside the minutes for which a nonce stops a double.
        pause = min(2 << min(item.failures, 10), _LONGEST_PAUSE)
        pause = max(pause, error.retry_after if isinstance(error, RequestFailed) else 0)
        if isinstance(error, Refusal | RequestFailed):
            log.warning("%s will be tried again in %d s: %s", what, pause, error)
        else:
            log.error("%s will be tried again in %d s", what, pause, exc_info=error)
        await until_stored(partial(self._outbox.postpone, item, pause))
