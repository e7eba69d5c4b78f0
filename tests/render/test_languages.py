"""Pictures follow the language that is being spoken, whatever was drawn before."""

from dataclasses import replace
from gettext import NullTranslations

import pytest

from bot.engine.deals import deal
from bot.engine.variants import DEFAULT_VARIANT
from bot.i18n import ENGLISH, speaking
from bot.modes.race.scoreboard_picture import draw_scoreboard
from bot.render.animation import animate
from bot.render.help import draw_help
from bot.render.labels import table_labels
from bot.render.marks import Marks
from bot.render.table import draw_table

DEALT = deal(DEFAULT_VARIANT, 1)
WON = replace(DEALT, rows=((),) * 8, foundations=(13,) * 4)


class OneChange(NullTranslations):
    """English, but for one message."""

    def __init__(self, message, translation):
        super().__init__()
        self._changed = {message: translation}

    def gettext(self, message):
        return self._changed.get(message, message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


def with_change(message, translation):
    return speaking(ENGLISH._replace(translations=OneChange(message, translation)))


def puzzle():
    return draw_table(DEALT, Marks(target=DEALT.rows[0][0], moves_left=3))


@pytest.mark.parametrize(
    ("draw", "message", "translation"),
    [
        (puzzle, "{home} / {total} home", "a {home} / {total} home"),
        (puzzle, "Bring {card} home", "{card} nach Hause"),
        (puzzle, "{moves} moves left", "noch {moves} moves left"),
        (lambda: draw_table(WON), "VICTORY!", "SIEG!"),
        (draw_help, "Pale blue:\nhas just moved", "Hellblau:\neben gezogen"),
        (lambda: draw_scoreboard("", "", []), "Nobody has joined yet", "Noch niemand"),
    ],
)
def test_a_translated_label_is_drawn_and_does_not_stay(draw, message, translation):
    english = draw()
    with with_change(message, translation):
        assert draw() != english
    assert draw() == english


def test_a_replay_has_the_labels_that_it_is_given():
    with with_change("VICTORY!", "SIEG!"):
        labels, spoken = table_labels(), animate(WON, [])
    assert animate(WON, [], labels=labels) == spoken != animate(WON, [])
