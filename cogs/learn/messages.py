"""The tables of lessons and puzzles as Discord messages."""

from bot.i18n import gettext
from bot.model.findings import Difficulty
from bot.model.views import Shown
from bot.modes.learn.values import LessonDetails, PuzzleDetails
from cogs.learn.presses import ChallengeChannel, ShowSolution
from cogs.ui.buttons import Button, leading
from cogs.ui.presses import OpenLesson, OpenPuzzle, Resume, Retry, Type, Undo
from cogs.ui.start_buttons import new_game_button, puzzle_button
from cogs.ui.table_message import TableMessage
from cogs.ui.text import bold


class ExerciseMessage(TableMessage[Shown]):
    """The table of a puzzle or a lesson, which offers its solution in place of hints."""

    def heading(self) -> str:
        return bold(self.wording.title())

    def controls(self) -> list[Button]:
        undo = self.action(gettext("Undo"), Undo)._replace(disabled=not self.view.record.game.done)
        return [undo, self._solution(gettext("Give up"))]

    def more(self) -> list[Button]:
        return []

    def after_the_game(self) -> list[Button]:
        if self.view.record.status.succeeded:
            return leading(self.ways_on())
        again = self.action(gettext("Try again"), Retry)
        return leading([again, self._solution(gettext("Solution")), *self.ways_on()])

    def _to_a_game(self, set_aside: int | None, new: Button) -> Button:
        return Button(gettext("Back to my game"), Resume(set_aside).id) if set_aside else new

    def _solution(self, label: str) -> Button:
        return Button(label, ShowSolution(self.view.record.id).id)


class LessonMessage(ExerciseMessage[LessonDetails]):
    """A lesson's table, which leads to the next lesson and at last to a gentle game."""

    def ways_on(self) -> list[Button]:
        details = self.view.details
        if details.following:
            return [Button(gettext("Next lesson"), OpenLesson(details.following.key).id)]
        game = new_game_button(self.view.record.variant, Difficulty.GENTLE)
        game = game._replace(label=gettext("Play a gentle game"))
        return [self._to_a_game(details.set_aside, game), puzzle_button()]


class PuzzleMessage(ExerciseMessage[PuzzleDetails]):
    """A puzzle's table, which leads to the next puzzle or to a challenge."""

    def controls(self) -> list[Button]:
        skip = self.ways_on()[:1] if self.view.details.first_attempt else []
        return [*super().controls(), self.action(gettext("Type…"), Type), *skip]

    def ways_on(self) -> list[Button]:
        record = self.view.record
        return [
            Button(gettext("Next puzzle"), OpenPuzzle(record.variant, record.id).id),
            Button(gettext("Challenge the channel"), ChallengeChannel(record.id).id),
            self._to_a_game(self.view.details.set_aside, new_game_button()),
        ]
