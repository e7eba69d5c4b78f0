import re
from dataclasses import replace

import pytest

from bot.engine.cards import card_named
from bot.engine.deals import deal
from bot.engine.position import HOME, PLACE_BY_TEXT, Move, Place, Position
from bot.engine.rules import accepts, replay
from bot.engine.variants import EIGHT_OFF, STREETS_AND_ALLEYS
from bot.model.findings import Aim, Difficulty
from bot.solver import search
from bot.solver.explain import aim_of, purpose, what_was_lost
from bot.solver.shorten import daily_par
from bot.solver.starter import starter_deals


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
    ("rows", "moves", "words"),
    [
        ("AD 5S | 6H", "1 2, 1 f", "frees A♦"),
        ("5S | 6H", "1 2", "empties row 1"),
        ("7D 5S | 6H | 9C 6C", "1 2, 3 1", "makes room for 6♣"),
        ("AD 9C 5S | 6H | TH", "1 2, 1 3, 1 f", "digs toward A♦"),
        ("JD 5S | 6H | 9C 4C", "1 2, 3 2", "starts a run that 4♣ joins"),
        ("JD 5S | 6H | 9C 4C | QH", "1 2, 3 2, 1 4", "lets J♦ move"),
        ("JD 5S | 6H", "1 2", "uncovers J♦"),
        ("JD AS", "1 f", "uncovers J♦"),
    ],
)
def test_purpose(rows, moves, words):
    position = sketch(rows)
    assert purpose(position, line(position, moves)) == words


def test_purpose_of_leaving_a_cell():
    position = sketch("6S | 2C 9D", cells="- 5S - - - - - -")
    assert purpose(position, line(position, "c2 1, 2 c2")) == "clears cell 2"
    position = sketch("6S | 2C 9D", cells="2H 5S 3H 4H 5H 6H 7H 8H")
    assert purpose(position, line(position, "c2 1, 2 c2")) == "makes room for 9♦"


def test_purposes_along_real_wins_are_true(variant):
    position = deal(variant, 7)
    moves = search.solve(position, 30).moves
    assert purpose(position.after(*moves[:-1]), moves[-1:]) == "wins the game"
    for made, move in enumerate(moves[:-1]):
        words, after = purpose(position, moves[made:]), position.after(move)
        named = card_named(words.split()[-1])
        if words.startswith("frees"):
            assert after.outer(move.source) == named and accepts(after, HOME, named)
        elif words.startswith("digs"):
            assert named in after.cards_at(move.source)[:-1]
        elif re.match("empties|clears", words):
            assert not after.cards_at(move.source)
        position = after


@pytest.mark.parametrize(
    ("rows", "played", "winning", "words"),
    [
        ("9C 5S | ", "1 2", "", "filled the last empty row"),
        ("9C 5S | | ", "1 2", "", "spent an empty row on 5♠"),
        ("9C 5S | 3D 6H", "1 2", "", "buried 3♦ deeper, under 5♠"),
        ("9C 5S | 6H | 7C", "1 2", "2 3", "covered 6♥, which the winning line moves"),
        ("5S | 6H | 5D", "1 2", "3 2", "took the place on 6♥ that the winning line gives to 5♦"),
        ("9C 5S | 6H", "1 2", "", "put 5♠ on 6♥, and no win was left"),
    ],
)
def test_what_was_lost(rows, played, winning, words):
    position = sketch(rows)
    assert what_was_lost(position, *line(position, played), line(position, winning)) == words


def test_a_card_sent_home_too_soon():
    position = Position(STREETS_AND_ALLEYS, sketch("5H | 3C 4C").rows, (), (4, 2, 4, 4))
    [played] = line(position, "1 f")
    assert what_was_lost(position, played, line(position, "2 1")) == (
        "sent 5♥ home, where it could no longer hold 4♣"
    )
    assert what_was_lost(position, played, ()) == "sent 5♥ home too soon"


def test_the_last_cell():
    position = sketch("9C 5S", cells="2H 3H 4H 5H 6H 7H 8H -")
    assert what_was_lost(position, *line(position, "1 c8"), ()) == "filled the last free cell"


@pytest.mark.parametrize(
    ("rows", "moves", "words", "card", "count"),
    [
        ("JD AS", "1 f", "send A♠ home", "AS", 1),
        ("AD 9C 5S | 6H | TH", "1 2, 1 3, 1 f", "free A♦ in row 1", "AD", 2),
        ("AD 9C | 5S | 6H", "2 3, 1 2, 1 f", "free A♦ in row 1", "AD", 2),
        ("AD | 5S | 6H", "2 3, 1 f", "empty row 2", "", 1),
        ("AD | 9C 5S | 6H", "2 3, 1 f", "build 5♠ on 6♥ in row 3", "5S", 1),
        ("AD | 9C 5S | ", "2 3, 1 f", "park 5♠ in row 3", "5S", 1),
        ("AD | 9C 5S | | TH | 6H", "2 3, 2 4, 3 5, 1 f", "park 5♠ in row 3", "5S", 1),
        (
            "AD 3C 4C 5C 6C 7C 8C | 2H QH | KH | 3H",
            "2 3, 2 4, 1 2, 1 2, 1 2, 1 2, 1 2, 1 2, 1 f",
            "empty row 2",
            "",
            2,
        ),
    ],
)
def test_aim(rows, moves, words, card, count):
    position = sketch(rows)
    assert aim_of(position, line(position, moves)) == Aim(words, card_named(card), count)


def test_a_card_that_is_free_already_is_not_said_to_need_freeing():
    position = sketch("5H | 9C 4C | TH | 5D", home=4)
    moves = line(position, "2 1, 2 3, 1 4, 1 f")
    assert aim_of(position, moves).words == "build 4♣ on 5♥ in row 1"
    assert aim_of(position.after(moves[0]), moves[1:]).words == "free 5♥ in row 1"


def test_an_aim_is_true_and_counts_down_along_real_wins(variant, workspace):
    """Short wins, and the rambling ones that a search finds first."""
    kinds = set()
    for number in starter_deals(variant, Difficulty.MEDIUM)[:10]:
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
    assert kinds >= {"send", "free", "empty"}


def check_aim(aim, now, moves):
    then, (kind, *words) = now.after(*moves[: aim.moves]), aim.words.split()
    assert aim.card == card_named(words[0])
    if kind == "send":
        assert now.place_of(aim.card) != HOME == then.place_of(aim.card)
        return kind
    place = Place(words[-2], int(words[-1]) - 1)
    if kind == "empty":
        assert now.cards_at(place) and not then.cards_at(place)
    elif kind == "free":
        assert aim.card in now.cards_at(place)[:-1]
        assert then.outer(place) == aim.card and accepts(then, HOME, aim.card)
    elif kind == "park":
        assert then.cards_at(place) == (aim.card,) != now.cards_at(place)[:1]
    else:
        assert then.cards_at(place)[-2:] == (card_named(words[2]), aim.card)
    return kind
