import pytest

from bot.engine import phrases
from bot.engine.errors import NotUnderstood
from bot.engine.typed_words import typed_words
from bot.i18n import pgettext, speaking
from bot.languages import codes, language
from tests.engine.test_notation import ALLEYS, plays


def meaning(english):
    return {word for word, meant in typed_words().items() if meant == english}


@pytest.mark.parametrize(
    "text",
    [
        "5♣ auf 6♥",
        "5 sur 1",
        "5♣ на 6♥",
        "5 a 1",
        "5♣を6♥",
        "5 para 1",
        "5を1へ",
        "Reihe 5 auf Reihe 1",
    ],
)
def test_a_move_can_be_typed_with_another_languages_on(text):
    assert plays(ALLEYS, text) == "5 1"


@pytest.mark.parametrize(
    "text", ["A♥ домой", "a♥ a casa", "ace of hearts casa", "4を組札へ", "ah組札"]
)
def test_a_card_or_a_row_goes_home_beside_any_foreign_word(text):
    assert plays(ALLEYS, text) == "4 f"


@pytest.mark.parametrize("code", codes())
def test_the_word_that_a_language_shows_for_home_is_understood_by_all(code):
    with speaking(language(code)):
        shown = pgettext("place", "home")
    assert plays(ALLEYS, f"4 {shown}") == "4 f"


def test_every_listed_word_is_understood_alone_and_in_a_list():
    for word in meaning("home"):
        assert plays(ALLEYS, f"4 {word.upper()}, 3{word}, 1 6") == "4 f, 3 f, 1 6", word


def test_no_listed_word_means_anything_else_in_english(monkeypatch):
    monkeypatch.setattr(phrases, "_words_of", lambda text: phrases._split(phrases._tidy(text)))
    for word in meaning("home") - {"home", "foundation", "foundations"}:
        with pytest.raises(NotUnderstood):
            phrases.read_phrases(f"4 {word}")
