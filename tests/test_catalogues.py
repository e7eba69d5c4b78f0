"""Every catalogue is whole, and a catalogue is all that a language needs."""

import re
from gettext import c2py

import pytest
from babel.messages.plurals import get_plural

from bot import languages
from bot.i18n import ENGLISH, gettext, listing, ngettext, speaking
from tests.catalogues import PLACEHOLDER, by_key, forms, shipped, source_messages

each_catalogue = pytest.mark.parametrize("code", languages.codes()[1:])


def placeholders(text):
    return set(PLACEHOLDER.findall(text))


def test_the_languages_that_are_promised_are_there():
    assert set(languages.codes()) >= {"en", "de", "es", "fr", "ja", "pt_BR", "ru"}


@each_catalogue
def test_a_catalogue_translates_every_message_and_no_other(code):
    catalogue = shipped(code)
    messages = by_key(catalogue)
    assert {(each.context, each.id) for each in messages.values()} == {
        (each.context, each.id) for each in source_messages().values()
    }
    assert not catalogue.obsolete
    assert not [m.id for m in messages.values() if m.fuzzy or not all(forms(m.string))]


@each_catalogue
def test_a_translation_has_the_placeholders_of_its_message(code):
    catalogue, wrong = shipped(code), []
    form_of = c2py(catalogue.plural_expr)
    only_for_one = {form_of(1)} - {form_of(count) for count in (0, *range(2, 200))}
    for message in by_key(catalogue).values():
        known = placeholders(" ".join(forms(message.id)))
        for at, text in enumerate(forms(message.string)):
            spared = {"{count}"} if message.pluralizable and at in only_for_one else set()
            stray_brace = re.search("[{}]", PLACEHOLDER.sub("", text))
            if stray_brace or placeholders(text) | spared != known | spared:
                wrong.append((message.id, text))
    assert not wrong


@each_catalogue
def test_a_catalogue_has_its_languages_plural_forms(code):
    catalogue, usual = shipped(code), get_plural(code)
    assert (str(catalogue.locale), catalogue.num_plurals) == (code, usual.num_plurals)
    found, wanted = c2py(catalogue.plural_expr), c2py(usual.plural_expr)
    assert [*map(found, range(200))] == [*map(wanted, range(200))]
    plurals = [each for each in catalogue if each.pluralizable]
    assert {len(each.string) for each in plurals} == {usual.num_plurals}


@pytest.mark.parametrize(
    ("code", "listed"),
    [*((code, "a, b, c") for code in ("de", "es", "fr", "pt_BR", "ru")), ("ja", "a、b、c")],
)
def test_a_plain_list_has_commas_and_no_conjunction(code, listed):
    with speaking(languages.language(code)):
        assert listing("abc", "unit") == listed


@pytest.mark.parametrize(
    ("locale", "code"),
    [("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt_BR"), ("pt_PT", "pt_BR"), ("de_AT", "de")],
)
def test_a_regional_locale_has_its_languages_catalogue(locale, code):
    assert languages.language(locale).code == code


@pytest.mark.parametrize("locale", [None, "", "C", "en-GB", "xx-YY", "../de"])
def test_an_unknown_locale_has_english(locale):
    assert languages.language(locale) is ENGLISH


WELSH = r"""
msgid ""
msgstr ""
"Language: cy\n"
"Content-Type: text/plain; charset=utf-8\n"

msgid "Undo"
msgstr "Dadwneud"

#, fuzzy
msgid "Redo"
msgstr "Ail-wneud"

msgid "Hint"
msgstr ""
"""


@pytest.fixture
def only_welsh(tmp_path, monkeypatch):
    def forget():
        languages.codes.cache_clear()
        languages.language.cache_clear()

    (tmp_path / "cy.po").write_text(WELSH, encoding="utf-8")
    monkeypatch.setattr(languages, "CATALOGUES", tmp_path)
    forget()
    yield
    forget()


@pytest.mark.usefixtures("only_welsh")
def test_one_file_adds_a_language_and_what_it_lacks_is_english():
    assert [*map(languages.own_name, languages.codes())] == ["English", "Cymraeg"]
    with speaking(languages.language("cy-GB")):
        assert [*map(gettext, ("Undo", "Redo", "Hint", "Back"))] == [
            "Dadwneud",
            "Redo",
            "Hint",
            "Back",
        ]
        assert ngettext("{count} day", "{count} days", 2) == "2 days"
