"""The tables of lessons and puzzles as Discord messages."""

from bot.engine.variants import DEFAULT_VARIANT
from bot.i18n import gettext
from bot.model.findings import Difficulty
from bot.model.views import Shown
from bot.modes.learn.values import LessonDetails, PuzzleDetails
from bot.presentation import rules
from cogs.learn.presses import ChallengeChannel, ShowSolution
from cogs.ui.buttons import BLUE, GREEN, GREY, Button
from cogs.ui.presses import OpenLesson, OpenPuzzle, Resume, Retry, Type, Undo
from cogs.ui.table_buttons import Rows, new_game_button, puzzle_button
from cogs.ui.table_message import TableMessage
from cogs.ui.text import bold


class ExerciseMessage(TableMessage[Shown]):
    """The table of a puzzle or a lesson, which offers its solution in place of hints."""

    def heading(self) -> str:
        return bold(self.wording.title())

    def first_steps(self) -> str:
        return gettext(
            "Tap a blue button to move that row's outer card. It goes at once if it has one place "
            "to go or is safe at home, and otherwise you choose."
        )

    def controls(self) -> list[Button]:
        undo = self.action(gettext("Undo"), Undo)._replace(disabled=not self.view.record.game.done)
        return [undo, self.action(gettext("Type…"), Type), self._solution(gettext("Give up"))]

    def after_the_game(self) -> Rows:
        solved = self.view.record.status.succeeded
        again = self.action(gettext("Try again"), Retry, BLUE)
        onward, *others = self.ways_on()
        if solved:
            return [[onward, *others]]
        solution = self._solution(gettext("Solution"))
        return [[again, solution], [onward._replace(style=GREY), *others]]

    def _solution(self, label: str) -> Button:
        return Button(label, ShowSolution(self.view.record.id).id)


class LessonMessage(ExerciseMessage[LessonDetails]):
    """A lesson's table, which leads to the next lesson and at last to a gentle game."""

    def ways_on(self) -> list[Button]:
        details = self.view.details
        if details.following:
            return [Button(gettext("Next lesson"), OpenLesson(details.following.key).id, GREEN)]
        game = new_game_button(DEFAULT_VARIANT, Difficulty.GENTLE)
        return [game._replace(label=gettext("Play a gentle game"), style=GREEN), puzzle_button()]


class PuzzleMessage(ExerciseMessage[PuzzleDetails]):
    """A puzzle's table, which leads to the next puzzle or to a challenge."""

    def first_steps(self) -> str:
        return " ".join([super().first_steps(), rules.in_a_line(self.view.record.variant)])

    def controls(self) -> list[Button]:
        details = self.view.details
        skip = [self.ways_on()[0]._replace(style=GREY)] if details.first_attempt else []
        return [*super().controls(), *skip]

    def ways_on(self) -> list[Button]:
        record = self.view.record
        return [
            Button(gettext("Next puzzle"), OpenPuzzle(record.variant, record.id).id, GREEN),
            Button(gettext("Challenge the channel"), ChallengeChannel(record.id).id),
            self._to_a_game(),
        ]

    def _to_a_game(self) -> Button:
        if set_aside := self.view.details.set_aside:
            return Button(gettext("Back to my game"), Resume(set_aside).id)
        return new_game_button()._replace(style=GREY)
