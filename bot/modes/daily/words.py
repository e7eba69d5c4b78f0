"""The wording of a day's tables."""

from datetime import date

from bot.engine.goals import Goal
from bot.engine.variants import Variant
from bot.i18n import N_, Nn_, gettext, ngettext, number
from bot.model.findings import Difficulty
from bot.model.labels import level_name
from bot.model.views import Summary
from bot.modes.daily.calendar import public_number
from bot.modes.daily.outcomes import PUZZLES, Outcome, Outcomes
from bot.modes.daily.values import DealAttempt, PuzzleAttempt, Share
from bot.presentation import rules, words
from bot.presentation.exercises import ExerciseWording
from bot.presentation.ideas import idea_words
from bot.presentation.table import Wording

FULL_SCORE = 100
_SQUARES = {
    Outcome.FIRST_TRY: "🟩",
    Outcome.LATER_TRY: "🟨",
    Outcome.MISSED: "🟥",
    Outcome.SHOWN: "🟥",
}


def daily_name(on: date) -> str:
    # Translators: the day's puzzles and deal, by their number.
    return gettext("Daily #{number}", number=public_number(on))


def daily_title(on: date, variant: Variant, level: Difficulty) -> str:
    """Return the name of a day's deal, as its table and its post give it."""
    return words.joined(daily_name(on), variant.name, level_name(level))


def squares(outcomes: Outcomes) -> str:
    """Return a square for each puzzle, which is white until it has been finished."""
    return "".join(_SQUARES[each] for each in outcomes.each).ljust(PUZZLES, "⬜")


def score_labels(share: Share) -> list[str]:
    """Return a day's score and any streak."""
    score = f"{number(share.points)}/{FULL_SCORE}"
    return [score, *([f"🔥{number(share.streak)}"] if share.streak else [])]


class DailyWording(Wording[DealAttempt]):
    """Names a game by its day, and keeps the deal's number secret until that day has closed."""

    history_label = N_("daily")
    expired_banner = N_("Day closed")
    expired_sentence = Nn_(
        "The day closed on this game with {count} card home.",
        "The day closed on this game with {count} cards home.",
    )

    def title(self) -> str:
        daily = self.view.details.daily
        title = daily_title(daily.day.date, self.view.record.variant, daily.level)
        if self.view.now < daily.day.closes_at:
            return title
        return words.joined(title, gettext("Deal {deal}", deal=daily.deal))

    def guide(self) -> str:
        return words.prose(super().guide(), gettext("A card home scores 1."))

    def status(self) -> str:
        share = self.view.details.share if self.view.record.status.over else None
        return words.joined(super().status(), *(score_labels(share) if share else []))


class CatchUpWording(Wording[date]):
    """Names a game by the day that it catches up on."""

    history_label = N_("caught up")

    def title(self) -> str:
        on = self.view.details
        return words.joined(daily_name(on), words.short_date(on), self.view.record.variant.name)


class DailyPuzzleWording(ExerciseWording[PuzzleAttempt]):
    """Says which of the day's puzzles this is, and afterwards how the day stands."""

    @property
    def goal(self) -> Goal:
        return self.view.details.puzzle.goal

    def title(self) -> str:
        attempt = self.view.details
        place = gettext("Puzzle {number}/{total}", number=attempt.number + 1, total=PUZZLES)
        return words.joined(daily_name(attempt.of.date), place)

    def guide(self) -> str:
        points = gettext("First try, no undo: 16 points. Later: 8.")
        return words.prose(rules.moves_in_brief(self.view.record.variant), points)

    def status(self) -> str:
        attempt = self.view.details
        if not self.view.record.status.over:
            return words.joined(super().status(), self._stake())
        return words.joined(
            squares(attempt.outcomes), *(score_labels(attempt.share) if attempt.share else [])
        )

    def _stake(self) -> str:
        attempt, record = self.view.details, self.view.record
        if attempt.settled or not (record.game.done or record.took_back):
            return ""
        points = Outcome.of_solving(record.took_back).points
        # Translators: what a puzzle will score if it is solved now.
        return ngettext("worth {count} point", "worth {count} points", points)

    def afterthought(self) -> str:
        return idea_words(self.view.details.puzzle.idea)

    def congratulation(self) -> str:
        points = outcome.points if (outcome := self.view.details.outcome) else 0
        solved = ngettext("Solved, for {count} point!", "Solved, for {count} points!", points)
        return words.prose(solved if points else gettext("Solved!"), self.afterthought())

    def ending(self, summary: Summary) -> list[str]:
        if self.solved:
            return [self.congratulation()]
        if self.view.details.outcome is Outcome.MISSED:
            return [gettext("Not solved. Another try still scores 8, unless you see the solution.")]
        return [gettext("Not solved.")]
