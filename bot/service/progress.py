"""How a game's record changes as it is played. No I/O."""

from dataclasses import replace

from bot.engine.errors import Refusal
from bot.engine.game import Game
from bot.model.games import Ending, GameRecord, Result

_OVER = {
    Ending.RESIGNED: "You resigned this game. /retry plays the deal again, and /new deals another.",
    Ending.REPLACED: "That game is over. /table shows the one in play.",
    Ending.PLAN_PLAYED: "A plan is played once. /new deals another game.",
    Ending.EXPIRED: "That daily has closed. /daily deals today's, and /resume is your own game.",
}


def require_open(record: GameRecord, now: int, *, resigned_too: bool = False) -> None:
    """Refuse if the cards cannot be touched. A retry may take up a game that was resigned."""
    why = record.ending_for_good(now) or (None if resigned_too else record.closed)
    if why:
        raise Refusal(_OVER[why])


def require_unfinished(record: GameRecord, now: int) -> None:
    require_open(record, now)
    if record.game.position.won:
        raise Refusal("You have won this game. /new deals another.")


def advanced(record: GameRecord, game: Game, now: int) -> GameRecord:
    """The record after a move or a redo. Its one result only ever improves."""
    result = Result(game.position.cards_home, game.moves_to_last_home, record.helped)
    if record.result and result.merit <= record.result.merit:
        return replace(record, game=game)
    first_win = result.won and not record.won
    return replace(
        record,
        game=game,
        result=result,
        best_line=game.done,
        ended_at=now if first_win else record.ended_at,
        clean=record.clean or (first_win and not record.helped and not record.took_back),
    )


def taken_back(record: GameRecord, game: Game) -> GameRecord:
    """The record after an undo, a retry or a rewind, which also takes up a game that was closed."""
    return replace(record, game=game, took_back=True, closed=None)


def ended(record: GameRecord, ending: Ending, now: int) -> GameRecord:
    """The record once the game counts, as a loss unless it has been won."""
    return replace(
        record,
        closed=ending,
        ended_at=record.ended_at or now,
        result=record.result or Result(record.game.position.cards_home, 0, record.helped),
    )


def replaced(record: GameRecord, now: int) -> GameRecord:
    """The record when another game takes its place. With no move made, it never counts."""
    if record.closed:
        return record
    if record.result is None:
        return replace(record, closed=Ending.REPLACED)
    return ended(record, Ending.REPLACED, now)


def line_to_tell(record: GameRecord) -> Game:
    """The line that stands for a game in a review, a replay or an export."""
    game = record.game
    if record.won:
        return Game.from_history(game.start, record.best_line)
    return game if game.done else Game.from_history(game.start, game.undone)
