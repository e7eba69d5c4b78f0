"""What the tables of all puzzles and lessons share as Discord messages."""

from bot.i18n import gettext
from bot.model.views import Shown
from cogs.ui.buttons import Button, leading
from cogs.ui.presses import Resume, Retry, ShowSolution, Undo
from cogs.ui.table_message import TableMessage
from cogs.ui.text import bold


class ExerciseMessage(TableMessage[Shown]):
    """The table of a puzzle or a lesson, which offers its solution in place of hints."""

    def heading(self) -> str:
        return bold(self.wording.title())

    def controls(self) -> list[Button]:
        undo = self.action(gettext("Undo"), Undo)._replace(disabled=not self.view.record.game.done)
        return [undo, self.give_up()]

    def give_up(self) -> Button:
        return self._solution(gettext("Give up"))

    def more(self) -> list[Button]:
        return []

    def after_the_game(self) -> list[Button]:
        if self.view.record.status.succeeded:
            return leading(self.ways_on())
        again = self.action(gettext("Try again"), Retry)
        return leading([again, self._solution(gettext("Solution")), *self.ways_on()])

    def to_a_game(self, set_aside: int | None, new: Button) -> Button:
        return Button(gettext("Back to my game"), Resume(set_aside).id) if set_aside else new

    def _solution(self, label: str) -> Button:
        return Button(label, ShowSolution(self.view.record.id).id)
