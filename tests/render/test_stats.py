from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from itertools import combinations

import pytest
from PIL import ImageChops

from bot.engine.variants import CITADEL, STREETS_AND_ALLEYS, VARIANTS
from bot.model.findings import Difficulty
from bot.model.games import Origin
from bot.model.levels import Progress
from bot.model.stats import Statistics, Streak, Tally
from bot.modes.daily.stats import DailyCalendar
from bot.modes.daily.values import DayState
from bot.modes.learn.stats import PuzzleStats
from bot.modes.plan.stats import PlanStats
from bot.render.charts import abridged, percent
from bot.render.layout import HEADER_HEIGHT, MARGIN, WIDTH
from bot.render.lettering import fitted
from bot.render.palette import Colour
from bot.render.stats import draw_stats

TODAY = date(2026, 12, 25)
NEW = Statistics("Ann", Tally(), {}, {}, {}, Streak(), None, (0,) * 53, 0)
CALENDAR, PLANS = (
    DailyCalendar(TODAY, {TODAY: DayState.KEPT}, Streak(1, 11)),
    PlanStats(Tally(7, 1), 52),
)
SEASONED = Statistics(
    name="Ann",
    total=Tally(4210, 2730, 1900, 640),
    by_variant={STREETS_AND_ALLEYS: Tally(4000, 2700), CITADEL: Tally(210, 30)},
    by_difficulty={Origin.EASY: Tally(4209, 2730), Origin.NUMBER: Tally(1, 0)},
    apart={},
    streak=Streak(4, 19),
    best_against_par=-3,
    cards_home=(1480, *[0] * 51, 2730),
    unwinnable=31,
    sections=(CALENDAR, PLANS),
    fewest_moves=77,
    level=Difficulty.EASY,
    progress=Progress(2, Difficulty.MEDIUM),
)
CHANGES = {
    "name": "Bob",
    "total": Tally(4210, 2730, 1900, 641),
    "by_variant": {STREETS_AND_ALLEYS: Tally(4000, 2700), CITADEL: Tally(210, 31)},
    "by_difficulty": {Origin.HARD: Tally(4209, 2730), Origin.NUMBER: Tally(1, 0)},
    "streak": Streak(4, 20),
    "best_against_par": 3,
    "cards_home": (1480, *[0] * 50, 1, 2730),
    "unwinnable": 1,
    "fewest_moves": 76,
    "level": Difficulty.GENTLE,
    "progress": Progress(1, Difficulty.MEDIUM),
}


@pytest.mark.parametrize("field", CHANGES)
def test_every_figure_shows(field):
    assert draw_stats(replace(SEASONED, **{field: CHANGES[field]})) != draw_stats(SEASONED)


@pytest.mark.parametrize(
    "sections",
    [
        (replace(CALENDAR, days={**CALENDAR.days, TODAY - timedelta(28): DayState.PLAYED}), PLANS),
        (CALENDAR, PlanStats(Tally(8, 1), 52)),
        (CALENDAR, PlanStats(Tally(7, 1), 40)),
    ],
)
def test_every_figure_of_a_section_shows(sections):
    assert draw_stats(replace(SEASONED, sections=sections)) != draw_stats(SEASONED)


@pytest.fixture
def written(texts_of):
    return partial(texts_of, draw_stats)


def crowded(number):
    """Statistics in which every count is this number."""
    tally, streak = Tally(number, number, number, number), Streak(number, number)
    difficulties = [origin for origin in Origin if origin is not Origin.EXERCISE]
    return replace(
        SEASONED,
        total=tally,
        by_variant=dict.fromkeys(VARIANTS.values(), tally),
        by_difficulty=dict.fromkeys(difficulties, tally),
        streak=streak,
        best_against_par=number,
        fewest_moves=number,
        cards_home=(number, 0, 0, 0) * 13 + (number,),
        unwinnable=number,
        sections=(
            PuzzleStats(2888, (600, 2888), number, number, number),
            DailyCalendar(TODAY, {}, streak),
            PlanStats(tally, 52),
        ),
    )


def test_each_state_of_a_day_has_a_look_of_its_own():
    calendars = [replace(CALENDAR, days={TODAY - timedelta(1): state}) for state in DayState]
    calendars.append(replace(CALENDAR, days={}))
    assert len({draw_stats(replace(NEW, sections=(each,))) for each in calendars}) == 4


def assert_apart(texts):
    for text, box in texts:
        assert box.left >= MARGIN and box.right <= WIDTH - MARGIN and "…" not in text, text
    for (first, a), (second, b) in combinations(texts, 2):
        across = max(a.left - b.right, b.left - a.right)
        down = max(a.top - b.bottom, b.top - a.bottom)
        assert across >= 8 or down >= 3, (first, second)


