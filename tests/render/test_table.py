from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.engine.cards import CARD_BY_CODE, DECK, Suit
from bot.engine.deals import LAST_DEAL, deal
from bot.engine.position import HOME, ROWS, Move
from bot.engine.rules import legal_moves
from bot.engine.variants import EIGHT_OFF, STREETS_AND_ALLEYS, VARIANTS
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.layout import HEADER_HEIGHT, WIDTH, lay_out, row_area
from bot.render.marks import Marks
from bot.render.palette import PALETTE, UNUSED_INDEX, Colour
from bot.render.sprites import Look, put_card
from bot.render.table import draw_table

START = deal(STREETS_AND_ALLEYS, 100024)
LAYOUT = lay_out(START)
ACE_HOME = Move(CARD_BY_CODE["AD"], ROWS[2], HOME)
FIVE_ON_SIX = Move(CARD_BY_CODE["5S"], ROWS[1], ROWS[0])
LONGEST_TITLE = f"Beleaguered Castle · Deal {LAST_DEAL}"


def won(variant):
    return replace(
        deal(variant, 1), rows=((),) * 8, cells=(None,) * variant.cells, foundations=(13,) * 4
    )


def differs(a, b, box):
    return a.crop(box) != b.crop(box)


def cards_changed(position, a, b):
    """The cards in play that look different, leaving aside the edges that a ring may touch."""
    layout = lay_out(position)
    in_play = (card for card in DECK if position.place_of(card) != HOME)
    return {card for card in in_play if differs(a, b, layout.box_of(position, card).grown(-3))}


def on_a_phone_in_grey(card, spot, four_colour):
    canvas = Canvas.blank(spot.box.size, Colour.PANEL)
    put_card(canvas, card, spot._replace(box=canvas.box), Look(four_colour))
    return Image.open(BytesIO(canvas.png())).convert("L").reduce(2)


@pytest.mark.parametrize("four_colour", [True, False])
@pytest.mark.parametrize(("length", "depth"), [(7, 1), (7, 6), (10, 1), (19, 1), (19, 18)])
def test_all_cards_differ_on_a_phone_in_greyscale(length, depth, four_colour):
    spot = row_area(length, 0, leftward=True).spots[depth]
    faces = {card: on_a_phone_in_grey(card, spot, four_colour) for card in DECK}
    for a, b in combinations(DECK, 2):
        plainly_different = sum(ImageChops.difference(faces[a], faces[b]).histogram()[64:])
        assert plainly_different >= 6, (a, b)


def test_each_card_is_drawn_in_its_own_spot(opened, rows_of):
    position = rows_of(19, 10, 1, 0, 12, 7, 3)
    before, spare = opened(draw_table(position)), position.rows[2][0]
    for card in set(DECK) - {spare}:
        swap = {card: spare, spare: card}
        rows = tuple(tuple(swap.get(c, c) for c in row) for row in position.rows)
        after = opened(draw_table(replace(position, rows=rows)))
        assert cards_changed(position, before, after) == {card, spare}


def test_two_colours_change_only_clubs_and_diamonds(opened):
    four, two = (opened(draw_table(START, four_colour=four)) for four in (True, False))
    recoloured = {card for card in DECK if card.suit in (Suit.CLUBS, Suit.DIAMONDS)}
    assert cards_changed(START, four, two) == recoloured


def test_the_cards_needed_next_are_gold_and_their_foundations_say_so(opened):
    position = START.after(ACE_HOME)
    picture, layout = opened(draw_table(position)), lay_out(position)

    def is_gold(card):
        colours = picture.crop(layout.box_of(position, card)).getcolors()
        return max(colours)[1] == Colour.GOLD_PAPER.value

    assert set(filter(is_gold, DECK)) == {position.needed(suit) for suit in Suit}
    feet = [picture.crop(box._replace(top=box.bottom - 24)) for box in layout.foundations]
    assert feet[Suit.HEARTS] == feet[Suit.SPADES] != feet[Suit.DIAMONDS]


def test_the_last_move_marks_its_cards_and_their_sources(opened):
    moves = (FIVE_ON_SIX, ACE_HOME)
    position = START.after(*moves)
    layout = lay_out(position)
    plain, marked = opened(draw_table(position)), opened(draw_table(position, Marks(last=moves)))
    assert cards_changed(position, plain, marked) == {FIVE_ON_SIX.card}
    assert [differs(plain, marked, box) for box in layout.foundations] == [0, 0, 1, 0]
    lit = {row for row in ROWS if differs(plain, marked, layout.areas[row].label)}
    assert lit == {ROWS[1], ROWS[2]}


