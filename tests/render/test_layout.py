from itertools import combinations, pairwise, permutations

import pytest

from bot.engine.cards import DECK
from bot.engine.deals import deal
from bot.engine.position import HOME, ROWS, Move
from bot.engine.variants import EIGHT_OFF, VARIANTS
from bot.render.geometry import Box
from bot.render.layout import HEADER_HEIGHT, MARGIN, WIDTH, lay_out, tallest
from bot.render.routes import route

PHONE = 360 / WIDTH


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def boxes(layout):
    cards = [spot.box for area in layout.areas.values() for spot in area.spots]
    return cards + list(layout.foundations)


def assert_legible(position):
    layout = lay_out(position)
    for place in position.places:
        assert len(layout.areas[place].spots) == len(position.cards_at(place))
    for box in boxes(layout):
        assert box.width * PHONE >= 12 and box.height * PHONE >= 26
    signs = [box for area in layout.areas.values() for box in (area.label, area.turn) if box]
    room = Box(MARGIN, HEADER_HEIGHT, WIDTH - MARGIN, layout.height - MARGIN)
    assert room.joined(*boxes(layout), *signs) == room
    assert not any(overlap(a, b) for a, b in combinations(boxes(layout) + signs, 2))


@pytest.mark.parametrize("length", range(53))
def test_a_row_of_any_length_is_legible_on_either_side(rows_of, length):
    assert_legible(rows_of(length, 0, 0, 0, 0, 0, 0, 52 - length))


def test_several_long_rows_are_legible_at_once(rows_of):
    assert_legible(rows_of(19, 14, 0, 0, 19))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_is_legible_as_dealt(variant):
    assert_legible(deal(variant, 12322))


@pytest.mark.parametrize("length", range(2, 20))
def test_the_outer_card_is_the_largest_and_nearest_its_number(rows_of, length):
    areas = lay_out(rows_of(length, 0, 0, 0, length)).areas
    *covered, outer = (spot.box for spot in areas[ROWS[0]].spots)
    assert areas[ROWS[0]].label.right <= outer.left < min(box.left for box in covered)
    assert outer.width > max(box.width for box in covered)
    *covered, outer = (spot.box for spot in areas[ROWS[4]].spots)
    assert areas[ROWS[4]].label.left >= outer.right > max(box.right for box in covered)


def test_foundations_stand_between_the_rows_from_the_top_down(rows_of):
    layout = lay_out(rows_of(7, 7, 7, 7, 6, 6, 6, 6))
    for left, home, right in zip(ROWS[:4], layout.foundations, ROWS[4:], strict=True):
        left, right = layout.areas[left].box, layout.areas[right].box
        assert left.right < home.left < home.right < right.left
        assert left.centre[1] == home.centre[1] == right.centre[1]
    assert all(a.bottom < b.top for a, b in pairwise(layout.foundations))


def test_the_shape_is_steady_up_to_the_longest_row_of_a_deal(rows_of):
    assert len({lay_out(rows_of(length, 19)).height for length in range(20)}) == 1


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_deal_needs_no_spare_height(variant):
    for number in range(1, 50):
        start = deal(variant, number)
        assert tallest(start) == lay_out(start).height


def test_spare_height_is_kept_for_a_row_that_can_outgrow_two_lines(rows_of):
    assert tallest(rows_of(19)) >= lay_out(rows_of(20)).height > lay_out(rows_of(19)).height


@pytest.mark.parametrize("side", [-1, 0, 1])
def test_an_arrow_joins_its_two_places_and_crosses_no_other_card(rows_of, side):
    for position in (deal(EIGHT_OFF, 1), rows_of(19, 11, 1, 1, 10, 1, 1, 8)):
        layout, card = lay_out(position), DECK[20]
        for source, target in permutations((*position.places, HOME), 2):
            ends = layout.landing(source, card.suit), layout.landing(target, card.suit)
            points = [Box.around(p, 4, 4) for p in route(layout, Move(card, source, target), side)]
            assert overlap(points[0], ends[0]) and overlap(points[-1], ends[1])
            legs = [a.joined(b) for a, b in pairwise(points)]
            others = [box for box in boxes(layout) if box not in ends]
            assert not any(overlap(leg, box) for leg in legs for box in others), (source, target)
