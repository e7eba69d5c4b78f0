"""The line under a terminal's table that says what to type next."""

from collections.abc import Callable

from bot.model.events import Blunder, Dealt, Hinted, NoWin
from bot.model.games import Status
from bot.model.views import TableView
from bot.modes.learn.values import LessonDetails
from bot.presentation import rules


def what_next(table: TableView) -> str:
    match table.remark:
        case Hinted():
            return "Type go to play it."
        case Blunder():
            return "Type go to take it back."
        case NoWin(point, _) if point.last_winnable is not None:
            return "Type go to return there."
    return _BY_MODE.get(table.record.mode, _game)(table)


def _game(table: TableView) -> str:
    record = table.record
    if record.status is Status.STUCK and record.game.done:
        return "Type undo to go back, hint to see how far, or new for another game."
    if record.status.over:
        return "Type review to look back, or new for another game."
    if record.result:
        return ""
    how = f"Type where from and where to: {rules.example(table.position)}"
    newcomer = isinstance(table.event, Dealt) and table.event.newcomer
    more = (
        "New to it? Type learn for five minutes of lessons." if newcomer else "Type help for more."
    )
    return f"{how} {rules.in_a_line(record.variant)} {more}"


def _plan(table: TableView) -> str:
    if table.record.status.over:
        return _game(table)
    return "Moves that you type go on a list: undo drops the last, and go plays it once."


def _exercise(table: TableView, onward: str) -> str:
    record = table.record
    if record.status.over:
        again = "Type retry to try again, or solution to see it."
        return onward if record.status.succeeded else again
    return (
        "" if record.game.done else f"Type where from and where to: {rules.forms(table.position)}"
    )


def _puzzle(table: TableView) -> str:
    return _exercise(table, "Type go for the next, or resume for your own game.")


def _lesson(table: TableView) -> str:
    following = isinstance(table.details, LessonDetails) and table.details.following
    return _exercise(table, "Type go for the next." if following else "Type go to play one.")


_BY_MODE: dict[str, Callable[[TableView], str]] = {
    "plan": _plan,
    "puzzle": _puzzle,
    "lesson": _lesson,
}
