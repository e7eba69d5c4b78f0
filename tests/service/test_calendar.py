from datetime import date, datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest

from bot.modes.daily import calendar
from bot.modes.daily.ranking_values import Period

FAR_APART = (
    "Pacific/Pago_Pago",
    "America/Anchorage",
    "UTC",
    "Asia/Kathmandu",
    "Pacific/Kiritimati",
)


def at(moment):
    return int(datetime.fromisoformat(moment).timestamp())


@pytest.mark.parametrize("zone", ["America/New_York", "America/Santiago", "America/Nuuk"])
def test_a_year_has_one_day_a_date_each_closing_at_local_midnight(zone):
    day = calendar.day_at(at("2026-01-01T12:00Z"), zone, None)
    for _ in range(365):
        following = calendar.day_at(day.closes_at, zone, day)
        assert calendar.day_at(day.closes_at - 1, zone, day) == day
        assert (following.number, following.date) == (day.number + 1, day.date + timedelta(1))
        assert datetime.fromtimestamp(day.closes_at - 1, ZoneInfo(zone)).date() == day.date
        assert datetime.fromtimestamp(day.closes_at, ZoneInfo(zone)).date() == following.date
        for hour in (0, 2, 23):
            assert day.closes_at <= calendar.post_time(following, hour) < following.closes_at
        day = following


@pytest.mark.parametrize(("old", "new"), list(product(FAR_APART, repeat=2)))
def test_a_new_zone_repeats_no_date_skips_no_day_and_leaves_time_to_play(old, new):
    last = calendar.day_at(at("2026-06-10T12:00Z"), old, None)
    following = calendar.day_at(last.closes_at, new, last)
    assert following.date > last.date
    assert following.number == last.number + 1
    assert following.closes_at - last.closes_at >= 12 * 3600


def test_days_that_nobody_dealt_are_counted():
    last = calendar.day_at(at("2026-06-10T12:00Z"), "UTC", None)
    assert calendar.day_at(at("2026-06-14T00:00Z"), "UTC", last).number == last.number + 4


def noon(day):
    return calendar.day_at(at(f"{day}T12:00Z"), "UTC", None)


def test_the_week_starts_gentle_and_is_hard_only_on_sunday():
    levels = [calendar.level(noon(date(2026, 3, n))) for n in range(2, 9)]
    assert levels == ["gentle", "easy", "easy", "easy", "medium", "medium", "hard"]


def test_a_week_runs_from_monday_to_sunday_even_across_new_year():
    days = [noon(date(2026, 12, 27) + timedelta(n)) for n in range(9)]
    before, *week, after = [calendar.period_key(Period.WEEK, day) for day in days]
    assert len(set(week)) == 1
    assert len({before, week[0], after}) == 3


@pytest.mark.parametrize(
    ("period", "today", "last_day"),
    [
        (Period.YESTERDAY, "2028-03-01", "2028-02-29"),
        (Period.LAST_WEEK, "2026-03-02", "2026-03-01"),
        (Period.LAST_WEEK, "2026-03-08", "2026-03-01"),
        (Period.LAST_MONTH, "2027-01-31", "2026-12-31"),
        (Period.MONTH, "2027-01-31", "2027-01-31"),
    ],
)
def test_a_period_that_is_over_is_known_by_its_last_day(period, today, last_day):
    assert calendar.day_in(period, noon(today)).date.isoformat() == last_day
