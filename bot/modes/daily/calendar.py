"""A server's days: which one it is, when it closes, and how they add up to streaks. No I/O."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.model.findings import Difficulty
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.values import Day

FIRST_DATE = date(2026, 1, 1)
"""The date of daily number 1, in every server."""

_ONE_DAY = timedelta(days=1)
_SHORTEST_DAY = 12 * 3600
_LEVEL_BY_WEEKDAY = (
    Difficulty.GENTLE,
    *[Difficulty.EASY] * 3,
    *[Difficulty.MEDIUM] * 2,
    Difficulty.HARD,
)


def day_at(now: int, timezone: str, last: Day | None) -> Day:
    """Return the day that it is, given the last one that was dealt.

    A new time zone cannot close that one early, repeat its date, or leave a sliver of a day that
    nobody could play: the date after it is the first that has at least twelve hours to run.
    """
    if last and now < last.closes_at:
        return last
    today, number = _date_at(now, timezone), 1
    if last:
        first = max(last.date + _ONE_DAY, _date_at(last.closes_at + _SHORTEST_DAY, timezone))
        today = max(today, first)
        number = last.number + 1 + (today - first).days
    return Day(number, today, timezone, _moment(today + _ONE_DAY, 0, timezone))


def day_in(period: Period, today: Day) -> Day:
    """Work out a day of the period: today or, if the period is over, its last day."""
    back = {
        Period.YESTERDAY: 1,
        Period.LAST_WEEK: today.date.isoweekday(),
        Period.LAST_MONTH: today.date.day,
    }.get(period, 0)
    return day_before(today, back)


def day_before(today: Day, back: int) -> Day:
    """Work out the day that was so many days ago."""
    if not back:
        return today
    then = today.date - back * _ONE_DAY
    closes_at = _moment(then + _ONE_DAY, 0, today.timezone)
    return Day(today.number - back, then, today.timezone, closes_at)


def day_between(earlier: Day, later: Day, on: date) -> Day | None:
    """Return the day of a date between two that were dealt, unless a new time zone skipped it."""
    day = day_before(later, (later.date - on).days)
    return day if earlier.number < day.number else None


def public_number(on: date) -> int:
    """Return the number by which a date's daily is known in every server."""
    return (on - FIRST_DATE).days + 1


def week_of(day: Day) -> tuple[date, date]:
    """Return the Monday and the Sunday of a day's week."""
    monday = day.date - day.date.weekday() * _ONE_DAY
    return monday, monday + 6 * _ONE_DAY


def post_time(day: Day, hour: int) -> int:
    # Where the clocks skip the hour before midnight, that hour would fall after the close.
    return min(_moment(day.date, hour, day.timezone), day.closes_at - 3600)


def level(day: Day) -> Difficulty:
    """Return the level of a day's deal, in a server that has not fixed one."""
    return _LEVEL_BY_WEEKDAY[day.date.weekday()]


def period_key(period: Period, day: Day) -> str:
    """Return the name under which the standings of the period that holds this day are stored."""
    match period:
        case Period.TODAY | Period.YESTERDAY:
            return day.date.isoformat()
        case Period.WEEK | Period.LAST_WEEK:
            return f"week {(day.date.toordinal() - 1) // 7}"  # the year 1 began on a Monday
        case Period.MONTH | Period.LAST_MONTH:
            return f"{day.date:%Y-%m}"
        case Period.ALL_TIME:
            return "all"


def _date_at(moment: int, timezone: str) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(timezone)).date()


def _moment(day: date, hour: int, timezone: str) -> int:
    return int(datetime.combine(day, time(hour), ZoneInfo(timezone)).timestamp())
