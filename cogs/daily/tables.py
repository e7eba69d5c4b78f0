"""The tables of a day as Discord messages. Each part leads to the other, and to the share."""

from datetime import date

from bot.i18n import gettext, ngettext
from bot.model.games import Status
from bot.model.players import Preferences
from bot.model.views import Action
from bot.modes.daily.outcomes import Outcome
from bot.modes.daily.values import DealAttempt, Leftover, PuzzleAttempt, Share, Visit
from bot.presentation.words import joined
from cogs.daily.buttons import deal_button, leaderboard_button, puzzles_button
from cogs.daily.presses import CopyResult, NextPuzzle, OpenPart, Remind, ShareResult
from cogs.daily.standing_lines import closing
from cogs.ui.buttons import Button, leading
from cogs.ui.exercise_message import ExerciseMessage
from cogs.ui.presses import Resign, Type
from cogs.ui.table_message import TableMessage
from cogs.ui.text import name, time_of_day


class DailyMessage(TableMessage[DealAttempt]):
    """A daily's table, which says whose daily it is and when it closes, and offers to share it."""

    def heading(self) -> str:
        if self.server_id == self.view.details.daily.server_id:
            return super().heading()
        server = self.view.details.visit.server_name
        if not server:
            return joined(super().heading(), gettext("from another server"))
        return joined(super().heading(), gettext("from {server}", server=name(server)))

    def footnote(self) -> str:
        day = self.view.details.daily.day
        if self.view.now < day.closes_at:
            return joined(self._ranked_as(), closing(day))
        if self.view.record.won or Action.MOVE not in self.view.allowed:
            return gettext("the ranking has closed")
        return gettext(
            "the ranking has closed, but a win until {time} keeps your streak",
            time=time_of_day(day.late_until),
        )

    def controls(self) -> list[Button]:
        """Keep typing behind More, so that the way to the puzzles fits the row."""
        return super().controls()[:-1]

    def more(self) -> list[Button]:
        return [self.action(gettext("Type…"), Type), *super().more()]

    def offers(self) -> list[Button]:
        attempt = self.view.details
        return [*_yesterday(attempt.leftover), puzzles_button(attempt.daily.day.date)]

    def after_the_game(self) -> list[Button]:
        """Keep both the share and the puzzles to one tap, after the way back into a stuck game."""
        back = self.ways_back()
        first = 1 if self.view.record.status is Status.STUCK else 0
        return leading([*back[:first], *self.ways_on(), *self.ways_to_look_back(), *back[first:]])

    def ways_on(self) -> list[Button]:
        attempt, record = self.view.details, self.view.record
        *yesterday, puzzles = self.offers()
        share = [_share_button(record.id)] if attempt.share else []
        finished = attempt.visit.outcomes.finished
        return [
            *([*share, puzzles] if finished else [puzzles, *share]),
            *yesterday,
            leaderboard_button(attempt.daily.day),
            *_extras(record.id, attempt.share, self.preferences),
        ]

    def _ranked_as(self) -> str:
        if unranked := _why_unranked(self.view.details.visit):
            return unranked
        if alone := self.view.details.alone:
            return ngettext(
                "{count} home before help",
                "{count} home before help",
                alone.cards_home,
            )
        return ""


class CatchUpMessage(TableMessage[date]):
    """The table of a past day's deal, which leads to that day's puzzles."""

    def footnote(self) -> str:
        return gettext("not on the leaderboard")

    def offers(self) -> list[Button]:
        return [puzzles_button(self.view.details)]

    def ways_on(self) -> list[Button]:
        return [*self.offers(), self.another_game()]


class DailyPuzzleMessage(ExerciseMessage[PuzzleAttempt]):
    """The table of one of a day's puzzles."""

    def footnote(self) -> str:
        attempt, now = self.view.details, self.view.now
        if (visit := attempt.visit) is None:
            waits = attempt.uncounted and attempt.share and attempt.outcomes.finished
            return gettext("to count this in a server, open /daily there") if waits else ""
        if visit.in_time and now >= visit.daily.day.closes_at:
            if attempt.outcomes.finished or not visit.counts(now):
                return gettext("the ranking has closed")
            return gettext(
                "the ranking has closed, but finishing by {time} keeps your streak",
                time=time_of_day(visit.daily.day.late_until),
            )
        if not visit.daily.ranks_puzzles:
            return gettext("not on the leaderboard")
        return _why_unranked(visit)

    def controls(self) -> list[Button]:
        attempt = self.view.details
        skip = self._next() if attempt.outcome else []
        onward = [*_yesterday(attempt.leftover), *self._deal(), *skip]
        return [*super().controls(), *onward, self.action(gettext("Type…"), Type)]

    def give_up(self) -> Button:
        """Show no solution yet, since to see it would forfeit another try's points."""
        return self.action(gettext("Give up"), Resign)

    def after_the_game(self) -> list[Button]:
        """Lead with another try only while that can score. The solution never hides the way on."""
        if self.view.record.status.succeeded:
            return leading(self.ways_on())
        again, solution, *onward = super().after_the_game()
        if self.view.details.outcome is Outcome.MISSED:
            return leading([again, *onward[:2], solution, *onward[2:]])
        return leading([*onward, again, solution])

    def ways_on(self) -> list[Button]:
        attempt, game_id = self.view.details, self.view.record.id
        if not attempt.outcomes.finished:
            return [*self._next(), *self._deal(), *_yesterday(attempt.leftover)]
        share = attempt.share
        return [
            *([_share_button(game_id)] if share else []),
            *self._deal(),
            *self._next(),
            *_yesterday(attempt.leftover),
            *([leaderboard_button(share.day)] if share and share.day else []),
            *_extras(game_id, share, self.preferences),
        ]

    def _next(self) -> list[Button]:
        attempt = self.view.details
        if attempt.following is None:
            return []
        if attempt.outcomes.finished:
            label = gettext("Back to puzzle {number}", number=attempt.following + 1)
        else:
            label = gettext("Next puzzle")
        return [Button(label, NextPuzzle(self.view.record.id).id)]

    def _deal(self) -> list[Button]:
        return [deal_button(self.view.details.of.date)] if self.server_id else []


def _why_unranked(visit: Visit) -> str:
    if not visit.ranked:
        return gettext("not on the leaderboard")
    if visit.struck or visit.excluded:
        return gettext("taken off the leaderboard by a moderator")
    return ""


def _yesterday(left: Leftover | None) -> list[Button]:
    return [Button(gettext("Finish yesterday's"), OpenPart(*left).id)] if left else []


def _share_button(game_id: int) -> Button:
    return Button(gettext("Share"), ShareResult(game_id).id)


def _extras(game_id: int, share: Share | None, preferences: Preferences) -> list[Button]:
    copy = [Button(gettext("Copy as text"), CopyResult(game_id).id)] if share else []
    remindable = share and share.day and not preferences.remind
    return [*copy, *([Button(gettext("Remind me"), Remind(on=True).id)] if remindable else [])]
