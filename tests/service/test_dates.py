from datetime import date, timedelta

import pytest

from bot.i18n import day_and_month, gettext, speaking
from bot.languages import codes, language
from bot.modes.daily.dates import date_label, read_date, suggest_dates
from bot.modes.daily.refusals import UnreadableDate

TODAY, MEANT = date(2026, 3, 3), date(2026, 3, 2)


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-03-02", " 2026/03/02 ", "2026-3-2", "#61", "61", "Yesterday"),
        *("2 Mar", "mar 2", "Mar 2, 2026", date_label(MEANT)),
    ],
)
def test_a_day_is_read_however_it_is_written(typed):
    assert read_date(typed, TODAY) == MEANT


@pytest.mark.parametrize("typed", ["", "pear", "30 Feb", "2026-02-30", "2/3", "Mar", "9" * 30])
def test_what_names_no_one_day_is_refused(typed):
    with pytest.raises(UnreadableDate):
        read_date(typed, TODAY)


def test_a_date_with_no_year_is_the_last_that_has_come():
    assert read_date("31 Dec", date(2027, 1, 2)) == date(2026, 12, 31)


def test_suggestions_run_back_from_yesterday_to_the_first_day_and_can_be_read():
    first = date(2026, 2, 26)
    every = suggest_dates("", first, TODAY, 25)
    assert every == [MEANT - timedelta(back) for back in range(5)]
    assert [read_date(date_label(each), TODAY) for each in every] == every
    assert suggest_dates("FEB", first, TODAY, 2) == [date(2026, 2, 28), date(2026, 2, 27)]
    assert suggest_dates("#61", first, TODAY, 25) == [MEANT]
    assert suggest_dates("pear", first, TODAY, 25) == suggest_dates("", TODAY, TODAY, 25) == []


@pytest.mark.parametrize("code", codes())
def test_a_day_is_read_as_it_is_suggested_and_in_english(code):
    today, day = date(2026, 12, 3), date(2026, 12, 2)
    with speaking(language(code)):
        names = (date_label(day), day_and_month(day).replace(".", ""), gettext("yesterday"))
        assert {read_date(typed, today) for typed in (*names, "2 Dec", "yesterday")} == {day}
