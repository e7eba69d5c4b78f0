from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.board import read_board, write_board
from bot.engine.cards import DECK
from bot.engine.deals import LAST_DEAL, deal
from bot.engine.errors import Refusal
from bot.engine.game import Game
from bot.engine.notation import read_moves, read_while_legal
from bot.engine.phrases import split_moves
from bot.engine.plays import all_plays
from bot.engine.position import write_moves
from bot.engine.rules import replay
from bot.engine.variants import VARIANTS
from tests.tables import wander

pytestmark = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
seeds = st.integers(1, LAST_DEAL)
PIECES = [*"12345678fhce♥♠,;>-\n ", " ", " ", ", ", "10", "a", "k", " to ", "cell", "of", "row"]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(seed=seeds)
def test_there_are_always_52_distinct_cards(variant, seed):
    for position, _ in wander(variant, seed, 40):
        laid = [card for place in position.places for card in position.cards_at(place)]
        home = [card for card in DECK if card.rank <= position.foundations[card.suit]]
        assert sorted(laid + home) == sorted(DECK)


@given(seed=seeds, autoplay=st.booleans())
def test_undo_and_redo_are_inverses_of_a_move(variant, seed, autoplay):
    for position, play in wander(variant, seed, 30):
        played = Game.from_history(position).play(play.moves(position), autoplay=autoplay)
        assert (played.undo().position, played.undo().done) == (position, "")
        assert played.undo().redo() == played


@settings(max_examples=20)
@given(seed=seeds)
def test_what_is_written_reads_back(variant, seed):
    moves = ()
    for position, play in wander(variant, seed, 30):
        assert read_board(variant, write_board(position)) == position
        for offered in all_plays(position):
            assert read_moves(position, str(offered)).plays == (offered,)
        moves += play.moves(position)
    if moves:
        assert read_moves(deal(variant, seed), write_moves(moves)).moves == moves


@settings(max_examples=400)
@given(text=texts)
def test_no_text_crashes_the_reader_or_gets_an_illegal_move_past_it(variant, text):
    position = deal(variant, 100024)
    with suppress(Refusal):
        read_board(variant, text)
    try:
        reading, _ = read_while_legal(position, text)
    except Refusal as refusal:
        assert str(refusal).isprintable()
    else:
        assert replay(position, reading.moves) == reading.position
        assert read_while_legal(position, "\n".join(split_moves(text)))[0].moves == reading.moves
