import pytest

from bot.engine.dead_ends import is_dead_end
from bot.engine.deals import deal
from bot.engine.errors import Illegal
from bot.engine.position import HOME, ROWS, Move, write_moves
from bot.engine.rules import automatic_moves, legal_moves, replay
from bot.engine.variants import DEFAULT_VARIANT, EIGHT_OFF
from tests.tables import table


def test_a_card_goes_home_or_onto_the_next_rank_in_any_suit_with_no_wrap():
    position = table("2H AS", "6C", "7C", "7H", "KD", "9S", "9D", "9H")
    assert write_moves(legal_moves(position)) == "1 f, 2 3, 2 4"


def test_any_card_fills_an_empty_row():
    moves = legal_moves(table("", "6C"))
    assert {move.source for move in moves if move.target == ROWS[0]} == set(ROWS[1:])


def test_eight_off_builds_in_suit_and_fills_rows_with_kings():
    rows = ("6C", "7H", "7C", "", "KD", "2S", "2D", "2H")
    position = table(*rows, variant=EIGHT_OFF, cells="9S 9D 9H 9C JS JD JH 6H")
    assert write_moves(legal_moves(position)) == "1 3, 5 4, c8 2"


def test_auto_play_leaves_a_card_that_may_still_be_needed():
    assert automatic_moves(table("5H", "4C", home=(4, 2, 4, 4))) == ()


def test_auto_play_takes_what_is_safe_and_what_that_makes_safe():
    position = table("5H", "4C 3C", "6H", home=(4, 2, 3, 3))
    assert [str(move.card) for move in automatic_moves(position)] == ["3♣", "4♣", "5♥"]


def test_auto_play_in_eight_off_takes_all_that_fits():
    position = table("6H", variant=EIGHT_OFF, cells="5H", home=(4, 0, 0, 0))
    assert write_moves(automatic_moves(position)) == "c1 f, 1 f"


@pytest.mark.parametrize(("row", "target"), [(0, HOME), (0, ROWS[0]), (1, ROWS[2])])
def test_replay_checks_moves_from_outside(row, target):
    position = table("2H", "9S 4C", "3C")
    with pytest.raises(Illegal):
        replay(position, [Move(position.rows[row][0], ROWS[row], target)])


@pytest.mark.parametrize("number", [25, 21])
def test_a_deal_with_no_first_move_or_only_a_shuttle_is_a_dead_end(number):
    assert is_dead_end(deal(DEFAULT_VARIANT, number), 12) is True


def test_a_card_that_can_still_be_parked_is_no_dead_end():
    assert is_dead_end(table("AH 5C", "6D"), 12) is False


def test_running_out_of_positions_proves_nothing():
    assert is_dead_end(deal(DEFAULT_VARIANT, 21), 1) is None
