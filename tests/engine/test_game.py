import pytest

from bot.engine.deals import deal
from bot.engine.errors import Illegal, NotUnderstood, OverLimit
from bot.engine.export import read_game, write_game
from bot.engine.game import Game
from bot.engine.notation import MOST_MOVES, read_moves
from bot.engine.variants import DEFAULT_VARIANT

FRESH = Game.from_history(deal(DEFAULT_VARIANT, 100024))


def after(game, text, autoplay=True):
    return game.play(read_moves(game.position, text).moves, autoplay=autoplay)


def test_one_undo_takes_back_a_command_with_its_automatic_moves_and_redo_restores_them():
    played = after(FRESH, "2 7, 1 6")
    assert (played.position.cards_home, played.move_count) == (2, 4)
    assert played.undo().position == FRESH.position
    assert played.undo().redo() == played


def test_auto_play_does_not_act_between_the_moves_of_a_list():
    assert str(after(FRESH, "3 f, 4 f").last_turn.chosen[1].card) == "A♥"


def test_a_new_move_ends_what_could_be_redone():
    with pytest.raises(Illegal, match="no move to redo"):
        after(after(FRESH, "2 7").undo(), "2 1").redo()


def test_retry_is_the_deal_again_with_the_old_line_to_redo():
    played = after(after(FRESH, "2 7"), "1 6")
    assert played.retry().position == FRESH.position
    assert played.retry().redo().redo() == played


@pytest.mark.parametrize("count", range(6))
def test_rewinding_reaches_any_move_even_inside_a_turn(count):
    played = after(after(FRESH, "2 7, 1 6"), "4 3")
    game = played.rewind(count)
    assert game.moves == played.moves[:count]
    assert game.position == FRESH.position.after(*game.moves)
    while game.undone:
        game = game.redo()
    assert game.moves == played.moves


def test_moves_after_the_last_card_home_do_not_count_toward_it():
    game = after(FRESH, "2 7, 3 f, 1 6", autoplay=False)
    assert (game.move_count, game.moves_to_last_home) == (3, 2)


def test_a_game_holds_so_many_moves_and_no_more():
    game = after(FRESH, "2 1", autoplay=False)
    shuttle = read_moves(game.position, "1 7, 7 1").moves
    full = game.play((shuttle * MOST_MOVES)[: MOST_MOVES - 1], autoplay=True)
    assert full.move_count == MOST_MOVES
    with pytest.raises(OverLimit, match="10,000"):
        after(full, "3 f")


def test_the_stored_format_of_a_history():
    assert after(FRESH, "3 f, 2 7").done == "AD3f5S27+AH4f;"


def test_an_export_reads_back_however_long():
    game = after(after(FRESH, "2 1"), "1 7, 7 1, " * 500)
    text = write_game(DEFAULT_VARIANT, 100024, game.moves)
    number, read = read_game("\ufeff" + text.replace("\n", "\r\n").upper())
    assert (number, read.moves) == (100024, game.moves)


def test_an_export_can_have_a_title_and_any_keyboards_marks():
    number, game = read_game(
        "# Monday: a win\nVariant：Streets and Alleys\nDeal: #١٠٠٠٢٤\n4 f. 3 f"
    )
    assert (number, game.position.foundations) == (100024, (1, 0, 1, 0))


@pytest.mark.parametrize("between", ["", "\n", "\ufeff"])
def test_two_exports_in_one_file_are_named(between):
    first = "Variant: streets-and-alleys\nDeal: 100024\nMoves:\n3 f\n"
    with pytest.raises(NotUnderstood, match=r"Line [56] begins a second exported game"):
        read_game(first + between + write_game(DEFAULT_VARIANT, 7, []))


def test_a_bad_export_has_its_fault_named():
    with pytest.raises(NotUnderstood, match="no “Deal:” line"):
        read_game("Variant: citadel\n")
    with pytest.raises(Illegal, match="Line 4: Move 2"):
        read_game("Variant: Streets and Alleys\nDeal: 100024\nMoves: 3 f\n4 f, 8 f")
