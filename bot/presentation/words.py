"""Small phrases that many messages share."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date

from bot.engine.plays import Play
from bot.engine.variants import Variant
from bot.i18n import pgettext
from bot.model.analysis import DealAnalysis
from bot.model.findings import Difficulty
from bot.model.games import Origin, Result

PAR = "Par is the length of the shortest win that the solver found."
DAILY_PAR = "Par is the length of the shortest win known when the daily was dealt."
ASSISTED = "A result is assisted if it came after help with that deal, such as a hint or a review."
SETTING_STATES = {True: "on", False: "off", None: "on in gentle games"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def isolated(name: str) -> str:
    """Return a name that cannot reorder the text around it, whichever way it runs."""
    name = _DIRECTION_CONTROLS.sub("", name)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        return f"\u2068{name}\u2069"
    return name


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def spelled(number: int, noun: str) -> str:
    """Return a count with a small number in letters: `five moves`."""
    counted = count(number, noun)
    return counted.replace(str(number), _NUMBERS[number]) if number < len(_NUMBERS) else counted


def play_words(play: Play) -> str:
    return play.words


def level_name(level: Difficulty) -> str:
    names = {
        Difficulty.GENTLE: pgettext("level", "gentle"),
        Difficulty.EASY: pgettext("level", "easy"),
        Difficulty.MEDIUM: pgettext("level", "medium"),
        Difficulty.HARD: pgettext("level", "hard"),
        Difficulty.ANY: pgettext("level", "any"),
    }
    return names[level]


def losing_move(number: int, harm: str, play: Play) -> str:
    return f"Move {number} {harm} ({play.words}). After it the game could no longer be won."


def short_date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def deal_title(variant: Variant, deal: int | None) -> str:
    return f"{variant.name} · Deal {deal}" if deal else variant.name


def daily_title(day: date, variant: Variant) -> str:
    return f"Daily · {short_date(day)} · {variant.name}"


def level(origin: Origin) -> str:
    """Return the difficulty, where the deal was chosen for it."""
    return "" if origin is Origin.ANY else origin.difficulty or ""


def against_par(over: int) -> str:
    return "level with par" if over == 0 else f"{abs(over):,} {'over' if over > 0 else 'under'} par"


def par_of(analysis: DealAnalysis) -> str:
    if analysis.superseded:
        return f"Par is {analysis.par}, the shortest win known when the daily was dealt"
    win = "possible win" if analysis.proven else "win we found"
    return f"Par is {analysis.par}, the shortest {win}"


def win_words(moves: int, analysis: DealAnalysis | None) -> str:
    """Return what follows `won in`: the moves, and how they compare with par."""
    if analysis and analysis.par:
        return f"{count(moves, 'move')}, {against_par(moves - analysis.par)}. {par_of(analysis)}."
    return f"{count(moves, 'move')}."


def of_possible(cards_home: int, analysis: DealAnalysis) -> str:
    """Return `17 of a possible 23`, on a deal that cannot be won."""
    most = max(analysis.most_home, cards_home)
    return f"{cards_home} of a possible {most}{'' if analysis.proven else ' or more'}"


def result_words(result: Result) -> str:
    words = f"won in {count(result.moves, 'move')}" if result.won else f"{result.cards_home} home"
    return f"{words}, assisted" if result.assisted else words


def joined(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


def listed(items: Sequence[str], room: int) -> str:
    """Return as many of the items as there is room for, and how many were left out."""
    kept = 0
    while kept < len(items) and (room := room - len(items[kept]) - 2) >= 0:
        kept += 1
    text = ", ".join(items[:kept])
    return text if kept == len(items) else f"{text} and {len(items) - kept:,} more"
