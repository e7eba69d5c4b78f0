"""Which move each arrow stands for, and what a review says beside it."""

from dataclasses import replace

import pytest

from bot.engine.plays import play_of
from bot.model.analysis import DealAnalysis
from bot.model.findings import Harm, HarmKind, TurningPoint
from bot.model.games import Status
from bot.model.reviews import Review
from bot.presentation.review import (
    challenge,
    challenge_scene,
    first_step,
    replay_words,
    step_scene,
    step_words,
    verdict,
)
from bot.render.marks import Marks
from tests.e2e.winning import DEALT, LINE, after
from tests.players import ANN, STUCK, begin
from tests.presentation.views import played, view_of
from tests.whole import wording

LOST = played(STUCK)
LOSING_MOVE, WAY_ON = LOST.moves[2], LINE[2:]


def review_of(point, game=LOST, analysis=None):
    view = view_of(game, None if game.position.won else Status.RESIGNED)
    return Review(view, game, point, analysis, Harm(HarmKind.BUILT) if point.exact else None)


def test_at_the_turning_point_the_mistake_is_what_was_played_and_the_hint_what_would_have_won():
    review = review_of(TurningPoint(2, 3, WAY_ON))
    scene = step_scene(review, first_step(review), solver=False, title="")
    assert scene.position == after(2)
    assert (scene.marks.mistake, scene.marks.hint) == (LOSING_MOVE, WAY_ON[0])
    assert verdict(review) == (
        "7♠ onto 8♥ in row 4 loses the game. 8♥ onto 9♠ in row 3 keeps the win."
    )


def test_the_challenge_shows_the_losing_move_and_not_the_answer():
    review = review_of(TurningPoint(2, 3, WAY_ON))
    scene = challenge_scene(review, title="")
    assert (scene.position, scene.marks) == (after(2), Marks(mistake=LOSING_MOVE))
    assert challenge(review) == (
        "7♠ onto 8♥ in row 4 lost the game here. Find a move that keeps the win."
    )


def test_a_verdict_does_not_repeat_the_save_that_the_player_found():
    review = review_of(TurningPoint(2, 3, WAY_ON))
    saving = play_of(after(2), WAY_ON[0])
    other = next(play for play in review.alternatives if play != saving)
    assert verdict(review, saving) == "7♠ onto 8♥ in row 4 loses the game."
    assert verdict(review, other).endswith("8♥ onto 9♠ in row 3 keeps the win too.")


def test_a_verdict_names_the_move_and_then_the_harm_with_no_move_number():
    review = replace(review_of(TurningPoint(2, 3, WAY_ON)), lost=Harm(HarmKind.COVERED))
    assert verdict(review) == (
        "7♠ onto 8♥ in row 4 loses the game. It covers 8♥, which has to move. "
        "8♥ onto 9♠ in row 3 keeps the win."
    )


def test_no_move_is_called_a_mistake_without_proof():
    review = review_of(TurningPoint(2, None, WAY_ON))
    marks = step_scene(review, 2, solver=False, title="").marks
    assert (marks.mistake, marks.hint) == (None, WAY_ON[0])
    assert "could not decide" in verdict(review)


@pytest.mark.parametrize("step", [0, 1, 3])
def test_other_steps_mark_only_the_move_before(step):
    marks = step_scene(review_of(TurningPoint(2, 3, WAY_ON)), step, solver=False, title="").marks
    assert (marks.mistake, marks.hint, marks.last) == (None, None, LOST.moves[:step][-1:])


def test_the_solvers_line_points_at_its_next_move_and_is_named_as_the_solvers():
    review = review_of(TurningPoint(2, 3, WAY_ON))
    scene = step_scene(review, 5, solver=True, title="")
    assert (scene.position, scene.marks.hint, scene.marks.mistake) == (after(5), LINE[5], None)
    assert step_words(review, 5, solver=True).startswith("The solver's line: 5 of 87 cards moved.")
    assert replay_words(review.replay(solver=True)) == "The solver's line: 87 moves, 52 cards home."
    assert replay_words(review.replay(solver=False)) == "The game as played: 3 moves, 2 cards home."


def test_the_review_of_a_win_sets_it_against_par():
    won, analysis = DEALT.play(LINE, autoplay=False), DealAnalysis.of_win(LINE[:85], False)
    told = verdict(review_of(TurningPoint(87, None), won, analysis))
    assert told.startswith("Won in 87 moves, 2 over par.")
    assert "possible" not in told


async def test_a_table_marks_its_last_turn_or_else_its_hint_and_never_a_mistake(service):
    await begin(service, ANN, 100024)
    moved = await service.moves.play(ANN, "3 f")
    marks = wording(moved).scene().marks
    assert (marks.last, marks.hint, marks.mistake) == (moved.record.game.moves, None, None)
    hinted = await service.hints.hint(ANN, agreed=True)
    marks = wording(hinted).scene().marks
    assert (marks.hint, marks.mistake) == (hinted.event.move, None)
