"""The service with every feature plugged in, and short names for each feature's calls."""

from bot import service
from bot.features import FEATURES
from bot.modes.daily.feature import DailyFeature
from bot.modes.learn.feature import LearnFeature
from bot.modes.plan.feature import PlanFeature
from bot.modes.race.feature import RaceFeature
from bot.modes.together.feature import TogetherFeature
from bot.presentation.table import Wording


class Service(service.Service):
    def __init__(self, *parts):
        super().__init__(*parts)
        daily, learn = self.features[DailyFeature], self.features[LearnFeature]
        together = self.features[TogetherFeature]
        self.dailies, self.past_dailies, self.setup = daily.dailies, daily.past, daily.setup
        self.moderation, self.reminders, self.roles = daily.moderation, daily.reminders, daily.roles
        self.lessons, self.puzzles = learn.lessons, learn.puzzles
        self.solution = self.solutions.reveal
        self.days, self.daily_puzzles = daily.days, daily.puzzles
        self.leaderboards, self.sharing = daily.leaderboards, daily.sharing
        self.shared_tables, self.referee = together.tables, together.referee
        self.races = self.features[RaceFeature].races
        self.plans = self.features[PlanFeature].plans

    @classmethod
    def open(cls, location, **options):
        return super().open(location, FEATURES, **options)


def wording(view):
    """A view's wording, without a service."""
    wordings = {mode.name: words for kind in FEATURES for mode, words in kind.modes.items()}
    return (wordings | {"solo": Wording})[view.record.mode](view)
