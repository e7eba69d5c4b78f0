import re

import pytest

from bot.engine.board import read_board, write_board
from bot.engine.cards import CARD_BY_CODE, card_named
from bot.engine.goals import distinct_moves
from bot.engine.plays import play_to
from bot.engine.position import HOME, PLACE_BY_TEXT
from bot.engine.rules import legal_moves, replay
from bot.modes.learn.syllabus import LESSONS, consequence
from tests.puzzles.plain import arrived, fewest_moves

BY_KEY = {lesson.key: lesson for lesson in LESSONS}
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=list(BY_KEY))


def is_move(position, move, card, base):
    onto = position.outer(move.target) if move.target != HOME else None
    return (move.card, onto) == (CARD_BY_CODE[card], CARD_BY_CODE[base])


def builds(position, move):
    return move.target != HOME and position.outer(move.target) is not None


def parks(position, move):
    return move.target.kind == "row" and position.outer(move.target) is None


IDEAS = {
    "outer-card": lambda position, move: move.card == position.rows[0][-1],
    "home": lambda _, move: move.target == HOME and move.card == CARD_BY_CODE["JS"],
    "building": lambda position, move: (
        builds(position, move) and position.outer(move.target).suit != move.card.suit
    ),
    "digging": lambda position, move: (
        builds(position, move) and CARD_BY_CODE["AS"] in position.cards_at(move.source)
    ),
    "empty-row": parks,
    "burying": parks,
    "two-bases": lambda position, move: is_move(position, move, "JS", "QS"),
    "run": lambda position, move: is_move(position, move, "4H", "5H"),
    "backwards": lambda position, move: is_move(position, move, "6D", "7D"),
    "cells": lambda _, move: move.target.kind == "cell",
}
"""For each lesson, in order, the kind of move that it teaches."""


def test_the_lessons_come_in_order():
    assert list(BY_KEY) == list(IDEAS)


@each_lesson
def test_the_count_is_the_minimum(lesson):
    assert read_board(lesson.start.variant, write_board(lesson.start)) == lesson.start
    assert arrived(replay(lesson.start, lesson.solution), lesson.goal.card)
    assert len(lesson.solution) == lesson.goal.moves <= 5
    assert fewest_moves(lesson.start, lesson.goal.card, 5) == lesson.goal.moves


@each_lesson
def test_the_goal_needs_the_idea(lesson):
    def others(position):
        return (move for move in legal_moves(position) if not IDEAS[lesson.key](position, move))

    assert fewest_moves(lesson.start, lesson.goal.card, lesson.goal.moves, others) is None


@each_lesson
def test_the_text_names_only_cards_on_the_table(lesson):
    named = [card_named(name) for name in re.findall(r"\w+[♥♣♦♠]", lesson.text)]
    assert not any(arrived(lesson.start, card) for card in named)
    assert "/" not in lesson.text + lesson.moral


def lines(start, moves):
    """Every move from every position that fewer than so many moves reach, with a way there."""
    ways = {start: ()}
    for _ in range(moves):
        layer = [(*way, move) for here, way in ways.items() for move in distinct_moves(here)]
        yield from layer
        ways = {start.after(*line): line for line in layer}


@each_lesson
def test_a_consequence_is_given_exactly_when_the_goal_is_out_of_reach(lesson):
    assert consequence(lesson, ()) is None
    for line in lines(lesson.start, lesson.goal.moves):
        position = lesson.start.after(*line)
        lost = fewest_moves(position, lesson.goal.card, lesson.goal.moves - len(line)) is None
        words = consequence(lesson, line)
        assert (words is not None) == lost
        if words:
            assert words.startswith(f"{line[-1].card} went ")
            assert_true_to_the_cards(words, position)


def assert_true_to_the_cards(words, position):
    def cards(text):
        return tuple(map(card_named, re.findall(r"\w+[♥♣♦♠]", text)))

    if claim := re.search(r"(\w+[♥♣♦♠] (?:is still )?under .*?)\.", words):
        pile = cards(claim[1])
        assert any(row[-len(pile) :] == pile for row in position.rows)
    if claim := re.search(r"\w+[♥♣♦♠], which covers \w+[♥♣♦♠],", words):
        cover, under = cards(claim[0])
        assert any(under in row and row[-1] == cover for row in position.rows)
        assert all(move.card != cover for move in legal_moves(position))
    if claim := re.search(r"\w+[♥♣♦♠] is the card to send home next", words):
        home = [move.card for move in legal_moves(position) if move.target == HOME]
        assert cards(claim[0])[0] in home


@pytest.mark.parametrize(
    ("key", "typed", "words"),
    [
        (
            "outer-card",
            "1 2",
            "Q♥ went into an empty row, when it could have gone home. "
            "No moves are left to bring Q♥ home.",
        ),
        ("outer-card", "1 2, 2 f", "Q♥ is home, but it took more moves than the lesson allows."),
        (
            "burying",
            "1 2",
            "Q♣ went onto K♣, which buries J♣ under K♣ and Q♣. "
            "The 3 moves that are left are too few to bring J♣ home.",
        ),
        (
            "two-bases",
            "1 2",
            "J♠ went onto Q♥, so Q♥ is covered and cannot go home until J♠ moves again. "
            "The 2 moves that are left are too few to bring Q♥ home.",
        ),
        (
            "run",
            "5 4",
            "10♥ went into the only empty row, and now 4♥, which covers A♥, has nowhere to go. "
            "The 4 moves that are left are too few to bring A♥ home.",
        ),
    ],
)
def test_a_consequence_says_what_the_move_did(key, typed, words):
    lesson, played = BY_KEY[key], ()
    for move in typed.split(", "):
        position = lesson.start.after(*played)
        played += play_to(position, *map(PLACE_BY_TEXT.get, move.split())).moves(position)
    assert consequence(lesson, played) == words
