import pytest

from bot.engine import phrases
from bot.engine.errors import NotUnderstood
from bot.engine.home_words import home_words
from bot.i18n import pgettext, speaking
from bot.languages import codes, language
from tests.engine.test_notation import ALLEYS, plays


@pytest.mark.parametrize("code", codes())
def test_the_word_that_a_language_shows_for_home_is_understood_by_all(code):
    with speaking(language(code)):
        shown = pgettext("place", "home")
    assert plays(ALLEYS, f"4 {shown}") == "4 f"


def test_every_listed_word_is_understood_alone_and_in_a_list():
    for word in home_words():
        assert plays(ALLEYS, f"4 {word.upper()}, 3{word}, 1 6") == "4 f, 3 f, 1 6", word


def test_no_listed_word_means_anything_else_in_english(monkeypatch):
    monkeypatch.setattr(phrases, "_words_of", lambda text: phrases._split(phrases._tidy(text)))
    for word in home_words() - {"home", "foundation", "foundations"}:
        with pytest.raises(NotUnderstood):
            phrases.read_phrases(f"4 {word}")
