from dataclasses import replace

import pytest

from bot.engine.cards import card_named
from bot.engine.deals import deal
from bot.engine.position import CELLS, HOME, PLACE_BY_TEXT, ROWS, Move, Position
from bot.engine.rules import accepts, replay
from bot.engine.variants import EIGHT_OFF, STREETS_AND_ALLEYS
from bot.model.findings import Aim, AimKind, Difficulty, Harm, HarmKind, Purpose, PurposeKind
from bot.solver import search
from bot.solver.explain import aim_of, purpose, what_was_lost
from bot.solver.shipped import shipped_deals
from bot.solver.shorten import daily_par


def sketch(rows, home=0, cells=None):
    """Part of a table. Rows are parted by `|`, and those that are not given hold a king."""
    laid = [tuple(map(card_named, row.split())) for row in rows.split("|")]
    laid += [(card_named("KS"),)] * (8 - len(laid))
    held = tuple(map(card_named, (cells or "").split()))
    return Position(EIGHT_OFF if cells else STREETS_AND_ALLEYS, tuple(laid), held, (home,) * 4)


def line(position, text):
    moves = []
    for written in filter(None, text.split(", ")):
        source, target = map(PLACE_BY_TEXT.get, written.split())
        moves.append(Move(position.outer(source), source, target))
        position = replay(position, moves[-1:])
    return moves


@pytest.mark.parametrize(
    ("rows", "moves", "found"),
    [
        ("AD 5S | 6H", "1 2, 1 f", Purpose(PurposeKind.FREES, card_named("AD"))),
        ("5S | 6H", "1 2", Purpose(PurposeKind.EMPTIES_ROW, place=ROWS[0])),
        ("7D 5S | 6H | 9C 6C", "1 2, 3 1", Purpose(PurposeKind.MAKES_ROOM, card_named("6C"))),
        ("AD 9C 5S | 6H | TH", "1 2, 1 3, 1 f", Purpose(PurposeKind.DIGS, card_named("AD"))),
        ("JD 5S | 6H | 9C 4C", "1 2, 3 2", Purpose(PurposeKind.STARTS_RUN, card_named("4C"))),
        (
            "JD 5S | 6H | 9C 4C | QH",
            "1 2, 3 2, 1 4",
            Purpose(PurposeKind.LETS_MOVE, card_named("JD")),
        ),
        ("JD 5S | 6H", "1 2", Purpose(PurposeKind.UNCOVERS, card_named("JD"))),
        ("JD AS", "1 f", Purpose(PurposeKind.UNCOVERS, card_named("JD"))),
    ],
)
def test_purpose(rows, moves, found):
    position = sketch(rows)
    assert purpose(position, line(position, moves)) == found


def test_purpose_of_leaving_a_cell():
    position = sketch("6S | 2C 9D", cells="- 5S - - - - - -")
    assert purpose(position, line(position, "c2 1, 2 c2")) == Purpose(
        PurposeKind.CLEARS_CELL, place=CELLS[1]
    )
    position = sketch("6S | 2C 9D", cells="2H 5S 3H 4H 5H 6H 7H 8H")
    assert purpose(position, line(position, "c2 1, 2 c2")) == Purpose(
        PurposeKind.MAKES_ROOM, card_named("9D")
    )


def test_purposes_along_real_wins_are_true(variant):
    position = deal(variant, 7)
    moves = search.solve(position, 30).moves
    assert purpose(position.after(*moves[:-1]), moves[-1:]) == Purpose(PurposeKind.WINS)
    for made, move in enumerate(moves[:-1]):
        found, after = purpose(position, moves[made:]), position.after(move)
        named = found.card
        if found.kind is PurposeKind.FREES:
            assert after.outer(move.source) == named and accepts(after, HOME, named)
        elif found.kind is PurposeKind.DIGS:
            assert named in after.cards_at(move.source)[:-1]
        elif found.kind in (PurposeKind.EMPTIES_ROW, PurposeKind.CLEARS_CELL):
            assert found.place == move.source
            assert (found.place in ROWS) == (found.kind is PurposeKind.EMPTIES_ROW)
            assert not after.cards_at(move.source)
        position = after


@pytest.mark.parametrize(
    ("rows", "played", "winning", "found"),
    [
        ("9C 5S | ", "1 2", "", Harm(HarmKind.FILLED_LAST_ROW)),
        ("9C 5S | | ", "1 2", "", Harm(HarmKind.SPENT_ROW)),
        ("9C 5S | 3D 6H", "1 2", "", Harm(HarmKind.BURIED, card_named("3D"))),
        ("9C 5S | 6H | 7C", "1 2", "2 3", Harm(HarmKind.COVERED)),
        ("5S | 6H | 5D", "1 2", "3 2", Harm(HarmKind.TOOK_PLACE, card_named("5D"))),
        ("9C 5S | 6H", "1 2", "", Harm(HarmKind.BUILT)),
    ],
)
def test_what_was_lost(rows, played, winning, found):
    position = sketch(rows)
    assert what_was_lost(position, *line(position, played), line(position, winning)) == found


