"""The wording of each mode's tables."""

from bot.model.views import TableView
from bot.modes.daily.words import DailyWording
from bot.modes.learn.words import LessonWording, PuzzleWording
from bot.modes.plan.words import PlanWording
from bot.modes.race.words import RaceWording
from bot.modes.together.words import TogetherWording
from bot.presentation.table import Wording

_BY_MODE: dict[str, type[Wording]] = {
    "daily": DailyWording,
    "plan": PlanWording,
    "puzzle": PuzzleWording,
    "lesson": LessonWording,
    "together": TogetherWording,
    "race": RaceWording,
}


def wording(view: TableView) -> Wording:
    """Return the words and the scene for a table, as its mode has them."""
    return _BY_MODE.get(view.record.mode, Wording)(view)
