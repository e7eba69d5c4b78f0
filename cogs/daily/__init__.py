"""The daily in Discord."""

from cogs.daily.leaderboard import LeaderboardCog
from cogs.daily.past import PastDailiesCog
from cogs.daily.play import DailyCog
from cogs.daily.post import PostCog
from cogs.daily.reminders import RemindersCog
from cogs.daily.server_setup import SetupCog
from cogs.ui.bot import AlleysBot


async def setup(bot: AlleysBot) -> None:
    for cog in (LeaderboardCog, PastDailiesCog, DailyCog, PostCog, RemindersCog, SetupCog):
        await bot.add_cog(cog(bot))
