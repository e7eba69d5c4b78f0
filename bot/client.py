"""The connection to Discord, from logging in to a clean stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

import discord
from discord import app_commands
from discord.ext import commands

from bot import VERSION
from bot.engine.errors import Refusal
from bot.features import FEATURES
from bot.i18n import N_
from bot.model.outbox import Shards
from bot.service import Service
from bot.settings import BadSetting, Settings
from bot.store.database import StoreError, Unavailable
from cogs import EXTENSIONS
from cogs.ui.bot import AlleysBot
from cogs.ui.languages import CommandTranslator
from cogs.ui.requests import RequestFailed, discord_request

log = logging.getLogger(__name__)

_GRACE_SECONDS, _LAST_WORDS_SECONDS = 4.0, 1.25  # with time left to close within eight seconds
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # one move alone makes more than Python's usual 700
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_BAD_TOKEN = "Discord refused DISCORD_TOKEN. Reset it on the application's Bot page, and copy it."
_BAD_SETTINGS = {  # by the gateway's close code
    4004: _BAD_TOKEN,
    4010: "Discord refused ALLEYS_SHARDS: its total does not suit this bot.",
    4011: "Discord refused ALLEYS_SHARDS: this bot needs more shards.",
}


class UnknownCommand(Refusal):
    """Discord sent a command that no cog takes in that form."""

    message = N_("That command did not go through. Please type it afresh.")


def clock() -> float:
    """Return the time by the bot's one clock."""
    return discord.utils.utcnow().timestamp()


class Client(AlleysBot):
    """The running bot: it loads the extensions, registers their commands, and stops cleanly."""

    def __init__(
        self, service: Service, shards: Shards | None = None, privacy_url: str | None = None
    ) -> None:
        super().__init__(
            service,
            shards or Shards(),
            privacy_url,
            shard_count=shards and shards.total,
            shard_ids=shards and list(range(shards.first, shards.last + 1)),
            command_prefix=commands.when_mentioned,  # unused: the bot hears no messages
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            max_ratelimit_timeout=30,  # a longer wait is the outbox's, which keeps no stale text
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.tree.error(self._unhandled)

    async def setup_hook(self) -> None:
        self.service.solver.start()
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        self.check_wiring()
        if self.own_shards.first == 0:  # one process speaks for all
            await self._register_commands()
        log.info("Invite the bot to a server: %s", self.invite_url)

    async def finish(self) -> None:
        """Take on nothing more, and give everyone who is waiting an answer."""
        for cog in self.cogs.values():
            await cog.cog_unload()  # which ends its loops
        self.service.renderer.stop()
        # Answers go by REST. With the gateway open, a busy bot would never fall idle.
        closing = asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await asyncio.wait([closing], timeout=_LAST_WORDS_SECONDS)
        await self.work.wait_until_idle(_GRACE_SECONDS)
        self.interrupt_answers()
        await self.work.wait_until_idle(_LAST_WORDS_SECONDS)

    async def _register_commands(self) -> None:
        # Discord refuses commands for user installs unless the application's settings allow them.
        for_users = bool(self.application and self.application.user_integration_config)
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=for_users)
        await self.tree.set_translator(CommandTranslator())
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            if error.status not in (400, 403):
                raise
            raise BadSetting(
                "Discord refused the bot's commands. On the application's Installation page, tick "
                f"Guild Install under Installation Contexts. Discord said: {error.text}"
            ) from None

    async def _unhandled(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that never reached its cog, such as one that an upgrade has changed."""
        async with self.responding(interaction, "unknown command"):
            log.warning("a command did not reach its cog: %s", type(error).__name__)
            raise UnknownCommand


async def serve(settings: Settings) -> int:
    """Run until a signal comes, and return the exit status: 1 if a later try may do better."""
    log.info("Starting Alleys %s.", VERSION)
    gc.freeze()  # what was imported lives for good, and need not be looked through again
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    async with AsyncExitStack() as opened:
        try:
            service = await opened.enter_async_context(
                Service.open(settings.database, FEATURES, clock=clock)
            )
        except Unavailable as error:
            log.error("ALLEYS_DATABASE: %s", error)
            return 1
        except StoreError as error:
            raise BadSetting(f"ALLEYS_DATABASE: {error}") from None
        client = await opened.enter_async_context(
            Client(service, settings.shards, settings.privacy_url)
        )
        connection = asyncio.create_task(_connect(client, settings.token))
        with _cancelled_by_signal(connection):
            await asyncio.wait([connection])
        if not connection.cancelled():
            return connection.result()
        await client.finish()
    log.info("Stopped.")
    return 0


@contextmanager
def _cancelled_by_signal(task: asyncio.Task[int]) -> Iterator[None]:
    """Cancel the task at a stop signal. After the block, ignore them, to let the work finish."""
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))
    try:
        yield
    finally:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)


async def _connect(client: Client, token: str) -> int:
    try:
        with discord_request():
            await client.start(token)
    except discord.LoginFailure:
        raise BadSetting(_BAD_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _BAD_SETTINGS:
            raise BadSetting(_BAD_SETTINGS[closed.code]) from None
        log.error("Discord closed the connection: %s", closed)
    except RequestFailed as error:
        log.error("Discord cannot be reached: %s", error)
        await asyncio.sleep(error.retry_after)  # or the next start would only be refused again
    return 1
