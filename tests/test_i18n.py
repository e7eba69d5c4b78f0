import asyncio
from datetime import date
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from bot import i18n
from bot.engine.errors import Refusal
from bot.i18n import N_, Language, Nn_, gettext, ngettext, pgettext, speaking

MOVES = Nn_("{count} move", "{count} moves")
MONDAY = date(2026, 3, 2)


@pytest.fixture
def polish():
    """A language with three plural forms."""
    catalogue, compiled = Catalog("pl"), BytesIO()
    catalogue.add("{name} won deal {deal}.", "Rozdanie {deal} wygrywa {name}.")
    catalogue.add(MOVES, ("{count} ruch", "{count} ruchy", "{count} ruchów"))
    catalogue.add("easy", "łatwy", context="level")
    catalogue.add("d MMM", "d.MM", context="date")
    write_mo(compiled, catalogue)
    return Language(GNUTranslations(BytesIO(compiled.getvalue())), Locale("pl"))


def test_a_message_is_filled_after_it_is_translated(polish):
    assert gettext("{name} won deal {deal}.", name="ann", deal=100024) == "ann won deal 100024."
    with speaking(polish):
        assert gettext("{name} won deal {deal}.", name="ann", deal=7) == "Rozdanie 7 wygrywa ann."
        assert gettext("{name} lost.", name="ann") == "ann lost."


def test_braces_in_a_value_stay_as_they_are():
    assert gettext("{name} won {what}.", name="{what}", what="{0}") == "{what} won {0}."


def test_a_placeholder_may_have_the_name_of_a_parameter():
    assert pgettext("a", "{message} {context}", message=1, context=2) == "1 2"


def test_a_count_chooses_the_form_and_is_written_as_a_number(polish):
    assert [ngettext(*MOVES, n) for n in (0, 1, 2001)] == ["0 moves", "1 move", "2,001 moves"]
    with speaking(polish):
        assert [ngettext(*MOVES, n) for n in (1, 22, 25)] == ["1 ruch", "22 ruchy", "25 ruchów"]


def test_a_context_tells_two_messages_apart(polish):
    with speaking(polish):
        assert (pgettext("level", "easy"), gettext("easy")) == ("łatwy", "easy")


def test_a_mark_translates_nothing_and_a_refusal_waits_to_be_read(polish):
    refusal = Refusal(MOVES, count=2)
    with speaking(polish):
        assert N_("{name} won deal {deal}.") == "{name} won deal {deal}."
        assert str(refusal) == "2 ruchy"
    assert str(refusal) == "2 moves"


def test_numbers_lists_and_dates_follow_the_language(polish):
    def samples():
        lists = (i18n.listing(["a", "b", "c"], style) for style in ("standard", "or"))
        return [i18n.number(12345), *lists, i18n.day_and_month(MONDAY)]

    assert samples() == ["12,345", "a, b and c", "a, b or c", "2 Mar"]
    with speaking(polish):
        assert samples() == ["12\xa0345", "a, b i c", "a, b lub c", "2.03"]


def test_english_has_plain_lists_whole_percentages_and_short_weekdays():
    assert [i18n.listing("abc"[:length], "unit") for length in range(4)] == [
        "",
        "a",
        "a, b",
        "a, b, c",
    ]
    assert [i18n.percent(share) for share in (0, 2 / 3, 1)] == ["0%", "67%", "100%"]
    assert i18n.day_and_month(MONDAY, weekday=True) == "Mon 2 Mar"


def test_the_language_is_put_back_after_an_error(polish):
    with pytest.raises(KeyError), speaking(polish):
        gettext("{name} won deal {deal}.", name="ann")
    assert ngettext(*MOVES, 1) == "1 move"


async def test_tasks_that_take_turns_each_keep_their_language(polish):
    both_inside = asyncio.Barrier(2)

    async def say(language):
        with speaking(language):
            await both_inside.wait()
            said = ngettext(*MOVES, 1)
            await both_inside.wait()
        return said

    assert await asyncio.gather(say(polish), say(i18n.ENGLISH)) == ["1 ruch", "1 move"]
