"""The words that every picture of a table holds, whatever its game."""

from typing import NamedTuple

from bot.engine.cards import DECK
from bot.i18n import gettext

GAP = "\ufffc"
"""Fills the placeholder of a label for something that is drawn in another style."""


class TableLabels(NamedTuple):
    """Those words, translated, so that they can key a cache or be sent to another process."""

    cards_home: str
    """With a `GAP` for the count."""
    victory: str
    all_home: str


def table_labels() -> TableLabels:
    """Return the labels in the language that is being spoken."""
    deck = len(DECK)
    return TableLabels(
        # Translators: how many of the cards are home, in the corner of the picture. Keep it short.
        gettext("{home} / {total} home", home=GAP, total=deck),
        gettext("VICTORY!"),
        gettext("All {total} cards are home", total=deck),
    )


def around_gap(label: str) -> tuple[str, str]:
    """Return the words before and after a label's `GAP`. Either may be empty."""
    before, _, after = label.partition(GAP)
    return before.strip(), after.strip()
