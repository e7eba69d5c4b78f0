"""The connection to Discord, from logging in to a clean stop."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.errors import Refusal
from bot.heap import Heap
from bot.model.dailies import Shards
from bot.service import Service
from bot.settings import BadSetting, Settings
from bot.store.database import StoreError, Unavailable
from cogs import add_cogs
from cogs.errors import UNDELIVERED
from cogs.front import Front
from cogs.poster import Poster
from cogs.server_setup import POST_PERMISSIONS

log = logging.getLogger(__name__)

_GRACE_SECONDS = 8
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_BAD_TOKEN = "Discord refused DISCORD_TOKEN. Reset it on the application's Bot page, and copy it."
_BAD_SETTINGS = {  # by the gateway's close code
    4004: _BAD_TOKEN,
    4010: "Discord refused ALLEYS_SHARDS: its total does not suit this bot.",
    4011: "Discord refused ALLEYS_SHARDS: this bot needs more shards.",
}


def clock() -> float:
    """The bot's one clock."""
    return discord.utils.utcnow().timestamp()


class Client(commands.AutoShardedBot):
    def __init__(self, service: Service, shards: Shards | None = None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,  # unused: the bot hears no messages
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        if shards:
            self.shard_count = shards.total
            self.shard_ids = list(range(shards.first, shards.last + 1))
        self._shards = shards or Shards()
        self.front = Front(self, service)
        self.tree.error(self._unhandled)

    async def setup_hook(self) -> None:
        self.front.service.warm_up()
        await add_cogs(self, self.front, self._shards)
        if self._shards.first == 0:  # one process speaks for all
            await self.tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=POST_PERMISSIONS)
        log.info("Invite the bot to a server: %s", invite)

    async def finish(self) -> None:
        """Take on nothing more, and wait a while for the answers and posts that are under way."""
        await self.remove_cog(Poster.__cog_name__)
        with suppress(TimeoutError):
            async with asyncio.timeout(_GRACE_SECONDS):
                # Answers go by REST. With the gateway open, a busy bot would never fall idle.
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                await self.front.work.cleared()

    async def _unhandled(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """A command that failed before it reached its cog, such as one that an upgrade changed."""
        async with self.front.answering(interaction):
            log.warning("a command did not reach its cog: %s", type(error).__name__)
            raise Refusal("That command did not go through. Please type it afresh.")


async def serve(settings: Settings) -> int:
    """Run until a signal comes, and return the exit status: 1 if a later try may do better."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with AsyncExitStack() as opened:
        try:
            service = await opened.enter_async_context(Service.open(settings.database, clock=clock))
        except Unavailable as error:
            log.error("ALLEYS_DATABASE: %s", error)
            return 1
        except StoreError as error:
            raise BadSetting(f"ALLEYS_DATABASE: {error}") from None
        client = await opened.enter_async_context(Client(service, settings.shards))
        client.add_listener(Heap().settle, "on_shard_ready")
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
    """Later signals are ignored, so that they do not cut short the work in hand."""
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))
    try:
        yield
    finally:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)


async def _connect(client: Client, token: str) -> int:
    try:
        await client.start(token)
    except discord.LoginFailure:
        raise BadSetting(_BAD_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _BAD_SETTINGS:
            raise BadSetting(_BAD_SETTINGS[closed.code]) from None
        log.error("Discord closed the connection: %s", closed)
    except UNDELIVERED as error:
        log.error("Discord cannot be reached: %s", error)
    return 1
