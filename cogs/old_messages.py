"""Changing or removing a message that an earlier interaction sent, as far as Discord allows."""

import logging
from collections.abc import Callable
from typing import cast

import discord

from bot.model.players import Posted
from cogs.errors import UNDELIVERED

log = logging.getLogger(__name__)

_TOKEN_LIFE = 15 * 60 - 20  # with a margin, since every refused request counts against the bot


class OldMessages:
    def __init__(self, client: discord.Client, now: Callable[[], int]) -> None:
        self._client, self._now = client, now
        self._next_text: dict[int, str] = {}
        self.leaving: set[int] = set()
        """The messages whose removal is decided and not yet done."""

    async def remove(self, posted: Posted | None) -> None:
        """Where this fails, the message is put right at its next press."""
        if posted is None:
            return
        self.leaving.add(posted.message_id)
        try:
            if webhook := self._webhook(posted):
                await webhook.delete_message(_id_for_token(posted))
            elif not posted.private:
                await self._in_channel(posted).delete()
        except UNDELIVERED as error:
            log.debug("message %d was not removed: %s", posted.message_id, error)
        finally:
            self.leaving.discard(posted.message_id)

    async def rewrite(self, posted: Posted, text: str) -> bool:
        """Change a public message's text. False if the message is gone."""
        busy = posted.message_id in self._next_text
        self._next_text[posted.message_id] = text
        if busy:  # edits could overtake each other, so the one under way sends the latest after it
            return True
        try:
            await self._edit(posted, text)
            while text != self._next_text[posted.message_id]:
                await self._edit(posted, text := self._next_text[posted.message_id])
        except discord.NotFound:
            return False
        except UNDELIVERED as error:
            log.debug("message %d was not changed: %s", posted.message_id, error)
        finally:
            del self._next_text[posted.message_id]
        return True

    async def _edit(self, posted: Posted, text: str) -> None:
        if webhook := self._webhook(posted):
            await webhook.edit_message(_id_for_token(posted), content=text)
        else:
            await self._in_channel(posted).edit(content=text)

    def _webhook(self, posted: Posted) -> discord.Webhook | None:
        """The interaction's token needs no permission and is outside the global rate limit."""
        application_id = self._client.application_id
        if application_id is None or self._now() >= posted.token_at + _TOKEN_LIFE:
            return None
        return discord.Webhook.partial(application_id, posted.token, client=self._client)

    def _in_channel(self, posted: Posted) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(posted.channel_id)
        return channel.get_partial_message(posted.message_id)


class _Original:
    """Discord's name for a first answer. As a `str`, discord.py would escape its `@`."""

    def __str__(self) -> str:
        return "@original"


def _id_for_token(posted: Posted) -> int:
    return posted.message_id if posted.followup else cast(int, _Original())