@pytest.mark.parametrize("power", range(1, 14))
def test_no_figure_comes_near_another_at_any_count(written, power):
    for number in (10**power - 1, 10**power, 2 * 10**power):
        texts = written(crowded(number))
        assert abridged(number) in dict(texts)
        assert_apart(texts)


def test_variants_and_levels_are_labelled_by_name(written):
    assert {"Streets and Alleys", "Citadel", "Easy", "By number"} <= dict(written(SEASONED)).keys()


def test_the_level_and_the_personal_bests_are_shown(written):
    texts = [text for text, _ in written(SEASONED)]
    assert texts[2:4] == ["Level: easy", "2 of 3 wins to medium"]
    bests = texts[texts.index("Personal bests") + 1 :][:8]
    assert bests == [
        "77",
        "moves",
        "−3",
        "against par",
        "19",
        "most in a row",
        "Easy",
        "hardest win",
    ]
    assert "Personal bests" not in dict(written(replace(NEW, total=Tally(3, 0))))


def test_a_player_with_only_puzzles_sees_them_and_no_empty_panel(written):
    texts = written(replace(NEW, sections=(PuzzleStats(1534, (1420, 1534), 12, 9, 4),)))
    assert [text for text, _ in texts] == [
        *("Statistics", "Ann", "Puzzles", "1534", "rating", "9 of 12", "at the first try"),
        *("4", "most in a row", "1400", "1500", "1600"),
    ]


@pytest.mark.parametrize(
    "ratings",
    [(1500,), (1337,) * 200, (1500, 1301), (2900, 80), tuple(range(900, 1900, 5))],
    ids=["one", "level", "falling", "wide", "rising"],
)
def test_the_rating_line_starts_and_ends_where_its_scale_says(written, opened, ratings):
    stats = replace(NEW, sections=(PuzzleStats(ratings[-1], ratings, 200, 100, 7),))
    texts, picture = written(stats), opened(draw_stats(stats))
    assert_apart(texts)
    (low, bottom), _, (high, top) = ((int(text), box.centre[1]) for text, box in texts[-3:])
    assert low <= min(ratings) <= max(ratings) <= high
    gold = [
        (x, y)
        for x in range(WIDTH)
        for y in range(top - 10, bottom + 10)
        if picture.getpixel((x, y)) == Colour.GOLD.value
    ]
    for (_, y), rating in ((gold[0], ratings[0]), (gold[-1], ratings[-1])):
        assert y == pytest.approx(bottom + (top - bottom) * (rating - low) / (high - low), abs=4)


def test_a_new_player_gets_a_short_picture(opened):
    assert opened(draw_stats(NEW)).height < opened(draw_stats(SEASONED)).height / 3


def test_a_long_name_stays_in_its_corner(opened):
    long = opened(draw_stats(replace(NEW, name="W" * 300)))
    _, _, right, bottom = ImageChops.difference(long, opened(draw_stats(NEW))).getbbox()
    assert right < WIDTH - 120 and bottom <= HEADER_HEIGHT


@pytest.mark.parametrize("name", ["김철수", "مريم", "🎴🎴", "(고양이)", "", "\n\u200b"])
def test_a_name_that_the_font_lacks_is_replaced(name):
    assert draw_stats(replace(NEW, name=name)) == draw_stats(replace(NEW, name="Player"))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë Жук", "Zoë Жук"),
        ("Ann🎴김Lee", "Ann Lee"),
        ("山田 ﾀﾛｳ", "山田 タロウ"),
        ("𝓐𝓷𝓷", "Ann"),
        ("a\nb", "a b"),
    ],
)
def test_what_the_font_has_of_a_name_is_kept(name, shown):
    assert fitted(name, 30, 400) == shown


def test_a_rate_is_rounded_to_never_or_always_only_when_it_is():
    tallies = [Tally(), Tally(999, 0), Tally(999, 1), Tally(3, 2), Tally(999, 998), Tally(9, 9)]
    assert list(map(percent, tallies)) == ["–", "0%", "1%", "67%", "99%", "100%"]


def test_large_counts_are_abridged():
    assert list(map(abridged, (99_999, 123_456, 2_500_000))) == ["99,999", "123k", "2.5M"]
    assert [abridged(n, 1000) for n in (999, 1000, 9_999, 999_999)] == [
        "999",
        "1.0k",
        "9.9k",
        "999k",
    ]
