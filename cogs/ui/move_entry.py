"""Opening the modal for typed moves, and acting on what comes back from it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.engine.errors import Ambiguous, Refusal
from bot.i18n import gettext
from bot.model.events import OutOfDate
from bot.model.games import GameVersion
from bot.model.players import Caller
from bot.model.views import TableView
from cogs.ui import errors
from cogs.ui.cog import Cog
from cogs.ui.modals import typed_in
from cogs.ui.reply import Reply
from cogs.ui.responder import Responder
from cogs.ui.suggestions import offer_readings


async def current_view(cog: Cog, responder: Responder, seen: GameVersion) -> TableView | None:
    """Return the game that was pressed. If it has moved on, show that instead and return None."""
    view = await cog.service.moves.look(responder.caller, seen.game_id)
    if view.version == seen:
        return view
    await cog.show(responder, replace(view, event=OutOfDate()))
    return None


async def submit_moves(
    cog: Cog,
    responder: Responder,
    seen: GameVersion,
    act: Callable[[Caller, str, GameVersion], Awaitable[TableView]],
) -> None:
    """Pass a submitted modal's text to `act`. If it is not played, hand it back to the player."""
    typed = typed_in(responder.interaction)
    try:
        view = await act(responder.caller, typed, seen)
    except Ambiguous as ambiguous:
        refused = offer_readings(ambiguous, seen)
    except Refusal as refusal:
        refused = errors.reply_to(refusal, responder, cog.service.features)
    else:
        await cog.show(responder, view)
        if not isinstance(view.event, OutOfDate):
            return
        refused = Reply(gettext("The game moved on while the box was open, so nothing was played."))
    await responder.send(errors.handing_back(refused, typed))
