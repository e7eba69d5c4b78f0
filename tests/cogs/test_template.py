"""A message that is looked up but is not in the template could never be translated."""

from contextvars import ContextVar
from gettext import NullTranslations

import pytest
from babel.messages.pofile import read_po

from bot import i18n
from bot.engine.errors import Refusal
from bot.files import read_text, write_picture
from tests.e2e.winning import DEAL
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
def lookups(monkeypatch):
    """The default language, so that it reaches the tasks that the bot has already started."""
    language = i18n.ENGLISH._replace(translations=Lookups())
    monkeypatch.setattr(i18n, "_spoken", ContextVar("language", default=language))
    return language.translations


async def test_every_message_of_a_short_tour_is_in_the_template(club, lookups):
    await club.slash("new", deal=DEAL)
    for move in ("zz", "kh f", "1 2, 3 4", "3 f"):
        await club.slash("move", move=move)
    for command in ("hint", "undo", "resign", "history", "settings", "learn", "puzzle", "forget"):
        await club.slash(command)
    await club.slash("together", deal=DEAL)
    await club.slash("setup", club.admin, timezone="Nowhere")
    assert lookups.not_in_template() == set()


def test_every_refusal_of_a_file_is_in_the_template(tmp_path, lookups):
    missing, other = tmp_path / "no" / "game.gif", tmp_path / "notes.gif"
    other.write_bytes(b"\x80 neither text nor a picture")
    for path in (missing, other):
        with pytest.raises(Refusal, match=path.name):
            read_text(path)
        with pytest.raises(Refusal, match=path.name):
            write_picture(path, b"GIF8")
    assert lookups.not_in_template() == set()
