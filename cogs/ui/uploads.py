"""Going on in text where Discord has barred uploads."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from cogs.ui.reply import Reply
from cogs.ui.requests import UPLOADS_BARRED, RequestFailed

T = TypeVar("T")
_BARRED_SECONDS = 600  # after which one upload finds out whether the bar has been lifted


class Uploads:
    """Remembers the channels that have lately refused a file, which no permission shows."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._barred_until: dict[int, int] = {}

    def barred(self, channel_id: int) -> bool:
        return self._now() < self._barred_until.get(channel_id, 0)

    async def send(self, channel_id: int, reply: Reply, send: Callable[[Reply], Awaitable[T]]) -> T:
        """Send a reply or, if its file is refused, its form in text."""
        if not (reply.attachment and self.barred(channel_id)):
            try:
                return await send(reply)
            except RequestFailed as error:
                if not (reply.attachment and error.code == UPLOADS_BARRED):
                    raise
            still = {id: until for id, until in self._barred_until.items() if self.barred(id)}
            self._barred_until = still | {channel_id: self._now() + _BARRED_SECONDS}
        return await send(reply.without_file())
