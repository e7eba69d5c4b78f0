"""The Discord front end: commands, buttons and their wording."""

from discord.ext import commands

from bot.model.dailies import Shards
from cogs.account import Account
from cogs.daily import Daily
from cogs.dealing import Dealing
from cogs.front import Front
from cogs.play import Play
from cogs.poster import Poster
from cogs.presses import Presses
from cogs.records import Records
from cogs.review import Reviewing
from cogs.server_setup import ServerSetup


async def add_cogs(client: commands.AutoShardedBot, front: Front, shards: Shards) -> None:
    cogs = [cog(front) for cog in (Dealing, Play, Daily, ServerSetup, Reviewing, Records, Account)]
    handlers = {verb: handler for cog in cogs for verb, handler in cog.presses().items()}
    for cog in (*cogs, Presses(front, handlers), Poster(front, shards)):
        await client.add_cog(cog)
