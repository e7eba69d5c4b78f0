"""A review in words, and each of its steps as a scene."""

from bot.engine.plays import play_of
from bot.model.findings import Detour
from bot.model.reviews import Replay, Review
from bot.presentation import words
from bot.presentation.scene import Scene
from bot.presentation.words import count
from bot.render.marks import Marks

NAMED_DETOURS = 3
MARKS_AS_ASSISTED = "Since you have seen this, a later result on this deal counts as assisted."


def verdict(review: Review) -> str:
    game, point, analysis = review.game, review.point, review.analysis
    if game.position.won:
        return f"Won in {words.win_words(game.move_count, analysis)} {_detours(review)}".strip()
    if point.exact and review.lost:
        position = review.position_at(review.fork)
        played = play_of(position, game.moves[review.fork])
        better = f"{play_of(position, point.line[0]).words} would have kept the win."
        return f"{words.losing_move(review.fork + 1, review.lost, played)} {better}"
    if point.first_lost == 0:
        reached = (
            review.view.record.result.cards_home
            if review.view.record.result
            else game.position.cards_home
        )
        possible = (
            f" The game brought home {words.of_possible(reached, analysis)}." if analysis else ""
        )
        return f"This deal could never be won, so no move lost it.{possible}"
    if point.last_winnable == game.move_count:
        way = f" One way on is {play_of(game.position, point.line[0]).words}." if point.line else ""
        return f"No move lost this game: it could still be won where it ended.{way}"
    known = [
        f"It could be won after move {point.last_winnable}." * (point.last_winnable is not None),
        f"It was lost by move {point.first_lost}." * (point.first_lost is not None),
    ]
    return " ".join(["The solver could not decide in time where this game turned.", *known]).strip()


def first_step(review: Review) -> int:
    """Return where a review opens: at a win's costliest detour, a turning point, or the end."""
    return review.game.move_count if review.point.last_winnable is None else review.fork


def stretch(detour: Detour) -> str:
    """Return the move, or the range of moves, that a detour covers."""
    first, last = detour.first + 1, detour.last
    return f"move {last:,}" if first == last else f"moves {first:,}–{last:,}"


def _detours(review: Review) -> str:
    if not review.detours:
        return ""
    named, rest = review.detours[:NAMED_DETOURS], review.detours[NAMED_DETOURS:]
    spent = [f"{detour.extra:,} at {stretch(detour)}" for detour in named]
    if rest:
        spent.append(f"{sum(detour.extra for detour in rest):,} in smaller detours")
    return f"The moves over par were spent here: {', '.join(spent)}."


def step_words(review: Review, step: int, solver: bool) -> str:
    line = review.line(solver)
    where = f"{_line_name(solver)}, after move {step:,} of {len(line):,}"
    if step == len(line):
        return f"{where}."
    position = review.position_at(step, solver)
    told = f"{where}. Next: {play_of(position, line[step]).words}."
    if not solver and (detour := _detour_at(review, step)):
        return f"{told} A shorter win begins with {play_of(position, detour.line[0]).words}."
    return told


def _detour_at(review: Review, step: int) -> Detour | None:
    return next((detour for detour in review.detours if detour.first == step), None)


def step_scene(review: Review, step: int, solver: bool, title: str) -> Scene:
    line, point = review.line(solver), review.point
    marks = Marks(last=line[max(step - 1, 0) : step])
    if solver and step < len(line):
        marks = Marks(hint=line[step])
    elif not solver and point.line and step == point.last_winnable:
        marks = Marks(hint=point.line[0], mistake=line[step] if point.exact else None)
    elif not solver and (detour := _detour_at(review, step)):
        marks = Marks(hint=detour.line[0])
    return Scene(review.position_at(step, solver), marks, title)


def replay_words(replay: Replay) -> str:
    home = replay.view.record.game.start.after(*replay.moves).cards_home
    moves, cards = count(len(replay.moves), "move"), count(home, "card")
    return f"{_line_name(replay.solver)}: {moves}, {cards} home."


def _line_name(solver: bool) -> str:
    return "The solver's line" if solver else "The game as played"
