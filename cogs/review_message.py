"""A review as a Discord message, with the buttons that step through it."""

from bot.model.reviews import Review
from bot.presentation import words
from bot.presentation.review import step_scene, step_words, verdict
from cogs.buttons import BLUE, GREEN, Button, Verb, button_id
from cogs.reply import Reply, illustrate, lines
from cogs.text import plain

_STRIDE = 10


def review_reply(review: Review, step: int, solver: bool, now: int, can_attach: bool) -> Reply:
    last = len(review.line(solver))
    step = min(step, last)
    scene = step_scene(review, step, solver, now)
    text_table, picture = illustrate(scene, review.record.preferences, can_attach)
    text = lines(
        f"**Review** · {words.title(review.record, now)}",
        plain(verdict(review)),
        text_table,
        f"-# {step_words(review, step, solver)}",
    )
    game_id = review.record.id

    def go(label: str, to: int, along_solver: bool = solver) -> Button:
        there = (to, along_solver) == (step, solver)
        return Button(label, button_id(Verb.STEP, game_id, to, along_solver, label), disabled=there)

    steps = [
        go(label, min(max(step + stride, 0), last))
        for label, stride in (("−10", -_STRIDE), ("◀", -1), ("▶", 1), ("+10", _STRIDE))
    ]
    can_try_again = review.point.last_winnable is not None and not review.game.position.won
    views = [go("Turning point" if review.point.exact else "Your game", review.fork, False)]
    if review.solver_moves:
        views.append(go("Solver's line", review.fork, True))
    actions = [
        Button("Replay", button_id(Verb.REPLAY_REVIEW, game_id, solver), BLUE, disabled=not last)
    ]
    if can_try_again:
        label = (
            "Try again from here"
            if step == review.fork
            else f"Try again from move {review.fork + 1}"
        )
        actions.insert(0, Button(label, button_id(Verb.TRY_AGAIN, game_id, None), GREEN))
    return Reply(text, [steps, views, actions], picture)
