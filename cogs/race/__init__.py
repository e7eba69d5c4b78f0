"""Races in Discord."""

from cogs.race.play import RaceCog
from cogs.ui.bot import AlleysBot


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(RaceCog(bot))
