"""Small phrases that many messages share."""

from collections.abc import Sequence
from datetime import date

from bot.engine.variants import Variant
from bot.model.games import GameRecord, Origin, Result, Study


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def short_date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def deal_title(variant: Variant, deal: int) -> str:
    return f"{variant.name} · Deal {deal}"


def daily_title(day: date, variant: Variant) -> str:
    return f"Daily · {short_date(day)} · {variant.name}"


def title(record: GameRecord, now: int) -> str:
    """A daily's number stays out of it until the day closes."""
    if record.daily is None:
        return deal_title(record.variant, record.deal)
    daily = daily_title(record.daily.day.date, record.variant)
    return daily if record.is_open_daily(now) else f"{daily} · Deal {record.deal}"


def level(origin: Origin) -> str:
    """The difficulty, where the deal was chosen for it."""
    return origin.value if origin in (Origin.EASY, Origin.MEDIUM, Origin.HARD) else ""


def against_par(over: int) -> str:
    return "level with par" if over == 0 else f"{abs(over):,} {'over' if over > 0 else 'under'} par"


def par_of(study: Study) -> str:
    return f"Par is {study.par}, the shortest {'possible win' if study.proven else 'win we found'}"


def win_words(moves: int, study: Study | None) -> str:
    """What follows `won in`."""
    if study and study.par:
        return f"{count(moves, 'move')}, {against_par(moves - study.par)}. {par_of(study)}."
    return f"{count(moves, 'move')}."


def of_possible(cards_home: int, study: Study) -> str:
    """`17 of a possible 23`, on a deal that cannot be won."""
    most = max(study.most_home, cards_home)
    return f"{cards_home} of a possible {most}{'' if study.proven else ' or more'}"


def result_words(result: Result) -> str:
    words = f"won in {count(result.moves, 'move')}" if result.won else f"{result.cards_home} home"
    return f"{words}, assisted" if result.assisted else words


def joined(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


def listed(items: Sequence[str], room: int) -> str:
    """As many of the items as there is room for, and how many were left out."""
    kept = 0
    while kept < len(items) and (room := room - len(items[kept]) - 2) >= 0:
        kept += 1
    text = ", ".join(items[:kept])
    return text if kept == len(items) else f"{text} and {len(items) - kept:,} more"
