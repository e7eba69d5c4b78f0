"""A review as a Discord message, with the buttons that step through it."""

from bot.engine.plays import Play
from bot.i18n import gettext, number, pgettext
from bot.model.findings import Detour
from bot.model.reviews import Guess, Review
from bot.presentation.review import (
    MARKS_AS_ASSISTED,
    NAMED_DETOURS,
    challenge,
    challenge_scene,
    found_words,
    step_scene,
    step_words,
    stretch,
    verdict,
)
from bot.presentation.scene import Scene
from bot.presentation.words import joined
from cogs.ui.buttons import GREEN, Button, Rows
from cogs.ui.choice_buttons import choice_rows
from cogs.ui.press import Count, OnePart
from cogs.ui.presses import OfGame, TryAgain
from cogs.ui.reply import Reply, as_text, lines, picture
from cogs.ui.start_buttons import new_game_button
from cogs.ui.text import bold, plain, small

_STRIDES = {"−10": -10, "◀": -1, "▶": 1, "+10": 10}


class Step(OfGame, verb="step", command="review"):
    """Turns a review to the position after so many moves, of the game or of the solver's line."""

    move_count: Count
    solver: bool
    tag: str
    """Keeps apart the ids of buttons that lead to the same position."""


class TryMove(OfGame, verb="save", command="review"):
    """Tries a play in place of the one that lost a game."""

    key: OnePart


class ReplayLine(OfGame, verb="line", command="replay"):
    """Replays the line that a review is showing."""

    solver: bool


def challenge_reply(
    review: Review, title: str, can_attach: bool, missed: Guess | None = None
) -> Reply:
    """Return a lost game's turning point, with a button for each move that might have saved it."""
    game_id = review.view.record.id
    tries = choice_rows(review.alternatives, lambda key: TryMove(game_id, key).id)
    answer = Button(gettext("Show the answer"), Step(game_id, review.fork, False, "answer").id)
    told = [plain(challenge(review, missed))], [gettext(MARKS_AS_ASSISTED)]
    return _page(review, challenge_scene(review, title), *told, [*tries, [answer]], can_attach)


def review_reply(
    review: Review, title: str, step: int, solver: bool, can_attach: bool, found: Play | None = None
) -> Reply:
    """Return a review at one step of a line. `found` is a saving move that has just been tried."""
    last = len(review.line(solver))
    step = min(step, last)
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
    replay = Button(gettext("Replay"), ReplayLine(game_id, solver).id, disabled=not last)
    actions = [replay, new_game_button()]
    if review.point.last_winnable is not None and not review.game.position.won:
        label = gettext("Try again from here") if step == review.fork else gettext("Try again")
        actions.insert(0, Button(label, TryAgain(game_id).id, GREEN))
    told = [
        plain(found_words(found)) if found else "",
        "" if solver else plain(verdict(review, found)),
    ]
    notes = [step_words(review, step, solver), "" if review.lost else gettext(MARKS_AS_ASSISTED)]
    scene = step_scene(review, step, solver, title)
    return _page(review, scene, told, notes, [actions, views, steps], can_attach)


def _page(
    review: Review, scene: Scene, told: list[str], notes: list[str], rows: Rows, can_attach: bool
) -> Reply:
    preferences = review.view.seat.preferences
    image = picture(scene, preferences) if can_attach and not preferences.text_table else None
    text = lines(
        joined(bold(pgettext("heading", "Review")), scene.title),
        *told,
        "" if image else as_text(scene.position),
        *map(small, notes),
    )
    return Reply(text, rows, image, in_text=lambda: _page(review, scene, told, notes, rows, False))


def _detour_label(detour: Detour) -> str:
    # Translators: a button for a stretch of a game that took extra moves: "+3 at move 12".
    return gettext("+{extra} at {stretch}", extra=number(detour.extra), stretch=stretch(detour))
