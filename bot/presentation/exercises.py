"""The wording that every puzzle and lesson shares."""

from dataclasses import replace

from bot.engine.goals import Goal
from bot.engine.play_words import play_words
from bot.engine.plays import play_of
from bot.engine.position import Move, Position
from bot.i18n import N_, gettext, ngettext
from bot.model.events import Rewound
from bot.model.views import Shown
from bot.presentation.scene import Scene, table_marks
from bot.presentation.table import Wording
from bot.render.marks import NO_MARKS, Marks


def goal_words(goal: Goal) -> str:
    """Return the sentence that sets a goal."""
    if goal.card is None:
        return ngettext(
            "Empty any row in {count} move.", "Empty any row in {count} moves.", goal.moves
        )
    return ngettext(
        "Bring {card} home in {count} move.",
        "Bring {card} home in {count} moves.",
        goal.moves,
        card=goal.card,
    )


def goal_marks(goal: Goal, moves_made: int = 0, marks: Marks = NO_MARKS) -> Marks:
    return replace(marks, target=goal.card, moves_left=max(goal.moves - moves_made, 0))


def solution_steps(start: Position, moves: tuple[Move, ...]) -> list[str]:
    """Return each move of a solution in words."""
    plays = (play_of(start.after(*moves[:made]), move) for made, move in enumerate(moves))
    return [play_words(play) for play in plays]


class ExerciseWording(Wording[Shown]):
    """States a goal, and counts down the moves that are left for it."""

    failed_banner = N_("Not solved")

    @property
    def goal(self) -> Goal:
        raise NotImplementedError

    @property
    def solved(self) -> bool:
        return self.view.record.status.succeeded

    def scene(self) -> Scene:
        record = self.view.record
        marks = goal_marks(self.goal, record.game.move_count, table_marks(self.view))
        return Scene(self.view.position, marks, self.title(), self.banner())

    def banner(self) -> str:
        if not self.view.record.status.over:
            return ""
        return gettext("Solved") if self.solved else gettext(self.failed_banner)

    def status(self) -> str:
        if self.view.record.status.over:
            return ""
        if not self.view.record.game.done:  # the goal has the count
            return ""
        left = self.goal.moves - self.view.record.game.move_count
        return ngettext("{count} move left", "{count} moves left", left)

    def narration(self) -> list[str]:
        if self.view.record.status.over:
            return super().narration()
        return [self.task(), *super().narration()]

    def task(self) -> str:
        """Return what the player is to do."""
        return goal_words(self.goal)

    def event(self) -> str:
        return gettext("Back to the start.") if self.view.event == Rewound() else super().event()

    def congratulation(self) -> str:
        """Return what to say once the goal is reached."""
        return " ".join([gettext("Solved!"), self.afterthought()])
