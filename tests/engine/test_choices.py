"""What one press can do: the distinct plays, the chains home, and the finish."""

import random
from functools import cache

import pytest

from bot.engine.cards import DECK, KING, Suit
from bot.engine.choices import distinct_plays, key_of, reading_of
from bot.engine.play_words import choice_label
from bot.engine.plays import all_plays
from bot.engine.position import HOME, Position
from bot.engine.rules import legal_moves, replay
from bot.engine.shortcuts import ShortcutKind, shortcuts
from bot.engine.variants import EIGHT_OFF, VARIANTS
from tests.tables import table, wander

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def ending(variant, seed):
    """A late position: the cards that are not home lie in some rows, often highest first."""
    chance = random.Random(seed)
    home = tuple(chance.randint(7, KING) for _ in Suit)
    left = [card for card in DECK if card.rank > home[card.suit]]
    disorder = chance.choice((0, 2, 20))
    left.sort(key=lambda card: chance.uniform(0, disorder) - card.rank)
    cells = tuple(
        left.pop() if left and chance.random() < 0.4 else None for _ in range(variant.cells)
    )
    rows, used = [[] for _ in range(8)], chance.sample(range(8), chance.randint(3, 8))
    for card in left:
        rows[chance.choice(used)].append(card)
    return Position(variant, tuple(map(tuple, rows)), cells, home)


@cache
def positions(variant):
    early = [position for seed in range(1, 5) for position, _ in wander(variant, seed, 15)]
    return early + [ending(variant, seed) for seed in range(100)]


@cache
def offers(variant):
    return [
        (position, shortcuts(position, autoplay=autoplay))
        for position in positions(variant)
        for autoplay in (False, True)
    ]


def labels(position, autoplay=False):
    return [choice_label(each) for each in shortcuts(position, autoplay=autoplay)]


@each_variant
def test_every_shortcut_is_several_legal_moves(variant):
    kinds = set()
    for position, found in offers(variant):
        for shortcut in found:
            reading = reading_of(position, shortcut)
            assert replay(position, shortcut.moves) == reading.position
            assert reading.moves == shortcut.moves
            assert len(shortcut.moves) > 1
            kinds.add(shortcut.kind)
    assert kinds == set(ShortcutKind)


@each_variant
def test_a_chain_or_all_home_goes_only_home_and_as_far_as_it_can(variant):
    for position, found in offers(variant):
        for kind, moves in (each for each in found if each.kind is not ShortcutKind.FINISH):
            suits = {moves[0].card.suit} if kind is ShortcutKind.CHAIN else set(Suit)
            assert all(move.target == HOME and move.card.suit in suits for move in moves)
            left = legal_moves(position.after(*moves))
            assert not any(move.target == HOME and move.card.suit in suits for move in left)


@each_variant
def test_finish_wins_by_going_home_and_parking_in_empty_places(variant):
    parked = 0
    for start, found in offers(variant):
        for finish in (each for each in found if each.kind is ShortcutKind.FINISH):
            position = start
            for move in finish.moves:
                assert move.target == HOME or position.outer(move.target) is None
                parked += move.target != HOME
                position = replay(position, [move])
            assert position.won
    assert parked


@each_variant
def test_finish_is_offered_whenever_going_home_alone_wins_in_two_moves_or_more(variant):
    decided = 0
    for start, found in offers(variant):
        position, count = start, 0
        while move := next((m for m in legal_moves(position) if m.target == HOME), None):
            position, count = position.after(move), count + 1
        if position.won and count >= 2:
            assert [len(moves) for kind, moves in found if kind is ShortcutKind.FINISH] == [count]
            decided += 1
    assert decided


@each_variant
def test_no_two_choices_of_a_position_share_a_key_or_a_label(variant):
    for position, found in offers(variant):
        choices = [*distinct_plays(position), *found]
        assert (
            len(set(map(key_of, choices))) == len(set(map(choice_label, choices))) == len(choices)
        )


@each_variant
def test_the_distinct_plays_reach_every_other_table_that_any_play_does(variant):
    def shape(position):
        return tuple(sorted(position.rows)), position.cells, position.foundations

    def reached(position, plays):
        return {shape(replay(position, play.moves(position))) for play in plays}

    for position in positions(variant):
        others = reached(position, all_plays(position)) - {shape(position)}
        assert reached(position, distinct_plays(position)) == others


def test_a_chain_is_named_by_its_ends_and_all_home_by_its_count():
    position = table("9D 3H 2H AH", "9C 2S AS", "9H AC", filler="KD")
    assert labels(position) == ["A♥–3♥ home", "A♠–2♠ home", "All home (6)"]


def test_no_shortcut_does_only_what_a_shorter_one_or_auto_play_would():
    assert labels(table("9D 2H AH")) == ["A♥–2♥ home"]
    assert labels(table("9D 2H AH"), autoplay=True) == []
    assert labels(table("9D AH")) == []


def test_finish_needs_an_empty_place_for_each_card_in_the_way():
    rows, home = ("9H KH QH JH TH", "QS KS", "QC KC", "QD KD"), (8, 11, 11, 11)
    assert labels(table(*rows, home=home, filler="")) == ["Finish"]
    assert labels(table("8H 9H KH QH JH TH", home=(7, 13, 13, 13), filler="")) == ["Finish"]
    assert labels(table("5H 6H 7H 8H 9H TH JH QH KH", home=(4, 13, 13, 13), filler="")) == []


def test_finish_parks_only_a_king_in_a_row_of_eight_off():
    position = table("TH JH QH KH", variant=EIGHT_OFF, home=(9, 13, 13, 13), filler="")
    (finish,) = shortcuts(position, autoplay=False)
    assert [move.target.kind for move in finish.moves[:3]] == ["row", "cell", "cell"]


def test_a_key_follows_the_cards_and_not_their_rows():
    def keys(*rows):
        return set(map(key_of, distinct_plays(table(*rows))))

    assert keys("2D 5S", "9D 6H") == keys("9C 6H", "5S") != keys("2D 5S", "9D 6C")
