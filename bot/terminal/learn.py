"""Lessons and puzzles in the terminal."""

from functools import partial

from rich.text import Text

from bot.engine.errors import Refusal, quoted
from bot.engine.variants import variant_named
from bot.i18n import N_, gettext
from bot.model.findings import Difficulty
from bot.model.players import Caller
from bot.model.views import TableView
from bot.modes.learn.feature import LearnFeature
from bot.modes.learn.lesson_mode import LESSON_BY_KEY, LessonMode
from bot.modes.learn.puzzle_mode import PuzzleMode
from bot.modes.learn.syllabus import ALL_LESSONS, LESSONS
from bot.modes.learn.values import LessonDetails, PuzzleDetails
from bot.modes.learn.words import LessonWording, PuzzleWording
from bot.presentation.exercises import solution_steps
from bot.presentation.scene import Scene
from bot.render.marks import Marks
from bot.service.dealer import DealRequest
from bot.service.errors import NeedsConsent
from bot.service.feature import worded
from bot.terminal.conversation import PLAYER
from bot.terminal.extension import Command, Extension, Usage
from bot.terminal.guides import how_to_move


class TerminalLessonWording(LessonWording):
    def what_to_type(self) -> str:
        if self.view.details.following:
            # Translators: "go" is typed, and stays in English.
            return _what_to_type(self.view, gettext("Type go for the next."))
        # Translators: "go" is typed, and stays in English.
        return _what_to_type(self.view, gettext("Type go for a game."))


class TerminalPuzzleWording(PuzzleWording):
    def what_to_type(self) -> str:
        # Translators: "go" and "resume" are typed, and stay in English.
        onward = gettext("Type go for the next, or resume for your own game.")
        return _what_to_type(self.view, onward)


class TerminalLearnFeature(LearnFeature):
    """Lessons and puzzles that say what to type, and lead from one to the next."""

    modes = worded(LessonMode, TerminalLessonWording) | worded(PuzzleMode, TerminalPuzzleWording)

    async def go_on(self, caller: Caller, view: TableView) -> TableView | DealRequest | None:
        match view.details if view.record.status.over else None:
            case PuzzleDetails(puzzle=puzzle):
                return await self.puzzles.open(caller, puzzle.start.variant)
            case LessonDetails(following=None, set_aside=int(game_id)):
                return await self.shared.games.view(
                    await self.shared.games.turn_to(caller, game_id)
                )
            case LessonDetails(following=None):
                return DealRequest(view.record.variant, None, Difficulty.GENTLE, once=True)
            case LessonDetails(following=following):
                return await self.lessons.open(caller, following)
        return None


class LearnCommands(Extension[TerminalLearnFeature]):
    """The commands that open a lesson or a puzzle, and show its solution."""

    kind = TerminalLearnFeature
    usage = Usage(
        "learn [N]  puzzle [variant]  solution  go  resume", N_("lessons and short puzzles")
    )
    introductory = True

    def commands(self) -> dict[str, Command]:
        return {"learn": self._learn, "puzzle": self._puzzle, "solution": self._solution}

    async def _learn(self, which: str) -> None:
        by_number = {str(n): lesson for n, lesson in enumerate(ALL_LESSONS, 1)} | LESSON_BY_KEY
        if which and which not in by_number:
            message = N_("The lessons run from 1 to {last}, not {typed}.")
            raise Refusal(message, last=len(LESSONS), typed=quoted(which))
        self.conversation.show(await self.feature.lessons.open(PLAYER, by_number.get(which)))

    async def _puzzle(self, words: str, after: int | None = None) -> None:
        variant = variant_named(words) if words else None
        try:
            self.conversation.show(await self.feature.puzzles.open(PLAYER, variant, after))
        except NeedsConsent as asked:
            self.conversation.ask(asked, partial(self._puzzle, words, asked.seen.game_id))

    async def _solution(self, _: str) -> None:
        replay = await self.conversation.service.solutions.reveal(PLAYER, None)
        self.conversation.table = view = replay.view
        screen, position = self.conversation.screen, view.record.game.start
        steps = zip(replay.moves, solution_steps(position, replay.moves), strict=True)
        for number, (move, step) in enumerate(steps, 1):
            position = position.after(move)
            scene = Scene(position, Marks(last=(move,)), f"{number}. {step} ({move})")
            screen.print_scene(scene, view.seat.preferences)
        words = self.conversation.service.features.wording(view)
        for line in filter(None, (words.afterthought(), words.status())):
            screen.print(line)
        # Translators: "retry" and "go" are typed, and stay in English.
        screen.print(Text(gettext("Type retry to play it yourself, or go to move on."), "dim"))


def _what_to_type(table: TableView, once_solved: str) -> str:
    record = table.record
    if record.status.succeeded:
        return once_solved
    if record.status.over:
        # Translators: "retry" and "solution" are typed, and stay in English.
        return gettext("Type retry to try again, or solution to see it.")
    return how_to_move() if table.seat.guided and not record.game.done else ""
