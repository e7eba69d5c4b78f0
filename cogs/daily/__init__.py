"""The daily in Discord."""

from cogs.daily import leaderboard, past, play, post, reminders, server_setup
from cogs.ui.bot import AlleysBot


async def setup(bot: AlleysBot) -> None:
    await leaderboard.setup(bot)
    await past.setup(bot)
    await play.setup(bot)
    await post.setup(bot)
    await reminders.setup(bot)
    await server_setup.setup(bot)
