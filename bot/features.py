"""The ways of playing that Alleys has."""

from bot.modes.daily.feature import DailyFeature
from bot.modes.learn.feature import LearnFeature
from bot.modes.plan.feature import PlanFeature
from bot.modes.race.feature import RaceFeature
from bot.modes.together.feature import TogetherFeature

FEATURES = (LearnFeature, DailyFeature, PlanFeature, RaceFeature, TogetherFeature)
"""In the order in which /stats has their sections."""
