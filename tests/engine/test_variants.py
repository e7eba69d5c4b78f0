"""A record that combines the rules in a new way needs no other change to the engine."""

from dataclasses import replace

import pytest

from bot.engine.deals import deal
from bot.engine.errors import Illegal
from bot.engine.notation import read_moves
from bot.engine.plays import all_plays
from bot.engine.rules import replay
from bot.engine.variants import CITADEL, DEFAULT_VARIANT, VARIANTS, variant_named
from tests.tables import table

KINGS_ONLY = replace(CITADEL, only_kings_fill_rows=True)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_variant_is_found_by_its_english_name(variant):
    assert variant_named(variant.label) is variant


def test_cells_start_empty_unless_the_record_deals_to_them():
    position = deal(replace(DEFAULT_VARIANT, cells=4), 1)
    assert position.cells == (None,) * 4
    assert position.rows == deal(DEFAULT_VARIANT, 1).rows


def test_the_cells_that_the_record_names_get_the_last_cards():
    position = deal(replace(DEFAULT_VARIANT, cells=4, dealt_cells=(1, 2)), 1)
    assert [card and card.code for card in position.cells] == [None, "2H", "6H", None]


def test_a_run_cannot_wait_in_rows_that_only_a_king_fills():
    position = table("2C JH TC", "QS", "", "", "3D KH QD", variant=KINGS_ONLY)
    for play in all_plays(position):
        assert replay(position, play.moves(position)).outer(play.target) == play.cards[-1]
    for text in ("1 2", "kh 3"):
        with pytest.raises(Illegal, match="only a king can wait in an empty row"):
            read_moves(position, text)
