"""The labels and sentences that many messages share."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date

from bot.engine.variants import Variant
from bot.i18n import N_, day_and_month, gettext, listing, ngettext
from bot.model.analysis import DealAnalysis
from bot.model.games import Origin, Result
from bot.model.labels import level_name

# Translators: of a game or a result that had help, such as a hint.
ASSISTED = N_("assisted")
# Translators: the states of a player's setting.
SETTING_STATES = {True: N_("on"), False: N_("off"), None: N_("on at a new level")}
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def isolated(name: str) -> str:
    """Return a name that cannot reorder the text around it, whichever way it runs."""
    name = _DIRECTION_CONTROLS.sub("", name)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        return f"\u2068{name}\u2069"
    return name


def level(origin: Origin) -> str:
    """Return the difficulty, where the deal was chosen for it."""
    difficulty = origin.difficulty
    return level_name(difficulty) if difficulty and origin is not Origin.ANY else ""


def short_date(day: date) -> str:
    return day_and_month(day, weekday=True)


def clock(seconds: int) -> str:
    """Return `4:07`, or `1:04:07`."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def deal_title(variant: Variant, deal: int | None) -> str:
    return joined(variant.name, gettext("Deal {deal}", deal=deal) if deal else "")


def move_count(moves: int) -> str:
    return ngettext("{count} move", "{count} moves", moves)


def home_count(cards: int) -> str:
    # Translators: how many cards are on the foundations.
    return ngettext("{count} home", "{count} home", cards)


def against_par(over: int) -> str:
    """Return how the length of a win compares with par."""
    if over > 0:
        return ngettext("{count} over par", "{count} over par", over)
    if over < 0:
        return ngettext("{count} under par", "{count} under par", -over)
    return gettext("level with par")


def against_possible(cards_home: int, analysis: DealAnalysis, *, exact: str, at_least: str) -> str:
    """Return a sentence that sets `{home}` cards beside the `{most}` that a lost deal allows.

    It is the message `exact` if that most is proven, and otherwise `at_least`.
    """
    most = max(analysis.most_home, cards_home)
    return gettext(exact if analysis.proven else at_least, home=cards_home, most=most)


def result_words(result: Result) -> str:
    """Return a result as a label: `won in 87 moves`, or `17 home, assisted`."""
    if result.won and result.assisted:
        return ngettext(
            "won in {count} move, assisted", "won in {count} moves, assisted", result.moves
        )
    if result.won:
        return ngettext("won in {count} move", "won in {count} moves", result.moves)
    if result.assisted:
        return ngettext("{count} home, assisted", "{count} home, assisted", result.cards_home)
    return home_count(result.cards_home)


def joined(*labels: str) -> str:
    """Return those of the labels that are not empty, in a line."""
    return " · ".join(label for label in labels if label)


def prose(*sentences: str) -> str:
    """Return those of the sentences that are not empty, as a paragraph."""
    return " ".join(sentence for sentence in sentences if sentence)


def listed(items: Sequence[str], room: int) -> str:
    """Return as many of the items as there is room for, and how many were left out."""
    kept = 0
    while kept < len(items) and (room := room - len(items[kept]) - 2) >= 0:
        kept += 1
    text = listing(items[:kept], "unit")
    if left_out := len(items) - kept:
        return ngettext(
            "{items} and {count} more", "{items} and {count} more", left_out, items=text
        )
    return text
