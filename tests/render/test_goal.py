from dataclasses import replace

import pytest
from PIL import ImageChops

from bot.engine.cards import CARD_BY_CODE, DECK
from bot.engine.deals import deal
from bot.engine.position import HOME, ROWS, Move
from bot.engine.variants import EIGHT_OFF, STREETS_AND_ALLEYS
from bot.render.geometry import Box
from bot.render.layout import WIDTH, lay_out
from bot.render.marks import Marks
from bot.render.palette import Colour, ink
from bot.render.table import draw_table

START = deal(STREETS_AND_ALLEYS, 100024)
STRIP = Box.at(0, lay_out(START).height, WIDTH, 60)
ACE, THREE = CARD_BY_CODE["AD"], CARD_BY_CODE["3D"]


def area(picture, colour):
    return {rgb: count for count, rgb in picture.getcolors()}.get(colour.value, 0)


def face(position, card):
    """A card less its edges, which a mark may touch."""
    left, top, right, bottom = lay_out(position).box_of(position, card)
    return Box(left + 2, top + 4, right - 2, bottom - 5)


@pytest.mark.parametrize("four_colour", [True, False])
def test_a_target_anywhere_turns_negative_and_hides_no_index(opened, rows_of, four_colour):
    for position in (rows_of(21, 10, 1, 0, 12, 8), deal(EIGHT_OFF, 1)):
        plain = opened(draw_table(position, four_colour=four_colour))
        faces = {card: face(position, card) for card in DECK}
        for card, box in faces.items():
            marked = opened(draw_table(position, Marks(target=card), four_colour=four_colour))
            changed = ImageChops.difference(plain, marked)
            assert [other for other in DECK if changed.crop(faces[other]).getbbox()] == [card]
            colour = ink(card.suit, four_colour)
            assert max(marked.crop(box).getcolors())[1] == colour.value
            assert area(marked.crop(box), Colour.PAPER) >= area(plain.crop(box), colour) > 0
            assert area(marked.crop(box.grown(12)), Colour.ORANGE) > 300


def test_a_target_shows_through_a_hint_on_its_card(opened):
    marks = Marks(hint=Move(ACE, ROWS[2], HOME))
    without, marked = (opened(draw_table(START, replace(marks, target=t))) for t in (None, ACE))
    assert max(marked.crop(face(START, ACE)).getcolors())[1] == Colour.BLUE.value
    assert area(marked, Colour.LIME) > 1000
    home = lay_out(START).foundations[ACE.suit].grown(12)
    assert marked.crop(home) == without.crop(home)


def test_a_target_at_home_is_marked_only_while_it_shows(opened):
    position = START.after(Move(ACE, ROWS[2], HOME))
    marked = opened(draw_table(position, Marks(target=ACE)))
    assert max(marked.crop(face(position, ACE)).getcolors())[1] == Colour.BLUE.value
    buried = replace(position, rows=((),) * 8, foundations=(0, 0, 2, 0))
    assert draw_table(buried, Marks(target=ACE)) == draw_table(buried)


def test_each_goal_has_its_own_strip_and_leaves_the_table_whole(opened):
    strips = set()
    for target in (None, *DECK):
        table = opened(draw_table(START, Marks(target=target)))
        picture = opened(draw_table(START, Marks(target=target, moves_left=10)))
        assert picture.height == STRIP.bottom and picture.crop((0, 0, *table.size)) == table
        strips.add(picture.crop(STRIP).convert("L").tobytes())
    assert len(strips) == 1 + len(DECK)


@pytest.mark.parametrize("left", range(11))
def test_there_is_a_pip_for_each_move_left(opened, left):
    picture = opened(draw_table(START, Marks(target=THREE, moves_left=left)))
    assert picture.height == STRIP.bottom
    level = (picture.getpixel((x, STRIP.centre[1])) for x in range(WIDTH))
    runs = "".join("#" if rgb == Colour.GOLD.value else " " for rgb in level).split()
    assert sum(len(run) >= 14 for run in runs) == left


def test_a_banner_takes_the_place_of_the_goal():
    ended = draw_table(START, Marks(target=THREE, moves_left=0), banner="Out of moves")
    assert ended == draw_table(START, Marks(target=THREE), banner="Out of moves")


def test_a_puzzle_that_wins_the_game_is_celebrated(opened):
    won = replace(START, rows=((),) * 8, foundations=(13,) * 4)
    party = opened(draw_table(won))
    for banner in ("", "Solved"):
        picture = opened(draw_table(won, Marks(target=THREE, moves_left=0), banner=banner))
        assert picture.crop((0, 0, *party.size)) == party
