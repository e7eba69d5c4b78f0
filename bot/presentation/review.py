"""A review in words, and each of its steps as a scene."""

from bot.engine.choices import key_of
from bot.engine.play_words import play_words
from bot.engine.plays import Play, play_of
from bot.engine.position import Move, Position
from bot.i18n import N_, gettext, listing, ngettext, number
from bot.model.analysis import DealAnalysis
from bot.model.findings import Detour, TurningPoint, Verdict
from bot.model.reviews import Guess, Replay, Review
from bot.presentation import words
from bot.presentation.explanations import losing_move
from bot.presentation.scene import Scene
from bot.render.marks import Marks

NAMED_DETOURS = 3
MARKS_AS_ASSISTED = N_("A later win on this deal is assisted.")


def challenge(review: Review, missed: Guess | None = None) -> str:
    """Return the words that ask for the saving move, again if a try has just missed."""
    if missed is None:
        assert review.losing_play, "only a proven turning point has a saving move"
        return gettext(
            "{play} lost the game here. Find a move that keeps the win.",
            play=play_words(review.losing_play),
        )
    if missed.verdict is Verdict.UNKNOWN:
        return gettext(
            "The solver could not decide {play} in time. Try another.", play=play_words(missed.play)
        )
    return gettext("{play} loses too. Try another.", play=play_words(missed.play))


def challenge_scene(review: Review, title: str) -> Scene:
    """Return the turning point with the losing move, and without the answer."""
    return Scene(
        review.position_at(review.fork), Marks(mistake=review.game.moves[review.fork]), title
    )


def found_words(found: Play) -> str:
    return gettext("Yes! {play} keeps the win.", play=play_words(found))


def verdict(review: Review, found: Play | None = None) -> str:
    """Return what decided the game, as far as is proven, to one who may have `found` a save."""
    game, point = review.game, review.point
    if game.position.won:
        return words.prose(_won(game.move_count, review.analysis), _detours(review))
    if review.lost and (played := review.losing_play):
        saving = play_of(review.position_at(review.fork), point.line[0])
        if found and key_of(found) == key_of(saving):
            return losing_move(played, review.lost)
        kept = N_("{play} keeps the win too.") if found else N_("{play} keeps the win.")
        return words.prose(losing_move(played, review.lost), gettext(kept, play=play_words(saving)))
    if point.first_lost == 0:
        never = gettext("This deal could never be won, so no move lost it.")
        return words.prose(never, _brought_home(review))
    if point.last_winnable == game.move_count:
        return _still_winnable(game.position, point.line)
    return _undecided(point)


def _won(moves: int, analysis: DealAnalysis | None) -> str:
    if not (analysis and analysis.par):
        return ngettext("Won in {count} move.", "Won in {count} moves.", moves)
    won = ngettext(
        "Won in {count} move, {against_par}.",
        "Won in {count} moves, {against_par}.",
        moves,
        against_par=words.against_par(moves - analysis.par),
    )
    return words.prose(won, gettext("No win is shorter than par.") if analysis.proven else "")


def _brought_home(review: Review) -> str:
    if review.analysis is None:
        return ""
    return words.against_possible(
        (review.view.record.result or review.game.position).cards_home,
        review.analysis,
        exact=N_("The game brought home {home} of a possible {most}."),
        at_least=N_("The game brought home {home} of a possible {most} or more."),
    )


def _still_winnable(position: Position, line: tuple[Move, ...]) -> str:
    return words.prose(
        gettext("This game could still be won where it ended."),
        gettext("One way on is {play}.", play=_move_words(position, line[0])) if line else "",
    )


def _undecided(point: TurningPoint) -> str:
    known = [gettext("The solver could not decide in time where this game turned.")]
    if point.last_winnable is not None:
        known.append(gettext("It could be won after move {move}.", move=point.last_winnable))
    if point.first_lost is not None:
        known.append(gettext("It was lost by move {move}.", move=point.first_lost))
    return words.prose(*known)


def _move_words(position: Position, move: Move) -> str:
    return play_words(play_of(position, move))


def first_step(review: Review) -> int:
    """Return where a review opens: at a win's costliest detour, a turning point, or the end."""
    return review.game.move_count if review.point.last_winnable is None else review.fork


def stretch(detour: Detour) -> str:
    """Return the move, or the range of moves, that a detour covers."""
    first, last = number(detour.first + 1), number(detour.last)
    if first == last:
        return gettext("move {move}", move=last)
    return gettext("moves {first}–{last}", first=first, last=last)


def detour_cost(detour: Detour) -> str:
    """Return how many moves a detour cost, and where: `4 at move 12`."""
    extra, first, last = number(detour.extra), number(detour.first + 1), number(detour.last)
    if first == last:
        # Translators: {extra} is a number of moves over par.
        return gettext("{extra} at move {move}", extra=extra, move=last)
    # Translators: {extra} is a number of moves over par.
    return gettext("{extra} at moves {first}–{last}", extra=extra, first=first, last=last)


def _detours(review: Review) -> str:
    if not review.detours:
        return ""
    spent = [detour_cost(detour) for detour in review.detours[:NAMED_DETOURS]]
    if rest := review.detours[NAMED_DETOURS:]:
        extra = number(sum(detour.extra for detour in rest))
        # Translators: {extra} is a number of moves over par.
        spent.append(gettext("{extra} in smaller detours", extra=extra))
    return gettext("The moves over par were spent here: {detours}.", detours=listing(spent, "unit"))


def step_words(review: Review, step: int, solver: bool) -> str:
    """Return where a step lies in its line, and what comes next."""
    line = review.line(solver)
    if solver:
        where = N_("The solver's line: {move} of {moves} cards moved.")
    else:
        where = N_("The game: {move} of {moves} cards moved.")
    told = [gettext(where, move=number(step), moves=number(len(line)))]
    if step < len(line):
        position = review.position_at(step, solver)
        told.append(gettext("Next: {play}.", play=_move_words(position, line[step])))
        if not solver and (detour := _detour_at(review, step)):
            better = _move_words(position, detour.line[0])
            told.append(gettext("A shorter win begins with {play}.", play=better))
    return words.prose(*told)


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
    """Return whose line a replay shows, and how far it gets."""
    home = replay.view.record.game.start.after(*replay.moves).cards_home
    moves = words.move_count(len(replay.moves))
    cards = ngettext("{count} card home", "{count} cards home", home)
    if replay.solver:
        # Translators: such as "87 moves" and "52 cards home".
        return gettext("The solver's line: {moves}, {cards}.", moves=moves, cards=cards)
    # Translators: such as "87 moves" and "52 cards home".
    return gettext("The game as played: {moves}, {cards}.", moves=moves, cards=cards)
