"""The daily in Discord."""

from cogs.daily.leaderboard import LeaderboardCog
from cogs.daily.moderation import ModerationCog
from cogs.daily.past import PastDailiesCog
from cogs.daily.play import DailyCog
from cogs.daily.post import PostCog
from cogs.daily.reminders import RemindersCog
from cogs.daily.roles import RolesCog
from cogs.daily.server_setup import SetupCog
from cogs.daily.sharing import SharingCog
from cogs.ui.bot import AlleysBot


async def setup(bot: AlleysBot) -> None:
    for cog in (
        DailyCog,
        SharingCog,
        PastDailiesCog,
        LeaderboardCog,
        ModerationCog,
        PostCog,
        RemindersCog,
        RolesCog,
        SetupCog,
    ):
        await bot.add_cog(cog(bot))
