"""A review as a Discord message, with the buttons that step through it."""

from bot.model.reviews import Review
from bot.presentation.review import (
    MARKS_AS_ASSISTED,
    NAMED_DETOURS,
    step_scene,
    step_words,
    stretch,
    verdict,
)
from cogs.ui.buttons import BLUE, GREEN, Button, Verb, button_id
from cogs.ui.reply import Reply, as_text, lines, picture
from cogs.ui.text import plain

_STRIDE = 10


def review_reply(review: Review, title: str, step: int, solver: bool, can_attach: bool) -> Reply:
    last, preferences = len(review.line(solver)), review.view.seat.preferences
    step = min(step, last)
    scene = step_scene(review, step, solver, title)
    image = picture(scene, preferences) if can_attach and not preferences.text_table else None
    text = lines(
        f"**Review** · {scene.title}",
        plain(verdict(review)),
        "" if image else as_text(scene.position),
        f"-# {step_words(review, step, solver)}",
        f"-# {MARKS_AS_ASSISTED}",
    )
    game_id = review.view.record.id

    def go(label: str, to: int, along_solver: bool = solver) -> Button:
        there = (to, along_solver) == (step, solver)
        return Button(label, button_id(Verb.STEP, game_id, to, along_solver, label), disabled=there)

    steps = [
        go(label, min(max(step + stride, 0), last))
        for label, stride in (("−10", -_STRIDE), ("◀", -1), ("▶", 1), ("+10", _STRIDE))
    ]
    can_try_again = review.point.last_winnable is not None and not review.game.position.won
    views = [
        go(f"+{detour.extra} at {stretch(detour)}", detour.first, False)
        for detour in review.detours[:NAMED_DETOURS]
    ] or [go("Turning point" if review.point.exact else "Your game", review.fork, False)]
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
    return Reply(
        text,
        [steps, views, actions],
        image,
        in_text=lambda: review_reply(review, title, step, solver, False),
    )
