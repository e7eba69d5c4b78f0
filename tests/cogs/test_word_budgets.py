"""How many words a player has to read at a table."""

from unittest.mock import AsyncMock

import pytest

from bot.engine.position import write_moves
from bot.engine.variants import VARIANTS
from bot.model.puzzles import Idea
from bot.modes.learn import catalogue
from bot.modes.learn.syllabus import ALL_LESSONS
from bot.solver.shipped import shipped_deals
from tests.fresh_deals import always_deal
from tests.solving import missing_line

FIRST_SIGHT, FRESH_DEAL, PUZZLE_OR_WIN = 40, 20, 25

in_both_variants = pytest.mark.parametrize("variant", ["streets-and-alleys", "eight-off"])


pytestmark = pytest.mark.usefixtures("no_drawing")


def count_words(text):
    return sum(any(map(str.isalnum, word)) for word in text.split())


def within(budget, answer):
    text = answer.response.content
    assert answer.response.attachments, text
    assert count_words(text) <= budget, text
    return text


@in_both_variants
async def test_the_first_sight_of_every_kind_of_table(club, monkeypatch, variant):
    always_deal(monkeypatch, 100024)
    await club.slash("setup", club.admin, variant=variant)
    within(FIRST_SIGHT, await club.slash("new", variant=variant))
    plan = within(FIRST_SIGHT, await club.slash("new", variant=variant, plan=True))
    assert "coach" not in plan
    assert VARIANTS[variant].name in within(FIRST_SIGHT, await club.slash("daily"))
    within(FIRST_SIGHT, await club.slash("puzzle", variant=variant))
    board = (await club.slash("race", variant=variant)).response
    within(FIRST_SIGHT, await club.press(board, "Join"))
    within(FIRST_SIGHT, await club.slash("together", variant=variant))


async def test_the_first_sight_of_each_lesson(club):
    for lesson in ALL_LESSONS:
        within(FIRST_SIGHT, await club.slash("learn", lesson=lesson.key))


@in_both_variants
async def test_wins_and_later_deals_through_a_change_of_level(club, monkeypatch, variant):
    monkeypatch.setattr("bot.service.levels.shipped_deals", lambda *of: shipped_deals(*of)[:4])
    for _ in range(3):
        await club.slash("new", variant=variant)
        assert "You won" in within(PUZZLE_OR_WIN, await club.win())
    assert "You move up" in within(FRESH_DEAL, await club.slash("new"))
    for _ in range(2):
        within(PUZZLE_OR_WIN, await club.win())
        within(FRESH_DEAL, await club.slash("new"))
    await club.slash("resign")
    assert "The coach leaves" in within(FRESH_DEAL, await club.slash("new"))


@in_both_variants
async def test_a_regulars_puzzle_of_every_idea(club, monkeypatch, variant):
    by_idea = {catalogue.idea_of(id): id for id in catalogue.ratings(VARIANTS[variant])}
    assert len(by_idea) > len(Idea) // 2
    for _ in range(3):
        await club.slash("puzzle", variant=variant)
        await club.slash("resign")
    for id in by_idea.values():
        monkeypatch.setattr("bot.modes.learn.ratings.choose", AsyncMock(return_value=id))
        within(PUZZLE_OR_WIN, await club.slash("puzzle", variant=variant))
        solution = write_moves(catalogue.puzzle_by_id(id).solution)
        assert "Solved!" in within(PUZZLE_OR_WIN, await club.slash("move", move=solution))


@in_both_variants
async def test_a_days_puzzles_at_first_sight_and_later(club, puzzles_found_once, variant):
    await club.slash("setup", club.admin, variant=variant)
    for _ in range(3):
        assert "16 points" in within(FIRST_SIGHT, await club.slash("daily", part="puzzles"))
        await club.slash("resign")
    await club.next_day()
    for number in range(3):
        within(PUZZLE_OR_WIN, await club.slash("daily", part="puzzles"))
        puzzle = (await club.stored()).details.puzzle
        if number == 0:
            for move in missing_line(puzzle.start, puzzle.goal):
                text = within(PUZZLE_OR_WIN, await club.slash("move", move=str(move)))
            assert "Not solved" in text
            within(PUZZLE_OR_WIN, await club.slash("retry"))
        solution = write_moves(puzzle.solution)
        assert "Solved" in within(PUZZLE_OR_WIN, await club.slash("move", move=solution))
