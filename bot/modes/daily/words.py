"""The wording of a daily's table."""

from bot.engine.variants import Variant
from bot.model.findings import Difficulty
from bot.modes.daily.values import Attempt, Day
from bot.presentation import words
from bot.presentation.table import Wording


def titled(day: Day, variant: Variant, level: Difficulty | None) -> str:
    """Return the name of a daily, as its table and its post give it."""
    return words.joined(words.daily_title(day.date, variant), level or "")


class DailyWording(Wording[Attempt]):
    """Names a game by its day, and keeps the deal's number secret until that day has closed."""

    expired_banner = "Day closed"
    expired_sentence = "The day closed on this game with {cards} home."

    def title(self) -> str:
        attempt = self.view.details
        daily = attempt.daily
        title = titled(daily.day, self.view.record.variant, daily.level)
        return f"{title} · Deal {daily.deal}" if self.view.now >= daily.day.closes_at else title