def test_a_card_sent_home_too_soon():
    position = Position(STREETS_AND_ALLEYS, sketch("5H | 3C 4C").rows, (), (4, 2, 4, 4))
    [played] = line(position, "1 f")
    assert what_was_lost(position, played, line(position, "2 1")) == (
        Harm(HarmKind.BASE_SENT_HOME, card_named("4C"))
    )
    assert what_was_lost(position, played, ()) == Harm(HarmKind.HOME_TOO_SOON)


def test_a_cell_and_the_last_cell():
    position = sketch("9C 5S", cells="2H 3H 4H 5H 6H 7H - -")
    assert what_was_lost(position, *line(position, "1 c8"), ()) == Harm(HarmKind.SPENT_CELL)
    position = sketch("9C 5S", cells="2H 3H 4H 5H 6H 7H 8H -")
    assert what_was_lost(position, *line(position, "1 c8"), ()) == Harm(HarmKind.FILLED_LAST_CELL)


@pytest.mark.parametrize(
    ("rows", "moves", "kind", "card", "count", "place", "base"),
    [
        ("JD AS", "1 f", AimKind.SEND_HOME, "AS", 1, None, ""),
        ("AD 9C 5S | 6H | TH", "1 2, 1 3, 1 f", AimKind.FREE, "AD", 2, ROWS[0], ""),
        ("AD 9C | 5S | 6H", "2 3, 1 2, 1 f", AimKind.FREE, "AD", 2, ROWS[0], ""),
        ("AD | 5S | 6H", "2 3, 1 f", AimKind.EMPTY_ROW, "", 1, ROWS[1], ""),
        ("AD | 9C 5S | 6H", "2 3, 1 f", AimKind.BUILD, "5S", 1, ROWS[2], "6H"),
        ("AD | 9C 5S | ", "2 3, 1 f", AimKind.PARK_IN_ROW, "5S", 1, ROWS[2], ""),
        ("AD | 9C 5S | | TH | 6H", "2 3, 2 4, 3 5, 1 f", AimKind.PARK_IN_ROW, "5S", 1, ROWS[2], ""),
        (
            "AD 3C 4C 5C 6C 7C 8C | 2H QH | KH | 3H",
            "2 3, 2 4, 1 2, 1 2, 1 2, 1 2, 1 2, 1 2, 1 f",
            AimKind.EMPTY_ROW,
            "",
            2,
            ROWS[1],
            "",
        ),
    ],
)
def test_aim(rows, moves, kind, card, count, place, base):
    position = sketch(rows)
    assert aim_of(position, line(position, moves)) == Aim(
        kind, card_named(card), count, place, card_named(base)
    )


def test_a_card_that_is_free_already_is_not_said_to_need_freeing():
    position = sketch("5H | 9C 4C | TH | 5D", home=4)
    moves = line(position, "2 1, 2 3, 1 4, 1 f")
    assert aim_of(position, moves) == Aim(
        AimKind.BUILD, card_named("4C"), 1, ROWS[0], card_named("5H")
    )
    assert aim_of(position.after(moves[0]), moves[1:]) == Aim(
        AimKind.FREE, card_named("5H"), 2, ROWS[0]
    )


def test_an_aim_is_true_and_counts_down_along_real_wins(variant, workspace):
    """Short wins, and the rambling ones that a search finds first."""
    kinds = set()
    for number in shipped_deals(variant, Difficulty.HARD)[:10]:
        start = deal(variant, number)
        win = search.solve(start, 30)
        for moves in (daily_par(workspace, start, win).moves, win.moves):
            position, earlier = start, None
            for made, move in enumerate(moves):
                aim = aim_of(position, moves[made:])
                if earlier and earlier.moves > 1:
                    assert aim == replace(earlier, moves=earlier.moves - 1)
                kinds.add(check_aim(aim, position, moves[made:]))
                position, earlier = position.after(move), aim
    assert kinds >= {AimKind.SEND_HOME, AimKind.FREE, AimKind.EMPTY_ROW}


def check_aim(aim, now, moves):
    then, kind, place = now.after(*moves[: aim.moves]), aim.kind, aim.place
    if kind is AimKind.SEND_HOME:
        assert now.place_of(aim.card) != HOME == then.place_of(aim.card)
        return kind
    if kind is AimKind.EMPTY_ROW:
        assert now.cards_at(place) and not then.cards_at(place)
    elif kind is AimKind.FREE:
        assert aim.card in now.cards_at(place)[:-1]
        assert then.outer(place) == aim.card and accepts(then, HOME, aim.card)
    elif kind in (AimKind.PARK_IN_ROW, AimKind.PARK_IN_CELL):
        assert (place in ROWS) == (kind is AimKind.PARK_IN_ROW)
        assert then.cards_at(place) == (aim.card,) != now.cards_at(place)[:1]
    else:
        assert then.cards_at(place)[-2:] == (aim.base, aim.card)
    return kind
