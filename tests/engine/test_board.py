import pytest

from bot.engine.board import read_board, write_board
from bot.engine.deals import deal
from bot.engine.errors import NotUnderstood
from bot.engine.variants import CITADEL, DEFAULT_VARIANT, EIGHT_OFF

POSITION = deal(CITADEL, 1)
TEXT = write_board(POSITION)


@pytest.mark.parametrize(
    "text",
    [
        TEXT.lower(),
        TEXT.replace("\n: ", "\n"),
        TEXT.partition("\n")[2],
        TEXT.replace("T", "10"),
        TEXT.replace("H ", "♥️ ").replace("S\n", "♠\n"),
        "\ufeff" + TEXT.replace("\n", "\r\n\r\n"),
        TEXT.replace(" ", "\t"),
    ],
)
def test_a_board_is_read_as_people_save_it(text):
    assert read_board(CITADEL, text) == POSITION


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (TEXT.replace("KD", "KS"), "doubled: KS; missing: KD"),
        (TEXT.replace(" KD", ""), r"\(missing: KD\)"),
        (TEXT.replace("KD", "XD"), "Line 2: “XD” is not a card"),
        (TEXT.replace("H-2", "H2"), "Line 1: “H2” is not a foundation"),
        (TEXT + ":\n", "8 rows, and this one has 9"),
        (write_board(deal(EIGHT_OFF, 1)), "Citadel has no cells.*eight-off"),
    ],
)
def test_a_bad_board_has_its_fault_named(text, fault):
    with pytest.raises(NotUnderstood, match=fault):
        read_board(CITADEL, text)


def test_a_missing_card_is_not_taken_for_home_when_the_foundations_are_given():
    with pytest.raises(NotUnderstood, match="missing: AD"):
        read_board(DEFAULT_VARIANT, write_board(deal(DEFAULT_VARIANT, 100024)).replace(" AD", ""))
