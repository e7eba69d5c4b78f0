"""Routing presses and submitted modals by their ids, so that none needs a view in memory."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import discord

from bot.engine.errors import Refusal
from bot.i18n import N_, gettext
from bot.model.events import OutOfDate
from bot.service import Service
from bot.service.errors import GameDeleted, NotYours
from cogs.ui.live_tables import LiveTables
from cogs.ui.press import Press, UnknownButton, declared_kinds, read_press
from cogs.ui.presses import ByName, Cancel, InPublic, Nothing
from cogs.ui.reply import Reply
from cogs.ui.responder import Responder

P = TypeVar("P", bound=Press)
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Route(NamedTuple):
    """A kind of press, and what answers it. `on` makes one."""

    kind: type[Press]
    handler: Callable[[Responder, Any], Awaitable[object]]


def on(kind: type[P], handler: Callable[[Responder, P], Awaitable[object]]) -> Route:
    return Route(kind, handler)


class OldButton(Refusal):
    """A button is no longer understood, and belongs to no game of the player's."""

    message = N_("That button is from another version of Alleys. Use /{command} instead.")


class ButtonRouter:
    """Passes each press to the handler that a cog has registered for its kind."""

    def __init__(self, service: Service, tables: LiveTables) -> None:
        self._service, self._tables = service, tables
        self.routes = dict(
            [on(Cancel, self._cancel), on(ByName, self._by_name), on(InPublic, self._in_public)]
        )

    def unrouted(self) -> list[type[Press]]:
        """Return the kinds of press that are declared, and that nothing would answer."""
        kinds = [kind for kind in declared_kinds() if kind is not Nothing]
        return [kind for kind in kinds if kind not in self.routes]

    @staticmethod
    def id_of(interaction: discord.Interaction) -> str | None:
        """Return the id of the button, the option or the modal, or None for a command."""
        data: dict[str, Any] = dict(interaction.data or {})
        is_option = data.get("component_type") == discord.ComponentType.string_select.value
        pressed = data["values"][0] if is_option else data.get("custom_id")
        return str(pressed) if interaction.type in _ROUTED else None

    def describe(self, custom_id: str) -> str:
        """Return what the log calls a press. The id itself can hold what a player typed."""
        _, verb, *_ = (*custom_id.split(":"), "")
        return f"button {verb}" if any(kind.verb == verb for kind in self.routes) else "button"

    async def route(self, responder: Responder, custom_id: str) -> None:
        """Answer a press. One that is not understood shows its game, or says what to type."""
        try:
            await self.answer(responder, read_press(custom_id))
        except UnknownButton as unknown:
            await self._show_game(responder, unknown)

    async def answer(self, responder: Responder, press: Press) -> None:
        if type(press) not in self.routes:
            raise UnknownButton(press.id)
        responder.repeat = press
        await self.routes[type(press)](responder, press)

    async def _show_game(self, responder: Responder, unknown: UnknownButton) -> None:
        with suppress(GameDeleted, NotYours):
            if unknown.game_id:
                view = await self._service.moves.look(responder.caller, unknown.game_id)
                deliver = responder.replace if responder.pressed_in_private else responder.edit
                await self._tables.show(responder, replace(view, event=OutOfDate()), deliver)
                return
        raise OldButton(command=unknown.command)

    async def _cancel(self, responder: Responder, _: Cancel) -> None:
        await responder.edit(Reply(gettext("Nothing has changed.")))

    async def _by_name(self, responder: Responder, agreed: ByName) -> None:
        responder.caller = replace(responder.caller, by_name=True)
        await responder.edit(Reply(gettext("Your name is shown for this only.")))
        await self.answer(responder, agreed.press)

    async def _in_public(self, responder: Responder, public: InPublic) -> None:
        responder.caller = replace(responder.caller, in_private=False)
        await self.answer(responder, public.press)
