"""The engine's refusals as values, and what does and does not change with the language."""

import pickle
from gettext import NullTranslations

import pytest
from babel import Locale

from bot.engine.board import read_board, write_board
from bot.engine.cards import AnyOfRank, card_named
from bot.engine.deals import deal
from bot.engine.errors import Refusal
from bot.engine.export import write_game
from bot.engine.notation import read_moves
from bot.engine.plays import why_stuck
from bot.engine.position import CELLS, HOME, ROWS
from bot.engine.variants import EIGHT_OFF, variant_named
from bot.i18n import Language, speaking
from tests.tables import table


class Bracketing(NullTranslations):
    def gettext(self, message):
        return f"<{message}>"

    def pgettext(self, _, message):
        return self.gettext(message)


BRACKETS = Language(Bracketing(), Locale("en", "GB"))


def refusal_of(position, text):
    with pytest.raises(Refusal) as caught:
        read_moves(position, text)
    return caught.value


def test_a_refusal_holds_its_arguments_as_values():
    assert why_stuck(table("6H"), ROWS[0]).arguments == {
        "card": card_named("6H"),
        "base": AnyOfRank(7),
        "needed": card_named("AH"),
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "4 f, 1 4",
            "<Move 2, “1 4”: <6♥ needs <a seven>; row 4 ends in 9♦.>> <Nothing was played.>",
        ),
        (
            "6h",
            "<That can be read in more than one way. Did you mean <6♥ onto 7♣ in row 2> (1 2) or "
            "<6♥ onto 7♠ in row 3> (1 3)?>",
        ),
    ],
)
def test_a_refusal_is_translated_in_every_part_when_it_is_read(text, words):
    refusal = refusal_of(table("6H", "7C", "7S", "9D AS"), text)
    with speaking(BRACKETS):
        assert str(refusal) == words


def test_a_refusal_can_come_back_from_another_process():
    refusal = refusal_of(table("6H", "9D AS"), "2 f, 1 2")
    assert str(pickle.loads(pickle.dumps(refusal))) == str(refusal)


def test_labels_are_translated():
    with speaking(BRACKETS):
        labels = [EIGHT_OFF.name, ROWS[2].name, CELLS[0].name, HOME.name]
        assert labels == ["<Eight Off>", "<row 3>", "<cell 1>", "<home>"]
        assert EIGHT_OFF.summary == f"<{EIGHT_OFF.description}>"


def test_formats_for_programs_are_the_same_in_any_language():
    position = deal(EIGHT_OFF, 1)
    moves = read_moves(position, "1 c").moves
    board, game = write_board(position), write_game(EIGHT_OFF, 1, moves)
    with speaking(BRACKETS):
        assert (write_board(position), write_game(EIGHT_OFF, 1, moves)) == (board, game)
        assert read_board(variant_named("Eight Off"), board) == position
