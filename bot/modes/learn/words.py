"""The wording of puzzles and lessons."""

from bot.engine.goals import Goal
from bot.i18n import N_, gettext, ngettext, pgettext
from bot.model.puzzles import Puzzle
from bot.model.views import Summary
from bot.modes.learn.consequence_words import consequence_words
from bot.modes.learn.values import FirstAttempt, LessonDetails, PuzzleDetails
from bot.presentation import rules
from bot.presentation.exercises import ExerciseWording, goal_words
from bot.presentation.ideas import idea_words
from bot.presentation.words import joined, prose


def puzzle_title(puzzle: Puzzle) -> str:
    return joined(gettext("Puzzle"), puzzle.start.variant.name)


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
