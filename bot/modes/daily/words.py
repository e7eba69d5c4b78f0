"""The wording of a daily's table."""

from bot.engine.variants import Variant
from bot.i18n import N_, Nn_, gettext
from bot.model.findings import Difficulty
from bot.model.labels import level_name
from bot.modes.daily.values import Attempt, Day
from bot.presentation import words
from bot.presentation.table import Wording


def daily_title(day: Day, variant: Variant, level: Difficulty) -> str:
    """Return the name of a daily, as its table and its post give it."""
    # Translators: the deal of the day, as a noun.
    daily = gettext("Daily")
    return words.joined(daily, words.short_date(day.date), variant.name, level_name(level))


class DailyWording(Wording[Attempt]):
    """Names a game by its day, and keeps the deal's number secret until that day has closed."""

    history_label = N_("daily")
    expired_banner = N_("Day closed")
    expired_sentence = Nn_(
        "The day closed on this game with {count} card home.",
        "The day closed on this game with {count} cards home.",
    )

    def title(self) -> str:
        daily = self.view.details.daily
        title = daily_title(daily.day, self.view.record.variant, daily.level)
        if self.view.now < daily.day.closes_at:
            return title
        return words.joined(title, gettext("Deal {deal}", deal=daily.deal))
