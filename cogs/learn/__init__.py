"""Lessons, puzzles and challenges in Discord."""

from cogs.learn.challenges import ChallengesCog
from cogs.learn.exercises import LearnCog
from cogs.ui.bot import AlleysBot


async def setup(bot: AlleysBot) -> None:
    for cog in (ChallengesCog, LearnCog):
        await bot.add_cog(cog(bot))
