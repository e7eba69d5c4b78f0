"""The words that a picture of a table holds, and the language that any picture is in."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global, parse_locale

from bot.engine.cards import DECK
from bot.i18n import ENGLISH, gettext, speaking, spoken

GAP = "\ufffc"
"""Fills the placeholder of a label for something that is drawn in another style."""
MOST_STARS = 3
_SCRIPTS = {"Latn", "Grek", "Cyrl", "Jpan"}
"""Those that the fonts have."""


class Victory(NamedTuple):
    """What the picture of a win says about it."""

    headline: str
    score: str
    stars: int = 0
    """Out of `MOST_STARS`. With none, the crown stands in their place."""


class TableLabels(NamedTuple):
    """Those words, translated, so that they can key a cache or be sent to another process."""

    cards_home: str
    """With a `GAP` for the count."""
    victory: Victory
    """For a win that has no score of its own."""


@contextmanager
def legibly() -> Iterator[None]:
    """Speak English within the block if the fonts lack the script of the spoken language."""
    with speaking(spoken() if _script(spoken().locale) in _SCRIPTS else ENGLISH):
        yield


@cache
def _script(locale: Locale) -> str | None:
    likely = get_global("likely_subtags").get(locale.language, locale.language)
    return locale.script or parse_locale(likely)[2]


@legibly()
def table_labels() -> TableLabels:
    """Return the labels in the language that is being spoken."""
    deck = len(DECK)
    return TableLabels(
        # Translators: how many of the cards are home, in the corner of the picture. Keep it short.
        gettext("{home} / {total} home", home=GAP, total=deck),
        Victory(gettext("VICTORY!"), gettext("All {total} cards are home", total=deck)),
    )


def around_gap(label: str) -> tuple[str, str]:
    """Return the words before and after a label's `GAP`. Either may be empty."""
    before, _, after = label.partition(GAP)
    return before.strip(), after.strip()
