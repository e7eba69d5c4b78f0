from dataclasses import replace

import pytest

from bot.engine.board import read_board
from bot.engine.deals import deal
from bot.engine.variants import EIGHT_OFF, STREETS_AND_ALLEYS, VARIANTS
from bot.render.text import alt_text, text_table

BOARD = ": KH QS JD TS\n:\n: KS\n: QD JS\n: KD QH\n:\n:\n:\n"
LATE = read_board(STREETS_AND_ALLEYS, BOARD)


def test_alt_text_gives_the_whole_position_inner_card_first():
    assert alt_text(LATE) == (
        "Row 1: K♥ Q♠ J♦ 10♠. Row 2: empty. Row 3: K♠. Row 4: Q♦ J♠. Row 5: K♦ Q♥. "
        "Row 6: empty. Row 7: empty. Row 8: empty. Home: J♥ K♣ 10♦ 9♠."
    )


def test_alt_text_names_the_cells():
    assert alt_text(deal(EIGHT_OFF, 1)).endswith(
        "Cells: c1 6♠, c2 empty, c3 9♣, c4 empty, c5 2♥, c6 empty, c7 6♥, c8 empty. Home: none."
    )


def test_the_text_table_brackets_the_outer_cards():
    lines = text_table(LATE).splitlines()
    assert lines[:4] == ["Rows, [outer card] last", "1: K♥ Q♠ J♦ [10♠]", "2: empty", "3: [K♠]"]
    assert lines[-2:] == ["Home (43): J♥ K♣ 10♦ 9♠", "Next: Q♥ J♦ 10♠"]


def test_a_won_game_needs_nothing_next():
    won = replace(LATE, rows=((),) * 8, foundations=(13,) * 4)
    assert text_table(won).endswith("Home (52): K♥ K♣ K♦ K♠")


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_both_texts_hold_every_card_and_fit(variant, rows_of):
    for position in (deal(variant, 7), rows_of(52), rows_of(19, 19, 14)):
        cards = [str(card) for place in position.places for card in position.cards_at(place)]
        for text in (alt_text(position), text_table(position)):
            words = [word.strip("[].,") for word in text.split()]
            assert [word for word in words if word in cards][: len(cards)] == cards
        assert len(alt_text(position)) <= 1024
        assert max(map(len, text_table(position).splitlines())) <= 32
