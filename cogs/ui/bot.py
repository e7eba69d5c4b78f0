"""The bot that every extension is loaded into, and the way that it sees an interaction through."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands

from bot.engine.errors import Refusal
from bot.i18n import N_, speaking, spoken
from bot.model.outbox import Shards
from bot.model.players import Caller, Spoken
from bot.service import Service
from cogs.ui import errors
from cogs.ui.in_flight import InFlight
from cogs.ui.kept_messages import KeptMessages
from cogs.ui.languages import Languages, player_language
from cogs.ui.live_tables import LiveTables
from cogs.ui.message_editor import MessageEditor
from cogs.ui.outbox import Dispatcher
from cogs.ui.pacer import Pacer
from cogs.ui.responder import Responder
from cogs.ui.router import ButtonRouter

log = logging.getLogger(__name__)

POST_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_SLOW_SECONDS = 1.0
_CALLER_CHECK_SECONDS = 600


class Restarting(Refusal):
    """A shutdown has cut an answer short."""

    message = N_("Alleys is restarting. Please try again in a moment.")


class AlleysBot(commands.AutoShardedBot):
    """A discord.py bot with all that the cogs share: the service, the router and live tables."""

    def __init__(
        self, service: Service, own_shards: Shards, privacy_url: str | None, **options: Any
    ) -> None:
        super().__init__(**options)
        self.service, self.own_shards, self.privacy_url = service, own_shards, privacy_url
        self.editor = MessageEditor(self, service.now)
        self.pacer = Pacer(own_shards)
        self.kept = KeptMessages(service, self.editor, self.pacer)
        self.languages = Languages(self, service)
        self.tables = LiveTables(service, self.editor, self.kept, self.languages)
        self.router = ButtonRouter(service, self.tables)
        self.work = InFlight()
        """Whatever a shutdown waits for."""
        self.answers = InFlight()
        """The part of that work for which a player is waiting."""
        self.outbox = Dispatcher(service.outbox, own_shards, self.answers, self.work)
        self.after_answer: list[Callable[[Responder], Awaitable[None]]] = []
        """Each may tell the caller some news, once they have had their answer."""
        self.only_channels: dict[int, int | None] = {}
        """Each server's `only_channel`, once asked for. Only this process can change it."""
        self._deadlines: set[asyncio.Timeout] = set()
        self._checked: dict[int, Caller] = {}
        self._checked_since = 0

    @property
    def invite_url(self) -> str:
        """The link that adds the commands and the bot's user to a server."""
        return self.invite_url_with(discord.Permissions.none())

    def invite_url_with(self, more: discord.Permissions) -> str:
        """Return that link, asking for more permissions than the post needs."""
        return discord.utils.oauth_url(
            self.application_id or 0, permissions=POST_PERMISSIONS | more
        )

    def check_wiring(self) -> None:
        """Raise `LookupError` if a mode has no layout, or a kind of press has no route."""
        modes = [mode for feature in self.service.features for mode in feature.modes]
        missing = [
            *(f"a layout for {m.__name__}" for m in modes if m.name not in self.tables.layouts),
            *(f"a route for {kind.__name__}" for kind in self.router.unrouted()),
        ]
        if missing:
            raise LookupError(f"No cog gives {', '.join(missing)}.")

    async def close(self) -> None:
        await super().close()
        await self.outbox.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if custom_id := self.router.id_of(interaction):
            async with self.responding(interaction, self.router.describe(custom_id)) as responder:
                await self.router.route(responder, custom_id)

    @asynccontextmanager
    async def responding(
        self, interaction: discord.Interaction, what: str
    ) -> AsyncIterator[Responder]:
        """Yield a `Responder`, then log the outcome. Any error is told to the player."""
        began, outcome = time.monotonic(), "ok"
        responder = Responder(interaction, self.service.now(), self.editor)
        stored = Spoken()
        with self.work.track(), speaking(player_language(interaction)):
            with self.answers.track(), self.tables.pressing(responder):
                try:
                    seen = self.tables.shown.seen_in(interaction.channel_id or 0)
                    responder.caller = replace(responder.caller, looking_at=seen)
                    stored = await self.languages.speak_to(interaction)
                    await self._note_caller(responder)
                    responder.game_channel_id = await self._elsewhere(responder)
                    async with self._interruptible():
                        yield responder
                except Exception as error:
                    outcome = type(error).__name__
                    await responder.try_to_send(
                        errors.reply_to(error, responder, self.service.features)
                    )
                finally:
                    await responder.stop_timer()
            _log_answer(what, interaction.user.id, outcome, time.monotonic() - began)
            for message in responder.superseded:
                await self.answers.give_way()
                await self.editor.discard(message)
            for tell in self.after_answer:
                with suppress(Refusal):
                    await tell(responder)
            if stored.last_language != spoken().code:
                with suppress(Refusal):
                    await self.service.players.note_language(interaction.user.id, spoken().code)

    def interrupt_answers(self) -> None:
        """Cut short every command and press that is still at work, and tell its player why."""
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)

    @asynccontextmanager
    async def _interruptible(self) -> AsyncIterator[None]:
        deadline = asyncio.timeout(None)
        self._deadlines.add(deadline)
        try:
            async with deadline:
                yield
        except TimeoutError:
            if deadline.expired():
                raise Restarting from None
            raise
        finally:
            self._deadlines.discard(deadline)

    async def _elsewhere(self, responder: Responder) -> int | None:
        """Return the channel to which the server keeps the game, unless the caller is in it."""
        server_id, here = responder.caller.server_id, responder.interaction.channel
        if server_id is None:
            return None
        if server_id not in self.only_channels:
            only = await self.service.servers.only_channel(server_id)
            self.only_channels.setdefault(server_id, only)  # /setup may have been quicker
        parent_id = here.parent_id if isinstance(here, discord.Thread) else None
        only = self.only_channels[server_id]
        return None if only in (responder.caller.channel_id, parent_id) else only

    async def _note_caller(self, responder: Responder) -> None:
        """Keep the caller's stored name up to date, and note that their server is in use."""
        now, guild = self.service.now(), responder.interaction.guild
        caller = Caller(responder.caller.id, responder.caller.name, responder.caller.server_id)
        caller = (
            caller if caller.server_id else replace(caller, channel_id=responder.caller.channel_id)
        )
        if now >= self._checked_since + _CALLER_CHECK_SECONDS:
            self._checked, self._checked_since = {}, now
        if self._checked.get(caller.id) != caller:
            self._checked[caller.id] = caller
            with suppress(Refusal):
                await self.service.players.update_name(caller)
                if caller.server_id:
                    name = guild.name if guild else None
                    await self.service.servers.mark_seen(caller.server_id, name or None)


def _log_answer(what: str, user_id: int, outcome: str, seconds: float) -> None:
    level, note = (logging.WARNING, " (slow)") if seconds > _SLOW_SECONDS else (logging.INFO, "")
    log.log(level, "%s user=%d %s %.0f ms%s", what, user_id, outcome, 1000 * seconds, note)
