"""Telling a failed request to Discord from any other failure, and a lasting one from the rest."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, UPLOADS_BARRED, OPENING_DMS_TOO_FAST = 10003, 10008, 400001, 40003
UNKNOWN_MEMBER, UNKNOWN_ROLE, HAS_A_THREAD, THREAD_ARCHIVED = 10007, 10011, 160004, 50083
EXPIRED_TOKEN = (10015, 50027)
# Too many edits of old messages, sending disabled for a while, and a block by Discord's edge.
_PASSING = (30046, 40004, 40333, OPENING_DMS_TOO_FAST, *EXPIRED_TOKEN)
_PASSING_STATUSES = (401, 429)  # a token that has been reset is replaced by the next start


class RequestFailed(Exception):
    """Discord refused a request, or could not be reached. Then `status` and `code` are 0."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(str(cause) or type(cause).__name__)
        self.status = self.code = self.retry_after = 0
        if isinstance(cause, discord.HTTPException):
            self.status, self.code = cause.status, cause.code
        elif isinstance(cause, discord.RateLimited):
            self.status, self.retry_after = 429, math.ceil(cause.retry_after)

    @property
    def lasting(self) -> bool:
        """Whether the same request would be refused again, however much later."""
        refused = 400 <= self.status < 500 and self.status not in _PASSING_STATUSES
        return refused and self.code not in _PASSING


@contextmanager
def discord_request() -> Iterator[None]:
    """Raise `RequestFailed` if the block fails as a request does. It must hold nothing else."""
    try:
        yield
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        raise RequestFailed(error) from error
