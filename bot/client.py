"""The connection to Discord, from logging in to a clean stop."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.errors import Refusal
from bot.model.dailies import Shards
from bot.service import Service
from bot.settings import BadSetting, Settings
from cogs import add_cogs
from cogs.front import Front
from cogs.poster import Poster
from cogs.server_setup import POST_PERMISSIONS

log = logging.getLogger(__name__)

_GRACE_SECONDS = 8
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
        """Begin no more posts, and wait a while for the answers that are under way."""
        await self.remove_cog(Poster.__cog_name__)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.front.finish(), _GRACE_SECONDS)

    async def _unhandled(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """A command that failed before it reached its cog, such as one that an upgrade changed."""
        async with self.front.answering(interaction):
            log.warning("a command did not reach its cog: %s", type(error).__name__)
            raise Refusal("That command did not go through. Please type it afresh.")


async def serve(settings: Settings) -> int:
    """Run until a signal comes, and return the exit status."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with (
        Service.open(settings.database, clock=clock) as service,
        Client(service, settings.shards) as client,
    ):
        connection = asyncio.create_task(_connect(client, settings.token))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if connection.done():
            return connection.result()
        await client.finish()
        connection.cancel()
    log.info("Stopped.")
    return 0


async def _connect(client: Client, token: str) -> int:
    try:
        await client.start(token)
    except discord.LoginFailure:
        raise BadSetting(_BAD_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _BAD_SETTINGS:
            raise BadSetting(_BAD_SETTINGS[closed.code]) from None
        raise
    except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
        log.error("Discord cannot be reached: %s", error)
        return 1
    return 0
