import re

import pytest

from bot.engine.board import read_board, write_board
from bot.engine.cards import CARD_BY_CODE, card_named
from bot.engine.goals import distinct_moves
from bot.engine.plays import play_to
from bot.engine.position import HOME, PLACE_BY_TEXT
from bot.engine.rules import legal_moves, replay
from bot.modes.learn.consequence_words import consequence_words
from bot.modes.learn.consequences import Harm, consequence
from bot.modes.learn.syllabus import ALL_LESSONS
from tests.puzzles.plain import arrived, fewest_moves

BY_KEY = {lesson.key: lesson for lesson in ALL_LESSONS}
each_lesson = pytest.mark.parametrize("lesson", ALL_LESSONS, ids=list(BY_KEY))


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


@each_lesson
def test_a_lesson_is_one_or_two_sentences(lesson):
    assert 1 <= len(re.findall("[.?!]", lesson.text)) <= 2


def lines(lesson):
    """Every move from every position in which the lesson goes on, with a way there."""
    ways = {lesson.start: ()}
    for _ in range(lesson.goal.moves):
        layer = [(*way, move) for here, way in ways.items() for move in distinct_moves(here)]
        yield from layer
        ways = {lesson.start.after(*line): line for line in layer if not consequence(lesson, line)}


@each_lesson
def test_a_consequence_is_given_exactly_when_the_goal_is_out_of_reach(lesson):
    assert consequence(lesson, ()) is None
    for line in lines(lesson):
        position = lesson.start.after(*line)
        lost = fewest_moves(position, lesson.goal.card, lesson.goal.moves - len(line)) is None
        found = consequence(lesson, line)
        assert (found is not None) == lost
        if found:
            assert found.moved == line[-1].card
            assert_true_to_the_cards(found, position)
            assert str(found.needed) in consequence_words(found)


def assert_true_to_the_cards(found, position):
    pile, moves = (found.needed, *found.cover), list(legal_moves(position))
    assert position.cards_at(position.place_of(found.needed))[-len(pile) :] == pile
    if found.harm in (Harm.COVERED, Harm.BURIED):
        assert found.cover[-1] == found.moved
    if found.harm in (Harm.COVER_STILL_STUCK, Harm.COVER_NOW_STUCK):
        assert found.cover[-1] not in [move.card for move in moves]
    if found.harm in (Harm.PASSED_OVER, Harm.NOT_SENT_HOME):
        assert found.needed in [move.card for move in moves if move.target == HOME]


@pytest.mark.parametrize(
    ("key", "typed", "words"),
    [
        ("outer-card", "1 2", "Q♥ could have gone home."),
        ("burying", "1 2", "That buries J♣ under K♣ and Q♣."),
        ("two-bases", "1 2", "Now Q♥ is covered and cannot go home until J♠ moves again."),
        ("run", "5 4", "Now 4♥, which covers A♥, has nowhere to go."),
    ],
)
def test_a_consequence_says_what_the_move_did(key, typed, words):
    lesson, played = BY_KEY[key], ()
    for move in typed.split(", "):
        position = lesson.start.after(*played)
        played += play_to(position, *map(PLACE_BY_TEXT.get, move.split())).moves(position)
    assert consequence_words(consequence(lesson, played)) == words
