"""A review as a Discord message, with the buttons that step through it."""

from bot.i18n import gettext, number, pgettext
from bot.model.findings import Detour
from bot.model.reviews import Review
from bot.presentation.review import (
    MARKS_AS_ASSISTED,
    NAMED_DETOURS,
    step_scene,
    step_words,
    stretch,
    verdict,
)
from bot.presentation.words import joined
from cogs.ui.buttons import BLUE, GREEN, Button
from cogs.ui.press import Count
from cogs.ui.presses import OfGame, TryAgain
from cogs.ui.reply import Reply, as_text, lines, picture
from cogs.ui.text import bold, plain, small

_STRIDES = {"−10": -10, "◀": -1, "▶": 1, "+10": 10}


class Step(OfGame, verb="step", command="review"):
    """Turns a review to the position after so many moves, of the game or of the solver's line."""

    move_count: Count
    solver: bool
    tag: str
    """Keeps apart the ids of buttons that lead to the same position."""


class ReplayLine(OfGame, verb="line", command="replay"):
    """Replays the line that a review is showing."""

    solver: bool


def review_reply(review: Review, title: str, step: int, solver: bool, can_attach: bool) -> Reply:
    last, preferences = len(review.line(solver)), review.view.seat.preferences
    step = min(step, last)
    scene = step_scene(review, step, solver, title)
    image = picture(scene, preferences) if can_attach and not preferences.text_table else None
    text = lines(
        joined(bold(pgettext("heading", "Review")), scene.title),
        plain(verdict(review)),
        "" if image else as_text(scene.position),
        small(step_words(review, step, solver)),
        small(gettext(MARKS_AS_ASSISTED)),
    )
    game_id = review.view.record.id

    def go(label: str, tag: str, to: int, along_solver: bool) -> Button:
        there = (to, along_solver) == (step, solver)
        return Button(label, Step(game_id, to, along_solver, tag).id, disabled=there)

    steps = [
        go(symbol, str(stride), min(max(step + stride, 0), last), solver)
        for symbol, stride in _STRIDES.items()
    ]
    fork = gettext("Turning point") if review.point.exact else gettext("Your game")
    views = [
        go(_detour_label(detour), "detour", detour.first, False)
        for detour in review.detours[:NAMED_DETOURS]
    ] or [go(fork, "fork", review.fork, False)]
    if review.solver_moves:
        views.append(go(gettext("Solver's line"), "solver", review.fork, True))
    actions = [Button(gettext("Replay"), ReplayLine(game_id, solver).id, BLUE, disabled=not last)]
    if review.point.last_winnable is not None and not review.game.position.won:
        label = (
            gettext("Try again from here")
            if step == review.fork
            else gettext("Try again from move {number}", number=review.fork + 1)
        )
        actions.insert(0, Button(label, TryAgain(game_id).id, GREEN))
    return Reply(
        text,
        [steps, views, actions],
        image,
        in_text=lambda: review_reply(review, title, step, solver, False),
    )


def _detour_label(detour: Detour) -> str:
    # Translators: a button for a stretch of a game that took extra moves: "+3 at move 12".
    return gettext("+{extra} at {stretch}", extra=number(detour.extra), stretch=stretch(detour))
