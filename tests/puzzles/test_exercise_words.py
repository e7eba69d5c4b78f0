"""What a player reads during and after a puzzle or a lesson."""

from bot.engine.goals import Goal
from bot.engine.position import write_moves
from bot.engine.variants import DEFAULT_VARIANT
from bot.modes.learn import catalogue
from bot.modes.learn.syllabus import ALL_LESSONS, LESSONS
from bot.modes.learn.words import goal_words
from bot.presentation.ideas import idea_words
from tests.players import ANN
from tests.solving import give_only
from tests.whole import wording


def test_a_goal_is_a_sentence():
    assert goal_words(Goal(None, 4)) == "Empty any row in 4 moves."
    assert goal_words(LESSONS[0].goal) == "Bring Q♥ home in 1 move."


async def test_a_puzzle_states_its_goal_counts_down_and_tells_its_idea_afterwards(
    service, monkeypatch
):
    shipped = map(catalogue.puzzle_by_id, catalogue.ratings(DEFAULT_VARIANT))
    puzzle = next(each for each in shipped if each.goal.card and each.goal.moves == 3)
    give_only(monkeypatch, puzzle)
    table = await service.puzzles.open(ANN)
    assert wording(table).narration() == [f"Bring {puzzle.goal.card} home in 3 moves."]
    for left, move in zip((3, 2, 1), puzzle.solution, strict=True):
        marks = wording(table).scene().marks
        assert (marks.target, marks.moves_left) == (puzzle.goal.card, left)
        assert idea_words(puzzle.idea) not in " ".join(wording(table).narration())
        table = await service.moves.play(ANN, str(move))
    assert wording(table).narration()[-1] == f"Solved! {idea_words(puzzle.idea)}"


async def test_a_lesson_teaches_first_and_tells_its_moral_afterwards(service):
    for lesson in ALL_LESSONS:
        table = await service.lessons.open(ANN, lesson)
        assert wording(table).narration()[0] == lesson.text
        table = await service.moves.play(ANN, write_moves(lesson.solution))
        assert f"Solved! {lesson.moral}" in wording(table).narration()
