"""The wording of a race, and of a racer's table."""

from bot.i18n import N_, Nn_, gettext, number, pgettext
from bot.modes.race.values import Race, RaceEntry, Racer
from bot.presentation import words
from bot.presentation.table import Wording
from bot.presentation.words import clock


def race_title(race: Race, over: bool) -> str:
    """Return a race's name, which has its deal's number only once it is over."""
    return words.joined(
        pgettext("title", "Race"), words.deal_title(race.variant, race.deal if over else None)
    )


def progress(racer: Racer) -> str:
    # Translators: a racer's cards on the foundations, and their time, such as 4:07.
    return gettext("{home} home in {time}", home=racer.cards_home, time=clock(racer.seconds))


def standing(entry: RaceEntry) -> str:
    """Return a racer's own place and time, for them alone."""
    return gettext(
        "Place {place} of {entrants}, in {time}.",
        place=number(entry.place),
        entrants=number(entry.race.entrants),
        time=clock(entry.seconds),
    )


class RaceWording(Wording[RaceEntry]):
    """Names a racer's game by its race, and ends it when the race ends."""

    expired_banner = N_("Race over")
    expired_sentence = Nn_(
        "The race ended on this game with {count} card home.",
        "The race ended on this game with {count} cards home.",
    )

    def title(self) -> str:
        race = self.view.details.race
        return race_title(race, race.is_over(self.view.now))

    def narration(self) -> list[str]:
        placed = self.view.record.result and not self.view.details.race.called_off
        return [*super().narration(), *([standing(self.view.details)] if placed else [])]
