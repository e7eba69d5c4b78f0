"""The wording of puzzles and lessons."""

from dataclasses import replace

from bot.engine.goals import Goal
from bot.engine.plays import play_of
from bot.engine.position import Move, Position
from bot.model.events import Rewound
from bot.model.views import Details, Summary
from bot.modes.learn.ideas import idea_words
from bot.modes.learn.puzzle import Puzzle
from bot.modes.learn.values import LessonDetails, PuzzleDetails
from bot.presentation.scene import Scene, table_marks
from bot.presentation.table import Wording
from bot.presentation.words import count, joined
from bot.render.marks import NO_MARKS, Marks


def goal_words(goal: Goal) -> str:
    moves = count(goal.moves, "move")
    return f"Bring {goal.card} home in {moves}" if goal.card else f"Empty a row in {moves}"


def puzzle_title(puzzle: Puzzle) -> str:
    return f"Puzzle · {puzzle.start.variant.name}"


def goal_marks(goal: Goal, moves_made: int = 0, marks: Marks = NO_MARKS) -> Marks:
    return replace(marks, target=goal.card, moves_left=max(goal.moves - moves_made, 0))


def solution_steps(start: Position, moves: tuple[Move, ...]) -> list[str]:
    """Return each move of a solution in words."""
    return [play_of(start.after(*moves[:made]), move).words for made, move in enumerate(moves)]


class ExerciseWording(Wording[Details]):
    """States a goal, and counts down the moves that are left for it."""

    failed_banner = "Not solved"

    @property
    def goal(self) -> Goal:
        raise NotImplementedError

    @property
    def solved(self) -> bool:
        return self.view.record.status.succeeded

    def scene(self) -> Scene:
        record = self.view.record
        marks = goal_marks(self.goal, record.game.move_count, table_marks(self.view))
        banner = "Solved" if self.solved else self.failed_banner
        return Scene(self.view.position, marks, self.title(), banner * record.status.over)

    def status(self) -> str:
        if self.view.record.status.over:
            return ""
        return f"{count(self.goal.moves - self.view.record.game.move_count, 'move')} left"

    def narration(self) -> list[str]:
        goal = (
            [] if self.view.record.status.over else [*self.teaching(), f"{goal_words(self.goal)}."]
        )
        return [*goal, *super().narration()]

    def teaching(self) -> list[str]:
        """Return what to say before the goal."""
        return []

    def event(self) -> str:
        return "Back to the start." if self.view.event == Rewound() else super().event()


class PuzzleWording(ExerciseWording[PuzzleDetails]):
    """Tells a puzzle's idea once it is over, and what the first attempt did to the rating."""

    @property
    def goal(self) -> Goal:
        return self.view.details.puzzle.goal

    def title(self) -> str:
        return puzzle_title(self.view.details.puzzle)

    def narration(self) -> list[str]:
        fresh = not (self.goal.card or self.view.record.status.over or self.view.record.game.done)
        return super().narration() + ["Any row will do: move all of its cards away."] * fresh

    def status(self) -> str:
        first = self.view.details.first_attempt
        if first is None:
            return joined(super().status(), "rated: an undo counts as a miss")
        went = "solved" if first.solved else "missed"
        rating = f"{went} at the first attempt: rating {first.change:+}, to {first.rating}"
        return joined(super().status(), rating.replace("-", "−"))

    def afterthought(self) -> str:
        return idea_words(self.view.details.puzzle.idea)

    def ending(self, summary: Summary) -> list[str]:
        if self.solved:
            return [f"Solved! {self.afterthought()}"]
        return [f"Not solved. The goal was: {goal_words(self.goal)}."]


class LessonWording(ExerciseWording[LessonDetails]):
    """Teaches before the goal, and afterwards tells the moral or what a wrong move did."""

    failed_banner = "Not quite"

    @property
    def goal(self) -> Goal:
        return self.view.details.lesson.goal

    def title(self) -> str:
        details = self.view.details
        return f"Lesson {details.number} of {details.total} · {details.lesson.title}"

    def teaching(self) -> list[str]:
        return [self.view.details.lesson.text]

    def afterthought(self) -> str:
        return self.view.details.lesson.moral

    def ending(self, summary: Summary) -> list[str]:
        if not self.solved:
            return [f"Not quite. {self.view.details.consequence or ''}".strip()]
        done = [f"Solved! {self.afterthought()}"]
        last = (
            "That was the last lesson, so try a gentle game. It has no cells: build in any suit, "
            "and put any card in an empty row. Gold cards are needed next, safe cards go home by "
            "themselves, and a run moves in one go if there is room for its steps."
        )
        return done if self.view.details.following else [*done, last]
