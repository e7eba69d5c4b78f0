"""The wording of puzzles and lessons."""

from dataclasses import replace

from bot.engine.goals import Goal
from bot.engine.play_words import play_words
from bot.engine.plays import play_of
from bot.engine.position import Move, Position
from bot.i18n import N_, gettext, ngettext, pgettext
from bot.model.events import Rewound
from bot.model.views import Shown, Summary
from bot.modes.learn.consequence_words import consequence_words
from bot.modes.learn.ideas import idea_words
from bot.modes.learn.puzzle import Puzzle
from bot.modes.learn.values import FirstAttempt, LessonDetails, PuzzleDetails
from bot.presentation import rules
from bot.presentation.scene import Scene, table_marks
from bot.presentation.table import Wording
from bot.presentation.words import joined, prose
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


def puzzle_title(puzzle: Puzzle) -> str:
    return joined(gettext("Puzzle"), puzzle.start.variant.name)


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


class PuzzleWording(ExerciseWording[PuzzleDetails]):
    """Tells a puzzle's idea once it is over, and what the first attempt did to the rating."""

    @property
    def goal(self) -> Goal:
        return self.view.details.puzzle.goal

    def title(self) -> str:
        return puzzle_title(self.view.details.puzzle)

    def guide(self) -> str:
        rated = self.view.details.first_attempt is None
        undo = gettext("An undo counts as a miss.") if rated else ""
        return prose(rules.moves_in_brief(self.view.record.variant), undo)

    def status(self) -> str:
        return joined(super().status(), _rating_words(self.view.details.first_attempt))

    def afterthought(self) -> str:
        return idea_words(self.view.details.puzzle.idea)

    def ending(self, summary: Summary) -> list[str]:
        if self.solved:
            return [self.congratulation()]
        # Translators: the goal is a whole sentence, such as "Empty a row in 3 moves."
        return [gettext("Not solved. The goal was: {goal}", goal=goal_words(self.goal))]


class LessonWording(ExerciseWording[LessonDetails]):
    """Teaches before the goal, and afterwards tells the moral or what a wrong move did."""

    failed_banner = N_("Not quite")

    @property
    def goal(self) -> Goal:
        return self.view.details.lesson.goal

    def title(self) -> str:
        details = self.view.details
        if details.number is None:
            return gettext(details.lesson.title)
        place = gettext("Lesson {number} of {total}", number=details.number, total=details.total)
        return joined(place, gettext(details.lesson.title))

    def task(self) -> str:
        return gettext(self.view.details.lesson.text)

    def guide(self) -> str:
        return ""

    def status(self) -> str:
        if self.view.record.status.over:
            return ""
        left = self.goal.moves - self.view.record.game.move_count
        return ngettext(
            "Goal: {card} home in {count} move",
            "Goal: {card} home in {count} moves",
            left,
            card=self.goal.card,
        )

    def afterthought(self) -> str:
        return gettext(self.view.details.lesson.moral)

    def ending(self, summary: Summary) -> list[str]:
        details = self.view.details
        if not self.solved:
            why = [consequence_words(details.consequence)] if details.consequence else []
            return [" ".join([*why, gettext("Too few moves are left.")])]
        is_last = details.number == details.total
        return [
            self.congratulation(),
            *([gettext("In a game, safe cards go home by themselves.")] if is_last else []),
        ]


def _rating_words(first: FirstAttempt | None) -> str:
    if first is None:
        # Translators: this attempt at a puzzle will change the player's rating.
        return pgettext("puzzle", "rated")
    change = f"{first.change:+}".replace("-", "−")
    return gettext("first try: rating {rating} ({change})", change=change, rating=first.rating)
