"""Every kind of picture can be read in every language."""

from gettext import NullTranslations
from itertools import combinations

import pytest
from babel import Locale

from bot.i18n import Language, speaking
from bot.languages import codes, language
from bot.render import cloth, fonts, footer, help, lettering
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.labels import legibly
from tests.render.gallery import pictures

CACHES = (cloth._count, cloth._title_piece, footer.banner, footer._goal, help._draw)


@pytest.fixture
def faults_of(monkeypatch):
    """What is wrong with the texts in the picture that a call draws."""
    line, paint, texts = lettering.line, Canvas.paint, []

    def labelled_line(text, size):
        stencil = line(text, size)
        stencil.info["label"] = text, size
        return stencil

    def recording_paint(canvas, stencil, centre, colour):
        # A scaled stencil is a rank on a card, which is the same in every language.
        if label := stencil.info.get("label"):
            text, size = label
            if stencil.width == lettering.width_of(text, size) + 2:
                ink = Box(*stencil.getbbox() or (1, 0, 1, 0))
                texts.append(
                    (text, size, canvas, ink.moved(*Box.around(centre, *stencil.size).corner))
                )
        paint(canvas, stencil, centre, colour)

    def faults(draw):
        for cache in CACHES:
            cache.cache_clear()
        texts.clear()
        draw()
        assert texts
        for text, size, canvas, ink in texts:
            if not all(map(fonts.drawable, text)):
                yield "missing glyph", text
            if "…" in text:
                yield "cut", text
            if size < lettering.SMALLEST:
                yield f"size {size}", text
            if ink.left < -1 or ink.right > canvas.box.right + 1:
                yield "outside", text
        for (first, _, one, a), (second, _, other, b) in combinations(texts, 2):
            across = max(a.left - b.right, b.left - a.right)
            down = max(a.top - b.bottom, b.top - a.bottom)
            if one is other and first and second and across < 2 and down < 0:
                yield "overlap", f"{first} | {second}"

    monkeypatch.setattr(lettering, "line", labelled_line)
    monkeypatch.setattr(Canvas, "paint", recording_paint)
    return faults


@pytest.mark.parametrize("code", codes())
def test_every_picture_can_be_read(faults_of, code):
    with speaking(language(code)), legibly():
        faults = [(name, *each) for name, draw in pictures().items() for each in faults_of(draw)]
    assert not faults


class Korean(NullTranslations):
    def gettext(self, message):
        return f"한 {message}"

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


@pytest.mark.parametrize("name", ["row to empty", "replay", "help", "statistics", "no statistics"])
def test_a_script_that_the_fonts_lack_gives_way_to_english(name):
    draw = pictures()[name]
    english = draw()
    with speaking(Language(Korean(), Locale("ko"), "ko")):
        assert draw() == english


def test_a_character_that_the_fonts_lack_is_left_out():
    assert lettering.line("a한b", 30) == lettering.line("ab", 30)


@pytest.mark.parametrize("char", "あヲー・！〜亜腕嗅№º\u00a0\u202f\u3000")
def test_the_fonts_have_kana_common_kanji_and_the_spaces_in_numbers(char):
    assert fonts.drawable(char)


def test_a_long_label_shrinks_before_it_is_cut():
    label = "Раздача № 1"
    assert lettering.shrunk(label, 30, lettering.width_of(label, 20)) == (label, 20)
    assert lettering.shrunk(label, 30, 60) == ("Разда…", lettering.SMALLEST)
