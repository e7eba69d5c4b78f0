"""What goes on in the background: the outbox, drawing deals ahead, and deleting expired data."""

import discord
from discord.ext import tasks

from bot.model.outbox import Kind
from cogs.ui.bot import AlleysBot
from cogs.ui.cog import Cog
from cogs.ui.loops import surviving
from cogs.ui.outbox import POLL_SECONDS, Courier


class UpkeepCog(Cog):
    """The bot's loops, and the couriers that belong to no one way of playing."""

    def couriers(self) -> dict[str, Courier]:
        return {Kind.TABLE: self.bot.tables.rewrite, Kind.UNWANTED: self.bot.kept.delete}

    async def cog_load(self) -> None:
        await super().cog_load()
        for loop in (self.send_what_is_due, self.draw_ahead, self.tidy):
            loop.start()

    async def cog_unload(self) -> None:
        for loop in (self.send_what_is_due, self.draw_ahead, self.tidy):
            loop.cancel()
        await self.bot.outbox.stop()

    @tasks.loop(seconds=POLL_SECONDS)
    async def send_what_is_due(self) -> None:
        with surviving("the outbox is put off"):
            waiting = () if self.bot.is_ready() else self.bot.outbox.needing_servers
            await self.bot.outbox.start_what_is_due(waiting)

    @tasks.loop(minutes=1)
    async def draw_ahead(self) -> None:
        await self.bot.wait_until_ready()
        with surviving("drawing deals ahead is put off"):
            await self.service.draw_ahead(self.bot.own_shards)

    @tasks.loop(hours=1)
    async def tidy(self) -> None:
        await self.bot.wait_until_ready()
        with surviving("tidying is put off"):
            joined = {guild.id: guild.name or None for guild in self.bot.guilds}
            await self.service.servers.tidy(self.bot.own_shards, joined)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.service.servers.mark_seen(guild.id, guild.name)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.service.servers.mark_removed(guild.id)


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(UpkeepCog(bot))
