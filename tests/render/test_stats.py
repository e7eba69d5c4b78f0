from dataclasses import replace
from datetime import date, timedelta

import pytest
from PIL import ImageChops

from bot.model.stats import DailyCalendar, Statistics, Streak, Tally
from bot.render.charts import count, percent
from bot.render.layout import HEADER_HEIGHT, WIDTH
from bot.render.lettering import fitted
from bot.render.stats import draw_stats

TODAY = date(2026, 12, 25)
NEW = Statistics("Ann", Tally(), {}, {}, Tally(), 0, Streak(), None, (0,) * 53, 0, None)
SEASONED = Statistics(
    name="Ann",
    total=Tally(4210, 2730, 1900, 640),
    by_variant={"Streets and Alleys": Tally(4000, 2700), "Citadel": Tally(210, 30)},
    by_difficulty={"easy": Tally(4209, 2730), "by number": Tally(1, 0)},
    planned=Tally(7, 1),
    best_planned=52,
    streak=Streak(4, 19),
    best_against_par=-3,
    cards_home=(1480, *[0] * 51, 2730),
    unwinnable=31,
    calendar=DailyCalendar(TODAY, {TODAY: 52}, Streak(1, 11)),
)
CHANGES = {
    "name": "Bob",
    "total": Tally(4210, 2730, 1900, 641),
    "by_variant": {"Streets and Alleys": Tally(4000, 2700), "Citadel": Tally(210, 31)},
    "by_difficulty": {"hard": Tally(4209, 2730), "by number": Tally(1, 0)},
    "planned": Tally(8, 1),
    "best_planned": 40,
    "streak": Streak(4, 20),
    "best_against_par": 3,
    "cards_home": (1480, *[0] * 50, 1, 2730),
    "unwinnable": 1,
    "calendar": DailyCalendar(TODAY, {TODAY: 52, TODAY - timedelta(28): 0}, Streak(1, 11)),
}


@pytest.mark.parametrize("field", CHANGES)
def test_every_figure_shows(field):
    assert draw_stats(replace(SEASONED, **{field: CHANGES[field]})) != draw_stats(SEASONED)


def test_a_new_player_gets_a_short_picture(opened):
    assert opened(draw_stats(NEW)).height < opened(draw_stats(SEASONED)).height / 3


def test_a_long_name_stays_in_its_corner(opened):
    long = opened(draw_stats(replace(NEW, name="W" * 300)))
    _, _, right, bottom = ImageChops.difference(long, opened(draw_stats(NEW))).getbbox()
    assert right < WIDTH - 120 and bottom <= HEADER_HEIGHT


@pytest.mark.parametrize("name", ["山田太郎", "مريم", "🎴🎴", "(ねこ)", "", "\n\u200b"])
def test_a_name_that_the_font_lacks_is_replaced(name):
    assert draw_stats(replace(NEW, name=name)) == draw_stats(replace(NEW, name="Player"))


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Zoë Жук", "Zoë Жук"), ("Ann🎴山Lee", "Ann Lee"), ("𝓐𝓷𝓷", "Ann"), ("a\nb", "a b")],
)
def test_what_the_font_has_of_a_name_is_kept(name, shown):
    assert fitted(name, 30, 400) == shown


def test_a_rate_is_rounded_to_never_or_always_only_when_it_is():
    tallies = [Tally(), Tally(999, 0), Tally(999, 1), Tally(3, 2), Tally(999, 998), Tally(9, 9)]
    assert list(map(percent, tallies)) == ["–", "0%", "1%", "67%", "99%", "100%"]


def test_large_counts_are_abridged():
    assert list(map(count, (99_999, 123_456, 2_500_000))) == ["99,999", "123k", "2.5M"]