@pytest.mark.parametrize("move", [ACE_HOME, FIVE_ON_SIX], ids=str)
@pytest.mark.parametrize("kind", ["hint", "mistake"])
def test_a_move_is_pointed_out_at_both_ends_and_hides_nothing(opened, kind, move):
    marks = Marks(**{kind: move})
    plain, marked = opened(draw_table(START)), opened(draw_table(START, marks))
    for place in (move.source, move.target):
        assert differs(plain, marked, LAYOUT.landing(place, move.card.suit))
    assert cards_changed(START, plain, marked) <= {move.card, START.outer(ROWS[0])}


def test_no_two_marks_on_a_card_differ_in_colour_alone(opened):
    card, place = FIVE_ON_SIX.card, FIVE_ON_SIX.source
    box = LAYOUT.box_of(START, card).grown(20)
    plain = opened(draw_table(START)).crop(box)

    def outline(marks):
        changed = ImageChops.difference(plain, opened(draw_table(START, marks)).crop(box))
        return changed.convert("L").point(lambda distance: distance > 16)

    kinds = [
        Marks(hint=FIVE_ON_SIX),
        Marks(hint=Move(ACE_HOME.card, ROWS[2], place)),
        Marks(last=(Move(card, ROWS[7], place),)),
    ]
    for a, b in combinations(map(outline, kinds), 2):
        assert ImageStat.Stat(ImageChops.difference(a, b)).sum[0] > 100


def test_a_hint_and_a_mistake_differ_in_shape_as_well_as_colour(opened):
    def painted(marks, colour):
        picture = opened(draw_table(START, marks))
        exact = ImageChops.difference(picture, Image.new("RGB", picture.size, colour.value))
        return exact.convert("L").point(lambda distance: distance == 0)

    hint = painted(Marks(hint=FIVE_ON_SIX), Colour.LIME)
    mistake = painted(Marks(mistake=FIVE_ON_SIX), Colour.ROSE)
    assert ImageStat.Stat(ImageChops.difference(hint, mistake)).sum[0] > 100


def test_a_banner_leaves_the_table_whole(opened):
    plain, ended = opened(draw_table(START)), opened(draw_table(START, banner="Resigned"))
    assert ended.crop((0, 0, *plain.size)) == plain
    assert ended != opened(draw_table(START, banner="No useful move"))


def test_the_longest_deal_number_is_shown_to_its_last_digit():
    assert draw_table(START, title=LONGEST_TITLE) != draw_table(
        START, title=LONGEST_TITLE[:-1] + "8"
    )


def test_a_title_never_reaches_the_count_or_the_cards(opened):
    plain = opened(draw_table(START))
    for title in ("W" * 500, "i " * 500):
        changed = Box(
            *ImageChops.difference(plain, opened(draw_table(START, title=title))).getbbox()
        )
        assert changed.right < WIDTH - 160 and changed.bottom < HEADER_HEIGHT


@pytest.mark.parametrize("variant", [STREETS_AND_ALLEYS, EIGHT_OFF], ids=lambda v: v.key)
def test_a_win_is_celebrated_in_the_shape_of_its_table(opened, variant):
    data = draw_table(won(variant), title=LONGEST_TITLE)
    picture = opened(data)
    assert picture.size == opened(draw_table(deal(variant, 1))).size
    area = {colour: count for count, colour in picture.getcolors()}
    assert area[Colour.GOLD.value] > 10_000 and area[Colour.PAPER.value] > 20_000
    assert len(data) <= 80_000


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_table_with_every_mark_is_at_most_80_kb(variant, wander):
    for number in range(1, 9):
        moves = tuple(wander(deal(variant, number), 30))
        position = deal(variant, number).after(*moves)
        legal = list(legal_moves(position)) or [None]
        marks = Marks(last=moves, hint=legal[0], mistake=legal[-1])
        assert len(draw_table(position, marks, title=LONGEST_TITLE, banner="Resigned")) <= 80_000


@pytest.mark.parametrize("lengths", [(52,), (20, 11, 1, 0, 20), (13, 13, 13, 13)], ids=str)
def test_a_board_that_no_deal_gives_is_drawn_within_the_limit(rows_of, lengths):
    position = rows_of(*lengths)
    hint = Move(position.rows[0][-1], ROWS[0], ROWS[7])
    assert len(draw_table(position, Marks(hint=hint))) <= 80_000


def test_marks_leave_no_trace_on_later_pictures():
    first = draw_table(START)
    draw_table(START, Marks(mistake=FIVE_ON_SIX, hint=ACE_HOME), title="x", banner="y")
    assert draw_table(START) == first


def test_tables_are_palette_pngs_of_at_most_37_kb_on_average():
    deals = [deal(variant, number) for variant in VARIANTS.values() for number in range(1, 6)]
    files = [draw_table(position, title=LONGEST_TITLE) for position in deals]
    assert {(i.format, i.mode) for i in map(Image.open, map(BytesIO, files))} == {("PNG", "P")}
    assert sum(map(len, files)) / len(files) <= 37_000


def test_the_palette_leaves_an_index_for_transparency():
    assert len(PALETTE) // 3 <= UNUSED_INDEX <= 255
