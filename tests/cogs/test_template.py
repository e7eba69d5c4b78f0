"""A message that is looked up but is not in the template could never be translated."""

from gettext import NullTranslations

import pytest
from babel.messages.pofile import read_po

from bot import i18n
from bot.engine.errors import Refusal
from bot.files import read_text, write_picture
from tools.messages import TEMPLATE


class Lookups(NullTranslations):
    """English, which remembers each message that it is asked for, with its context."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, singular, plural, count):
        self.asked.add((None, (singular, plural)))
        return super().ngettext(singular, plural, count)

    def pgettext(self, context, message):
        self.asked.add((context, message))
        return message

    def not_in_template(self):
        assert self.asked
        with TEMPLATE.open("rb") as template:
            return self.asked - {(each.context, each.id) for each in read_po(template)}


@pytest.fixture
def lookups():
    with i18n.speaking(i18n.ENGLISH._replace(translations=(lookups := Lookups()))):
        yield lookups


def test_every_refusal_of_a_file_is_in_the_template(tmp_path, lookups):
    missing, other = tmp_path / "no" / "game.gif", tmp_path / "notes.gif"
    other.write_bytes(b"\x80 neither text nor a picture")
    for path in (missing, other):
        with pytest.raises(Refusal, match=path.name):
            read_text(path)
        with pytest.raises(Refusal, match=path.name):
            write_picture(path, b"GIF8")
    assert lookups.not_in_template() == set()
