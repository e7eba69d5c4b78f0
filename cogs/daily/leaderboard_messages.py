"""A leaderboard as a message, for one member or for the channel."""

from collections.abc import Callable
from dataclasses import replace

from bot.i18n import N_, gettext, ngettext, number
from bot.modes.daily.leaderboards import Leaderboard
from bot.modes.daily.ranking_values import Period
from bot.presentation import words
from cogs.daily.buttons import csv_button, invitation
from cogs.daily.presses import ListResults, PublishPage, ShowPage, ShowPeriod
from cogs.daily.standing_lines import closing, server_streak, standing_line
from cogs.ui.buttons import Button, Menu
from cogs.ui.reply import LONGEST_CONTENT, Reply, lines
from cogs.ui.text import bold, small

_TABS = {
    Period.TODAY: N_("Today"),
    Period.YESTERDAY: N_("Yesterday"),
    Period.WEEK: N_("Week"),
    Period.MONTH: N_("Month"),
    Period.ALL_TIME: N_("All time"),
    Period.LAST_WEEK: N_("Last week"),
    Period.LAST_MONTH: N_("Last month"),
}
_HEADINGS = _TABS | {
    Period.TODAY: N_("Today, {date}"),
    Period.YESTERDAY: N_("Yesterday, {date}"),
    Period.WEEK: N_("This week"),
    Period.MONTH: N_("This month"),
}


def leaderboard_reply(board: Leaderboard, can_moderate: bool = False) -> Reply:
    """Return a leaderboard for the member who asked, with their own place and its neighbours."""
    period, day = board.period, board.day.number
    periods = [Button(gettext(label), ShowPeriod(each).id) for each, label in _TABS.items()]
    actions = []
    if board.pages > 1:
        following = (board.page + 1) % board.pages
        label = gettext("Next page") if following else gettext("First page")
        actions.append(Button(label, ShowPage(period, following, "turn", day).id))
    if board.standings:
        actions.append(Button(gettext("Show the channel"), PublishPage(period, board.page, day).id))
    if can_moderate:
        page = board.page if period.one_day else 0
        ranked = ListResults(max(day, 1), struck=False, page=page)  # a period may precede day 1
        actions.append(Button(gettext("Moderate…"), ranked.id))
    if can_moderate and board.standings:
        actions.append(csv_button(period, day))
    return Reply(_fitted(board, _own_rows), [Menu(gettext("Another period"), periods), actions])


def public_leaderboard(board: Leaderboard) -> Reply:
    return Reply(_fitted(board, _public_rows), [invitation(board.day)], private=False)


def _fitted(board: Leaderboard, rows: Callable[[Leaderboard], list[str]]) -> str:
    """Return the text. If it is too long, what others reached with help is left out."""
    if len(text := _text(board, rows(board))) <= LONGEST_CONTENT:
        return text
    page = (each if each == board.own else replace(each, helped=None) for each in board.standings)
    return _text(board, rows(replace(board, standings=tuple(page))))


def _public_rows(board: Leaderboard) -> list[str]:
    return [standing_line(each) for each in board.standings] or [gettext("No results.")]


def _own_rows(board: Leaderboard) -> list[str]:
    rows = _rows(board)
    if board.own_struck:
        rows.append(gettext("A moderator has taken you off this leaderboard."))
    elif board.own is None:
        rows.append(gettext("You have no result here.") if rows else gettext("No results."))
    return rows


def _rows(board: Leaderboard) -> list[str]:
    """Return the page, and before or after it those around the member whom it lacks."""
    page, around = (
        [standing_line(each, own=each == board.own) for each in part]
        for part in (board.standings, board.around)
    )
    if not (around and page):
        return page + around
    gap = [] if board.adjoins else ["…"]
    first, other = board.standings[0], board.around[0]
    if (other.place, other.player_id) < (first.place, first.player_id):
        return [*around, *gap, *page]
    return [*page, *gap, *around]


def _is_long_ago(board: Leaderboard) -> bool:
    return board.period.one_day and board.days_ago > 1


def _text(board: Leaderboard, rows: list[str]) -> str:
    period, date = board.period, words.short_date(board.day.date)
    title = words.joined(
        gettext("Daily leaderboard"),
        date if _is_long_ago(board) else gettext(_HEADINGS[period], date=date),
    )
    page = gettext("page {page} of {pages}", page=number(board.page + 1), pages=number(board.pages))
    footer = words.joined(
        ngettext("par {count} move", "par {count} moves", board.par) if board.par else "",
        closing(board.day) if period is Period.TODAY else "",
        server_streak(board.server_streak),
        page if board.pages > 1 else "",
    )
    best = ngettext("best {count} day counts", "best {count} days count", board.best_days)
    is_a_week = period in (Period.WEEK, Period.LAST_WEEK) and board.best_days < 7
    return lines(bold(title), *rows, small(words.joined(best if is_a_week else "", footer)))
