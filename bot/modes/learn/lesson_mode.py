"""Lesson mode: one idea of the game, learned by playing a tiny position."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from bot.engine.game import Game
from bot.engine.goals import Goal
from bot.engine.position import Move
from bot.model.games import Origin
from bot.model.players import Caller, Slot
from bot.model.views import TableView
from bot.modes.learn.consequences import consequence
from bot.modes.learn.lesson import Lesson
from bot.modes.learn.store import lessons
from bot.modes.learn.syllabus import ALL_LESSONS, LESSONS
from bot.modes.learn.values import LessonDetails
from bot.service.exercises import ExerciseMode
from bot.service.repository import GameRepository
from bot.store.database import Connection, Database

LESSON_BY_KEY = {lesson.key: lesson for lesson in ALL_LESSONS}

_SLOT = Slot("lesson")


class LessonMode(ExerciseMode[LessonDetails]):
    """A lesson, whose key is its `mode_state`. It stops at the first move that misses the goal."""

    name = "lesson"
    slot = _SLOT

    @property
    def lesson(self) -> Lesson:
        return LESSON_BY_KEY[self.record.mode_state]

    @property
    def goal(self) -> Goal:
        return self.lesson.goal

    @property
    def solution(self) -> tuple[Move, ...]:
        return self.lesson.solution

    def has_failed(self, game: Game) -> bool:
        return consequence(self.lesson, game.moves) is not None

    def details(self) -> LessonDetails:
        number = LESSONS.index(self.lesson) + 1 if self.lesson in LESSONS else None
        following = LESSONS[number] if number and number < len(LESSONS) else None
        missed = consequence(self.lesson, self.record.game.moves)
        return LessonDetails(self.lesson, number, len(LESSONS), following, missed, self.set_aside)

    async def save(self, db: Connection, before: Self | None) -> None:
        if self.solved:
            await lessons.mark_done(db, self.seat.player_id, self.lesson.key)


@dataclass(frozen=True)
class Lessons:
    """Starts lessons, and keeps a player's place in them."""

    games: GameRepository
    database: Database
    now: Callable[[], int]

    async def open(self, caller: Caller, lesson: Lesson | None = None) -> TableView:
        """Put a lesson in play: by default the one under way, or else the first not yet done."""
        async with self.database.write(caller.id) as db:
            mode = await self.games.in_slot(db, caller, _SLOT)
            under_way = mode.record.mode_state if mode and not mode.record.status.over else None
            if lesson is None:
                done = await lessons.done(db, caller.id)
                first = next((each for each in LESSONS if each.key not in done), LESSONS[0])
                lesson = LESSON_BY_KEY[under_way] if under_way else first
            if mode and lesson.key == under_way:
                mode = await self.games.put_in_play(db, caller, mode)
            else:
                record, seat = await self.games.prepare(
                    db, caller, LessonMode, lesson.start, None, Origin.EXERCISE
                )
                fresh = LessonMode(record, seat, self.now()).updated(mode_state=lesson.key)
                mode = await self.games.add(db, caller, fresh)
        return await self.games.view(mode)
