"""Public messages that are kept true after they are sent, such as a post or a scoreboard."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.i18n import speaking
from bot.languages import language
from bot.model.outbox import SentMessage, Topic
from bot.service import Service
from cogs.ui.message_editor import MessageEditor
from cogs.ui.pacer import Pacer
from cogs.ui.reply import Reply
from cogs.ui.requests import EXPIRED_TOKEN, RequestFailed
from cogs.ui.responder import Responder

Make = Callable[[SentMessage], Awaitable[Reply | None]]
"""Returns what a message should say by now, or None to leave it."""


class KeptMessages:
    """Edits and deletes recorded messages, and notes those that are gone or barred."""

    def __init__(self, service: Service, editor: MessageEditor, pacer: Pacer) -> None:
        self._messages, self._now = service.messages, service.now
        self._editor, self._pacer = editor, pacer

    async def update(self, topic: Topic, make: Make, seconds_apart: int = 0) -> int | None:
        """Edit a message if it has something new to say. If that is too soon, return when to."""
        sent = await self.within_reach(topic)
        if sent is None:
            return None
        # The clock counts whole seconds, so the gap has surely passed only a second later.
        if seconds_apart and self._now() <= sent.shown_at + seconds_apart:
            return sent.shown_at + seconds_apart + 1
        if (reply := await _made(make, sent)) and reply.digest != sent.digest:
            await self._pacer.wait_turn()
            await self.edit(topic, sent, reply)
        return None

    async def stands(self, topic: Topic, make: Make) -> SentMessage | None:
        """Return a topic's message, unless an edit shows it to be gone or out of reach."""
        sent = await self.within_reach(topic)
        if sent and (reply := await _made(make, sent)):
            try:
                await self.edit(topic, sent, reply)
            except RequestFailed as error:
                if error.lasting:  # until a press shows that it can be reached again
                    await self._messages.update(topic, sent, token_at=0, can_reach=False)
                return None if error.lasting else sent
        return sent

    async def adopt(self, topic: Topic, responder: Responder) -> None:
        """Take a press's fresh token for a topic's message, which is the one that was pressed."""
        pressed, known = await responder.adopt_pressed(), await self._messages.load(topic)
        if known and known.message_id == pressed.message_id:
            reach = {name: getattr(pressed, name) for name in ("token", "token_at", "can_reach")}
            pressed = replace(known, **reach)
        await self._messages.record(topic, pressed)

    async def delete(self, topic: Topic) -> None:
        """Delete a topic's message, and its record."""
        if sent := await self.within_reach(topic):
            await self._pacer.wait_turn()
            try:
                await self._editor.delete(sent)
            except RequestFailed as error:
                if not error.lasting:
                    await self._note_failure(topic, sent, error)
                    raise
        await self._messages.take(topic)

    async def within_reach(self, topic: Topic) -> SentMessage | None:
        sent = await self._messages.load(topic)
        return sent if sent and self._editor.can_reach(sent) else None

    async def edit(self, topic: Topic, sent: SentMessage, reply: Reply) -> None:
        try:
            with speaking(language(sent.language)):  # a refused picture is told in words
                await self._editor.edit(sent, reply)
        except RequestFailed as error:
            await self._note_failure(topic, sent, error)
            raise
        await self._messages.update(topic, sent, digest=reply.digest, shown_at=self._now())

    async def _note_failure(self, topic: Topic, sent: SentMessage, error: RequestFailed) -> None:
        """Spare the next request, since every one that is refused counts against the bot."""
        if error.code in EXPIRED_TOKEN:
            await self._messages.update(topic, sent, token_at=0)
        elif error.status == 404:
            await self._messages.take(topic, sent.message_id)
        elif error.status == 403:  # access may come back, so only later news is tried again
            await self._messages.update(topic, sent, shown_at=self._now())


async def _made(make: Make, sent: SentMessage) -> Reply | None:
    with speaking(language(sent.language)):
        return await make(sent)
