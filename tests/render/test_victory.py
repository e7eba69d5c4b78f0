"""The picture of a win tells its kinds apart, and has room for its words."""

import pytest

from bot.engine.variants import DEFAULT_VARIANT
from bot.model.analysis import DealAnalysis
from bot.model.views import Summary
from bot.render.labels import Victory
from bot.render.palette import Colour
from bot.render.table import draw_table
from tests.e2e.winning import DEALT, LINE
from tests.presentation.views import view_of
from tests.render.test_table import won
from tests.whole import wording

WON, CLEARED = DEALT.play(LINE, autoplay=False), won(DEFAULT_VARIANT)


def scene(par, helped=False, first_win=False):
    summary = Summary(52, DealAnalysis.of_win((LINE * 2)[:par], False), first_win=first_win)
    return wording(view_of(WON, helped=helped, summary=summary)).scene()


KINDS = {
    Victory("FIRST WIN!", "87 moves · 7 over par", 2): scene(80, first_win=True),
    Victory("WITHOUT HELP!", "87 moves · level with par", 2): scene(87),
    Victory("UNDER PAR!", "87 moves · 3 under par", 3): scene(90),
    Victory("VICTORY!", "87 moves · 3 under par · assisted", 1): scene(90, helped=True),
}


def test_each_kind_of_win_has_a_picture_of_its_own_with_the_score(texts_of):
    for victory, shown in KINDS.items():
        assert shown.victory == victory
        assert {victory.headline, victory.score} <= dict(texts_of(shown.png)).keys()
    assert len({shown.png() for shown in KINDS.values()}) == len(KINDS)


def test_each_star_that_is_earned_is_gold(opened):
    pictures = (opened(draw_table(CLEARED, won=Victory("A", "b", stars))) for stars in (1, 2, 3))
    one, two, three = (
        {colour: area for area, colour in picture.getcolors()}[Colour.GOLD.value]
        for picture in pictures
    )
    assert one + 1000 < two < three - 1000


@pytest.mark.parametrize(
    "victory",
    [*KINDS, Victory("GANZ OHNE HILFE GEWONNEN!", "10,000 moves · 9,913 over par · assisted" * 2)],
    ids=lambda victory: victory.headline,
)
def test_the_words_lie_whole_and_apart_on_their_plaque(texts_of, opened, victory):
    blank = opened(draw_table(CLEARED, won=victory._replace(headline="", score="")))
    boxes = dict(texts_of(draw_table, CLEARED, won=victory))
    headline, score = boxes[victory.headline], boxes[victory.score]
    assert headline.bottom < score.top
    for box in (headline, score):
        under = {colour for _, colour in blank.crop(box.grown(4)).getcolors()}
        assert under == {Colour.NIGHT.value}
