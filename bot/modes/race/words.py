"""The wording of a race, and of a racer's table."""

from bot.i18n import N_, Nn_, gettext, ngettext, number, pgettext
from bot.modes.race.values import DAY_MINUTES, Race, RaceEntry, Racer
from bot.presentation import words
from bot.presentation.table import Wording
from bot.presentation.words import clock


def race_title(race: Race, over: bool) -> str:
    """Return a race's name. That of one deal has its number, but only once it is over."""
    if race.is_tournament:
        return words.joined(pgettext("title", "Tournament"), race.variant.name)
    dealt = words.deal_title(race.variant, race.deals[0] if over else None)
    return words.joined(pgettext("title", "Race"), dealt)


def length(race: Race) -> str:
    """Return how long a race is open, in the largest unit that gives a whole number."""
    if race.minutes % DAY_MINUTES == 0:
        return ngettext("{count} day", "{count} days", race.minutes // DAY_MINUTES)
    if race.minutes % 60 == 0:
        return ngettext("{count} hour", "{count} hours", race.minutes // 60)
    return ngettext("{count} minute", "{count} minutes", race.minutes)


def progress(racer: Racer) -> str:
    # Translators: a racer's cards on the foundations, and their time, such as 4:07.
    return gettext("{home} home in {time}", home=racer.cards_home, time=clock(racer.seconds))


def standing(entry: RaceEntry) -> str:
    """Return a racer's own place and time, for them alone."""
    if entry.place is None:
        return gettext("Unranked: you are out of this server's rankings.")
    in_all = N_("Place {place} of {entrants}, with {home} home in {time} in all.")
    return gettext(
        in_all if entry.race.is_tournament else N_("Place {place} of {entrants}, in {time}."),
        place=number(entry.place),
        home=entry.cards_home,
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
        entry = self.view.details
        race, over = entry.race, entry.race.is_over(self.view.now)
        if not race.is_tournament:
            return race_title(race, over)
        # Translators: which of a tournament's deals a table has.
        which = gettext("Race {number} of {deals}", number=entry.number, deals=len(race.deals))
        dealt = words.deal_title(race.variant, self.view.record.deal if over else None)
        return words.joined(which, dealt)

    def narration(self) -> list[str]:
        entry = self.view.details
        told = (self.view.record.result or entry.place is None) and not entry.race.called_off
        return [*super().narration(), *([standing(entry)] if told else [])]
