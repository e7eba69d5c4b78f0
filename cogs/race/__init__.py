"""Races in Discord."""

from cogs.race import play
from cogs.ui.bot import AlleysBot


async def setup(bot: AlleysBot) -> None:
    await play.setup(bot)
