"""How lessons and puzzles plug in."""

from bot.engine.variants import Variant
from bot.model.players import Caller
from bot.model.stats import Section, Statistics
from bot.modes.learn.lesson_mode import LessonMode, Lessons
from bot.modes.learn.puzzle_mode import PuzzleMode, Puzzles
from bot.modes.learn.ratings import puzzle_stats
from bot.modes.learn.store import challenges, lessons
from bot.modes.learn.syllabus import CELLS_LESSON, LESSONS
from bot.modes.learn.words import LessonWording, PuzzleWording
from bot.service.feature import Feature, Shared, worded
from bot.store.database import Connection


class LearnFeature(Feature):
    modes = worded(LessonMode, LessonWording) | worded(PuzzleMode, PuzzleWording)

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.lessons = Lessons(shared.games, shared.database, shared.now)
        self.puzzles = Puzzles(shared.games, shared.database, shared.now)

    async def lesson_for(
        self, db: Connection, player_id: int, variant: Variant, newcomer: bool
    ) -> str | None:
        done = await lessons.done(db, player_id)
        if newcomer and not done:
            return LESSONS[0].key
        return CELLS_LESSON.key if variant.cells and CELLS_LESSON.key not in done else None

    async def section(
        self, db: Connection, stats: Statistics, player: Caller, asker_id: int
    ) -> Section | None:
        return await puzzle_stats(db, player.id)

    async def unname(self, db: Connection, player_id: int, since: int) -> None:
        await challenges.unname(db, player_id)

    async def forget(self, db: Connection, player_id: int, since: int) -> None:
        await challenges.withdraw(db, player_id)
