"""Reading the past day that a player names, and suggesting some."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from bot.engine.errors import quoted
from bot.engine.keyboards import plain
from bot.i18n import ENGLISH, day_and_month, gettext, speaking, spoken
from bot.modes.daily.calendar import FIRST_DATE, public_number
from bot.modes.daily.refusals import UnreadableDate
from bot.presentation.words import joined, short_date

_YEAR = 366


def date_label(on: date) -> str:
    return joined(short_date(on), f"#{public_number(on)}")


def read_date(typed: str, today: date) -> date:
    """Read `2026-03-02`, `#61`, `2 Mar`, `yesterday`, or a day as it is suggested."""
    text = _tidy(typed)
    with suppress(ValueError):
        return date.fromisoformat("-".join(part.zfill(2) for part in re.split("[-/]", text)))
    if (number := text.removeprefix("#")).isdecimal() and len(number) < 6:
        return FIRST_DATE + timedelta(int(number) - 1)
    for language in (spoken(), ENGLISH):
        with speaking(language):
            if on := _named(text, today):
                return on
    raise UnreadableDate(typed=quoted(typed), example=today)


def _named(text: str, today: date) -> date | None:
    for word, back in {gettext("today"): 0, gettext("yesterday"): 1}.items():
        if text == _tidy(word):
            return today - timedelta(back)
    words = set(text.split())
    for on in _back_from(today, _YEAR):
        name = set(_tidy(day_and_month(on)).split())
        if name <= words <= name | set(_tidy(date_label(on)).split()) | {str(on.year)}:
            return on
    return None


def suggest_dates(typed: str, first: date, today: date, most: int) -> list[date]:
    """Return the latest days before today whose names hold all that has been typed."""
    words, found = _tidy(typed).split(), []
    for on in _back_from(today - timedelta(1), min((today - first).days, _YEAR)):
        if all(word in f"{_tidy(date_label(on))} {on}" for word in words):
            found.append(on)
            if len(found) == most:
                break
    return found


def _back_from(last: date, days: int) -> Iterator[date]:
    return (last - timedelta(back) for back in range(days))


def _tidy(text: str) -> str:
    return re.sub(r"[,.()]", " ", plain(text).casefold()).strip()
