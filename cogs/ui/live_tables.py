"""Which Discord message shows each game, and how the one before it goes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.i18n import N_, Language, speaking, spoken
from bot.languages import language
from bot.model.outbox import Kind, SentMessage, Topic
from bot.model.views import TableView
from bot.service import Service
from bot.store.database import StoreError
from cogs.ui.kept_messages import KeptMessages
from cogs.ui.languages import Languages
from cogs.ui.message_editor import MessageEditor
from cogs.ui.reply import Reply
from cogs.ui.requests import RequestFailed
from cogs.ui.responder import Deliver, ForcedPrivate, NotHere, Responder
from cogs.ui.shown_versions import ShownVersions
from cogs.ui.table_message import TableMessage

_FRESH_TOKEN_SECONDS = 120


class TableStays(ForcedPrivate):
    """A shared table could not be sent anew, and was edited where it stands."""

    message = N_(
        "Discord shows my answers here to you alone, as it does where you lack the Use External "
        "Apps permission. The channel's table stays where it is, and is up to date."
    )


class LiveTables:
    """Keeps each game to one message, its live table. Nothing else sends or deletes a table.

    A table that cannot be deleted stays harmless: its next press brings it up to date.
    """

    def __init__(
        self, service: Service, editor: MessageEditor, kept: KeptMessages, languages: Languages
    ) -> None:
        self._languages = languages
        self._service, self._editor, self._kept = service, editor, kept
        self.layouts: dict[str, type[TableMessage[Any]]] = {}
        """By the name of each mode."""
        self.shown = ShownVersions()
        self._pressed: list[int | None] = []

    async def show(self, responder: Responder, view: TableView, deliver: Deliver) -> None:
        """Answer with a game's table, and retire whichever message showed that game before."""
        layout = self.layout(view, responder)
        if not layout.shared:
            await self._deliver(responder, layout, deliver)
        elif aside := layout.aside():
            await self._say_aside(responder, view, aside)
        else:
            await self._show_shared(responder, layout, deliver)

    async def catch_up(self, game_id: int) -> None:
        """Bring a shared table up to date where it stands, if it is behind its game."""
        table = Topic(Kind.TABLE, game_id)
        if live := await self._kept.within_reach(table):
            async with self.shown.turn(live.channel_id):
                live = await self._kept.within_reach(table) or live  # it may have moved meanwhile
                view = await self._service.moves.as_shown(game_id, live)
                if self.shown.revision(live.channel_id, view.record.id) < view.record.revision:
                    await self._draw(view, live)

    async def rewrite(self, topic: Topic) -> int | None:
        """Bring the text of a public table up to date, for the place where it stands."""
        live = await self._kept.within_reach(topic)
        if live and not live.ephemeral:
            async with self.shown.turn(live.channel_id):
                view = await self._service.moves.as_shown(topic.subject_id, live)
                if not view.private:
                    with speaking(language(live.language)):
                        text = self._layout(view, live.can_attach, live.server_id).text()
                    await self._kept.edit(topic, live, Reply(text, text_only=True))
                    if not await self._service.moves.is_current(view.version):
                        return self._service.now()  # this may have overwritten a newer answer
        return None

    @contextmanager
    def pressing(self, responder: Responder) -> Iterator[None]:
        """Note, until its answer is recorded, which message an interaction has pressed, if any."""
        message = responder.interaction.message
        self._pressed.append(message_id := message.id if message else None)
        try:
            yield
        finally:
            self._pressed.remove(message_id)

    async def _show_shared(
        self, responder: Responder, layout: TableMessage, deliver: Deliver
    ) -> None:
        """Show a table that many act on: one answer at a time, and never an earlier position."""
        view, channel_id = layout.view, responder.interaction.channel_id or 0
        async with self.shown.turn(channel_id):
            overtaken = self.shown.revision(channel_id, view.record.id) > view.record.revision
            # After a private question the table stays where it is, if it can be reached there.
            if not (overtaken or (responder.pressed_in_private and await self._redraw(view))):
                deliver = responder.replace if responder.pressed_in_private else deliver
                await self._publish(responder, layout, deliver)
                return
        await responder.dismiss()

    async def _say_aside(self, responder: Responder, view: TableView, aside: Reply) -> None:
        """Answer one member in private, and bring the shared table up to date if it is behind."""
        pressed, channel_id = responder.interaction.message, responder.interaction.channel_id or 0
        if pressed and not responder.can_reach_channel:
            live = await self._load(view.record.id)
            if live and live.message_id == pressed.id:  # only a fresh token can then edit it
                adopted = replace(await responder.adopt_pressed(), language=live.language)
                await self._record(view, adopted, live, True)
        await (responder.edit if responder.pressed_in_private else responder.send)(aside)
        view = replace(view, event=None)
        async with self.shown.turn(channel_id):
            behind = self.shown.revision(channel_id, view.record.id) < view.record.revision
            if behind and not await self._redraw(view):
                await self._publish(responder, self.layout(view, responder), responder.send)

    async def _publish(self, responder: Responder, layout: TableMessage, deliver: Deliver) -> None:
        """Answer with a shared table. If only the caller would see that, the channel's stays."""
        try:
            with speaking(await self._table_language(responder, layout.view)):
                await self._deliver(responder, layout, partial(responder.publish, deliver=deliver))
        except ForcedPrivate as forced:
            if not await self._redraw(layout.view) or isinstance(forced, NotHere):
                raise
            raise TableStays from None

    async def _table_language(self, responder: Responder, view: TableView) -> Language:
        """Return a shared table's language. Its last message has that of whoever started it."""
        with suppress(StoreError):  # the move is saved, so it must be shown somehow
            live, server_id = await self._load(view.record.id), responder.caller.server_id
            starters = live.language if live else None
            return await self._languages.of_channel(responder.interaction, server_id, starters)
        return spoken()

    async def _redraw(self, view: TableView) -> bool:
        """Edit a shared table where it stands, if that can be done."""
        with suppress(StoreError, RequestFailed):  # the move is saved, so it must be shown somehow
            live = await self._kept.within_reach(Topic(Kind.TABLE, view.record.id))
            if live and not live.ephemeral:
                await self._draw(view, live)
                return True
        return False

    async def _draw(self, view: TableView, live: SentMessage) -> None:
        with speaking(language(live.language)):
            reply = self._layout(view, live.can_attach, live.server_id).reply()
        await self._kept.edit(Topic(Kind.TABLE, view.record.id), live, reply)
        self.shown.confirm(live.channel_id, view.version)

    async def _deliver(self, responder: Responder, layout: TableMessage, deliver: Deliver) -> None:
        view, before = layout.view, None
        if responder.interaction.message:
            with suppress(StoreError):
                before = await self._load(view.record.id)
        reply = layout.reply()
        if responder.game_channel_id and not layout.shared:  # even one from before that setting
            reply = replace(reply, private=True)
        sent = await deliver(reply)
        if layout.shared:
            self.shown.confirm(sent.channel_id, view.version)
        elif reply.attachment is None:  # `rewrite` changes only the text, and cannot add a picture
            sent = replace(sent, can_attach=False)
        # The player has their answer. If the record of it is lost, the next press puts that right.
        with suppress(StoreError):
            pressed = responder.interaction.message
            in_place = pressed is not None and pressed.id == sent.message_id
            retired = [await self._record(view, sent, before, in_place)]
            if view.abandoned:
                retired.append(await self._service.messages.take(Topic(Kind.TABLE, view.abandoned)))
            for message in filter(None, retired):
                responder.superseded.append(message)
                self._editor.doomed.add(message.message_id)

    def layout(self, view: TableView, responder: Responder) -> TableMessage:
        """Return a game's table as it is laid out where this interaction took place."""
        return self._layout(view, responder.can_attach, responder.caller.server_id)

    def _layout(self, view: TableView, can_attach: bool, server_id: int | None) -> TableMessage:
        return self.layouts[view.record.mode](
            self._service.features.wording(view), can_attach, server_id
        )

    async def _record(
        self, view: TableView, sent: SentMessage, before: SentMessage | None, in_place: bool
    ) -> SentMessage | None:
        """Make `sent` the live table unless it has been overtaken. Return the one that must go."""
        same = before and (before.message_id, before.language) == (sent.message_id, sent.language)
        if before and same and sent.token_at - before.token_at < _FRESH_TOKEN_SECONDS:
            return None  # which spares most presses a second write

        def loser(other: SentMessage, moved_on: bool) -> SentMessage | None:
            if moved_on and not in_place and sent.message_id in self._pressed:
                return None  # the game moved on by a press of this very table, which will record it
            # An answer that came first during a press has already retired the pressed message.
            retired = in_place and (before is None or other.message_id != before.message_id)
            return sent if moved_on or retired else other

        shared = self.layouts[view.record.mode].shared
        owner_id = None if shared else view.seat.player_id
        return await self._service.messages.record_table(view.version, sent, owner_id, loser)

    async def _load(self, game_id: int) -> SentMessage | None:
        return await self._service.messages.load(Topic(Kind.TABLE, game_id))
