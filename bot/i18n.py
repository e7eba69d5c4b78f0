"""Every text that a player reads comes through here, in the language that is being spoken.

A message is a whole sentence or label with named placeholders, written out where it is marked, so
that `make messages` finds it. Placeholders are filled after translating, never before.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime
from functools import lru_cache, reduce
from gettext import NullTranslations
from typing import Literal, NamedTuple

from babel import Locale
from babel.dates import format_date, format_time, get_day_names
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent


class Language(NamedTuple):
    """A catalogue of messages, and the locale that numbers, lists and dates follow."""

    translations: NullTranslations
    locale: Locale
    code: str = "en"
    """What names its catalogue, and stands for it in the database."""


ENGLISH = Language(NullTranslations(), Locale("en", "GB"))
_spoken = ContextVar("language", default=ENGLISH)


def spoken() -> Language:
    return _spoken.get()


def speak(language: Language) -> None:
    """Use a language for the rest of this task, or of any `speaking` block that it is in."""
    _spoken.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Use a language within the block, in this task and those that it starts."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def gettext(message: str, /, **values: object) -> str:
    """Return a message, translated and filled in."""
    return _filled(_spoken.get().translations.gettext(message), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Return the form of a message that suits a count, which is its placeholder `{count}`."""
    message = _spoken.get().translations.ngettext(singular, plural, count)
    return _filled(message, values | {"count": number(count)})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Return a message whose English also means something else. `context` tells them apart."""
    return _filled(_spoken.get().translations.pgettext(context, message), values)


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a message where it is defined, for `gettext` to translate where it is used."""
    return message


def Nn_(singular: str, plural: str) -> tuple[str, str]:  # noqa: N802
    """Mark both forms of a message, for `ngettext` to translate where it is used."""
    return singular, plural


def number(value: int) -> str:
    """Return a quantity, with its thousands grouped. A deal's number is no quantity."""
    return _number(value, _spoken.get().locale)


class Quantity(int):
    """A number that is kept as a value, and written as `number` writes it once it is shown."""

    def __format__(self, spec: str) -> str:
        return number(int(self))


def to_a_tenth(value: float) -> str:
    """Return a number with one decimal place: `2.5`, `1.0`."""
    return format_decimal(value, "0.0", _spoken.get().locale)


def percent(share: float) -> str:
    return format_percent(share, locale=_spoken.get().locale)


def listing(items: Sequence[str], style: Literal["standard", "or", "unit"] = "standard") -> str:
    """Return `a, b and c`, `a, b or c`, or as a plain `unit` list, `a, b, c`."""
    locale = _spoken.get().locale
    if style == "unit" and items:
        # CLDR's own are for "3 ft 7 in": some have no comma, and Babel fails on German's.
        return reduce(locale.list_patterns["standard"]["middle"].format, items)
    return format_list(items, style, locale)


def day_and_month(day: date, *, weekday: bool = False) -> str:
    """Return `2 Mar`, or `Mon 2 Mar`."""
    # Translators: patterns of Unicode's date field symbols, with and without the weekday.
    pattern = pgettext("date", "EEE d MMM") if weekday else pgettext("date", "d MMM")
    return format_date(day, pattern, _spoken.get().locale)


def clock_time(moment: datetime) -> str:
    """Return the hour and the minute: `09:30`."""
    return format_time(moment, "short", locale=_spoken.get().locale)


def weekday_initials() -> list[str]:
    """Return the letters that head a calendar's columns, Monday first."""
    names = get_day_names("narrow", "stand-alone", _spoken.get().locale)
    return [names[day] for day in range(7)]


def _filled(message: str, values: dict[str, object]) -> str:
    return message.format_map(values) if values else message


@lru_cache(maxsize=512)  # every move has several, and Babel takes long over each
def _number(value: int, locale: Locale) -> str:
    return format_decimal(value, locale=locale)
