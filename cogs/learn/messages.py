"""The tables of lessons and puzzles as Discord messages."""

from bot.i18n import gettext
from bot.model.findings import Difficulty
from bot.modes.learn.values import LessonDetails, PuzzleDetails
from cogs.learn.presses import ChallengeChannel
from cogs.ui.buttons import Button
from cogs.ui.exercise_message import ExerciseMessage
from cogs.ui.presses import OpenLesson, OpenPuzzle, Type
from cogs.ui.start_buttons import new_game_button, puzzle_button


class LessonMessage(ExerciseMessage[LessonDetails]):
    """A lesson's table, which leads to the next lesson and at last to a gentle game."""

    def ways_on(self) -> list[Button]:
        details = self.view.details
        if details.following:
            return [Button(gettext("Next lesson"), OpenLesson(details.following.key).id)]
        game = new_game_button(self.view.record.variant, Difficulty.GENTLE)
        game = game._replace(label=gettext("Play a gentle game"))
        return [self.to_a_game(details.set_aside, game), puzzle_button()]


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
            self.to_a_game(self.view.details.set_aside, new_game_button()),
        ]
