"""Sending a replay."""

import hashlib
from contextlib import suppress
from typing import NoReturn

from bot.engine.errors import Refusal
from bot.engine.game import pack_moves
from bot.i18n import N_, gettext
from bot.model.outbox import Kind, Topic
from bot.model.reviews import Replay
from bot.presentation.review import MARKS_AS_ASSISTED, replay_words
from bot.presentation.words import joined
from bot.render.labels import legibly
from bot.service import Service
from bot.store.database import StoreError
from cogs.ui.reply import Attachment, Reply, lines
from cogs.ui.responder import Responder
from cogs.ui.text import bold, name, small


class NoFilesHere(Refusal):
    """A replay was asked for where no file can be sent."""

    message = N_(
        "A replay is a file, and either the Attach Files permission or Discord bars that here. "
        "/review works without."
    )


def require_files(responder: Responder) -> None:
    """Refuse where a replay could not be sent, before any work is spent on it."""
    if not responder.can_attach:
        _refuse()


def _refuse() -> NoReturn:
    raise NoFilesHere


async def send_replay(
    service: Service, responder: Responder, replay: Replay, *, private: bool = False
) -> None:
    """Draw a replay and send it. A channel is shown each replay once, and repeats are private."""
    require_files(responder)
    view, messages, caller = replay.view, service.messages, responder.caller
    line = hashlib.sha256(pack_moves(replay.moves).encode()).hexdigest()[:16]
    key = (view.record.id, caller.channel_id or 0, line)
    claimed, sent = False, None
    if not (
        private or view.private or view.seat.preferences.private or responder.pressed_in_private
    ):
        with suppress(StoreError):
            claimed = await messages.claim_replay(*key, caller.server_id)
    try:
        await responder.defer(private=not claimed)
        wording = service.features.wording(view)
        title, told = wording.title(), replay_words(replay)
        with legibly():
            drawn = wording.title()
        gif = await service.reviews.animate(replay, drawn, caller)
        notice = small(gettext(MARKS_AS_ASSISTED)) if replay.helps and not claimed else ""
        text = lines(joined(bold(name(wording.owner())), title), told, notice)
        file = Attachment("replay.gif", gif, told)
        sent = await responder.send(Reply(text, (), file, not claimed, in_text=_refuse))
        await service.reviews.note_watched(replay, caller)
    finally:
        if sent and not sent.ephemeral:
            await messages.record(Topic(Kind.PERSONAL, sent.message_id), sent, player_id=caller.id)
        elif claimed:
            await messages.release_replay(*key)
