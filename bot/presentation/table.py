"""The words that go with a table: what just happened, where the game stands, how it ended."""

from bot.engine.game import Turn
from bot.engine.plays import play_of
from bot.engine.position import HOME, Move
from bot.model.games import Ending, GameRecord, Study
from bot.model.tables import (
    Hinted,
    NoWin,
    OutOfDate,
    PlanRan,
    Played,
    Redone,
    Rewound,
    Rival,
    Selected,
    Summary,
    Table,
    Undecided,
    Undone,
)
from bot.presentation import words
from bot.presentation.words import count

_NAMED = 12  # cards of auto-play; more are only counted
_ECHO_ROOM = 700  # characters, which leaves room for a text table in one Discord message


def status(table: Table) -> str:
    record = table.record
    if record.planning:
        return f"Plan-ahead mode · {count(len(record.planned_moves), 'move')} written"
    # Help that came after a win does not touch that win.
    best = record.result if _shows_best_win(record) else None
    assisted = best.assisted if best else record.helped
    return words.joined(
        f"{table.position.cards_home} home",
        count(record.game.move_count, "move"),
        words.level(record.origin),
        "assisted" if assisted else "",
    )


def _shows_best_win(record: GameRecord) -> bool:
    return record.won and record.game.done == record.best_line


def narration(table: Table) -> list[str]:
    """What has just happened and, if the game has ended, how it went."""
    lines = [_news(table)]
    if table.ending and table.summary:
        lines += [_ending(table, table.ending, table.summary), _rivals(table, table.summary)]
    return [line for line in lines if line]


def _news(table: Table) -> str:
    game = table.record.game
    match table.news:
        case Played(plays, automatic):
            return words.listed([play.words for play in plays], _ECHO_ROOM) + "." + _auto(automatic)
        case Undone(turn):
            return f"Undone: {_net_effect(turn)}."
        case Redone(turn):
            return f"Redone: {_net_effect(turn)}."
        case Rewound():
            return f"Back to {_after_move(game.move_count)}."
        case OutOfDate():
            return (
                "That table was out of date, so nothing was played. This is the game as it stands."
            )
        case Selected(source, _):
            return f"Where to, from {source.name}?"
        case Hinted(move, purpose):
            return f"Hint: {play_of(game.position, move).words} ({move}). It {purpose}."
        case NoWin() as no_win:
            return _no_win(table, no_win)
        case Undecided():
            return "The solver could not decide this position in time: it may still be winnable."
        case PlanRan(plays, None):
            return f"The plan ran to its end, through {count(plays, 'move')}."
        case PlanRan(plays, stopped_by):
            return f"The plan stopped after {count(plays, 'move')}. {stopped_by}"
    return ""


def _auto(moves: tuple[Move, ...]) -> str:
    cards = " ".join(str(move.card) for move in moves)
    return (
        f" Auto-play: {cards if len(moves) <= _NAMED else count(len(moves), 'card')} home."
        if moves
        else ""
    )


def _net_effect(turn: Turn) -> str:
    """Where each card of a turn ended up, without the steps of a run."""
    places = {move.card: move.target for move in turn.moves}
    moved = [f"{card} {'home' if to == HOME else f'to {to.name}'}" for card, to in places.items()]
    return words.listed(moved, _ECHO_ROOM // 3)


def _after_move(number: int) -> str:
    return f"the table after move {number:,}" if number else "the deal"


def _no_win(table: Table, no_win: NoWin) -> str:
    point, study = no_win.point, no_win.study
    if point.last_winnable is not None:
        known = (
            "The last winnable position"
            if point.exact
            else "The last position known to be winnable"
        )
        return f"This game is no longer winnable. {known} is {_after_move(point.last_winnable)}."
    if study and study.par is None:
        if table.summary and table.summary.study:
            return ""  # the ending says it
        so_far = words.of_possible(table.position.cards_home, study)
        return f"This deal was never winnable, so it is no loss. You have {so_far} cards home."
    if point.first_lost == 0:
        return "This deal was never winnable, so it is no loss."
    return "This game cannot be won from here. The solver could not decide whether it ever could."


def _ending(table: Table, ending: Ending, summary: Summary) -> str:
    game, study = table.record.game, summary.study
    if ending is Ending.WON:
        stands = None if _shows_best_win(table.record) else table.record.result
        earlier = f" Your earlier result stands: {words.result_words(stands)}." if stands else ""
        return f"You won in {words.win_words(game.move_count, study)}{earlier}"
    opening = {
        Ending.STUCK: "No useful move is left, with",
        Ending.RESIGNED: "Resigned with",
        Ending.REPLACED: "This game was left with",
        Ending.PLAN_PLAYED: "The plan scores",
        Ending.EXPIRED: "The day closed on this game with",
    }[ending]
    home = game.position.cards_home
    if ending is Ending.STUCK and not table.record.result:
        return (
            f"No useful move: this deal can never get past {count(home, 'card')} home. "
            "It was never winnable, so it is no loss."
        )
    best = f"Your best on this deal is {summary.best_on_deal}."
    return f"{opening} {count(home, 'card')} home. {best} {_prospects(home, study)}".strip()


def _prospects(cards_home: int, study: Study | None) -> str:
    if study is None:
        return ""
    if study.par:
        return f"It can be won. {words.par_of(study)}."
    return f"It was never winnable, so it is no loss: {words.of_possible(cards_home, study)}."


def _rivals(table: Table, summary: Summary) -> str:
    record = table.record
    if not (summary.rivals and record.result):
        return ""
    results = (
        f"{name}: {words.result_words(result)}{'' if finished else ' so far'}"
        for name, result, finished in (
            Rival(record.player_name, record.result, True),
            *summary.rivals,
        )
    )
    return f"On this deal: {words.joined(*results)}"
