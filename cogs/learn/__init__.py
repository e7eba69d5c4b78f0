"""Lessons, puzzles and challenges in Discord."""

from cogs.learn import challenges, exercises
from cogs.ui.bot import AlleysBot


async def setup(bot: AlleysBot) -> None:
    await challenges.setup(bot)
    await exercises.setup(bot)
