"""A leaderboard as a message, for one member or for the channel."""

from bot.i18n import N_, gettext, number
from bot.modes.daily.values import Leaderboard, Period
from bot.presentation import words
from cogs.daily.messages import invitation
from cogs.daily.presses import ListResults, PublishPage, ShowPage, ShowPeriod
from cogs.daily.standing_lines import closing, server_streak, standing_line
from cogs.ui.buttons import Button, page_buttons
from cogs.ui.reply import Reply, lines
from cogs.ui.text import bold, small

_TAB_ROWS = (
    (Period.TODAY, Period.YESTERDAY, Period.ALL_TIME),
    (Period.WEEK, Period.LAST_WEEK, Period.MONTH, Period.LAST_MONTH),
)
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
_DAY_RULE = N_("A day is ranked by cards home before any help, then by fewest moves.")
_LONGER_RULE = N_("Ranked by cards home without help, then by wins without help, then against par.")


def leaderboard_reply(board: Leaderboard, can_strike: bool = False) -> Reply:
    """Return a leaderboard for the member who asked, with their own place."""
    period, day = board.period, board.day.number
    rows = [standing_line(each, period, own=each == board.own) for each in board.standings]
    if board.own_struck:
        rows.append(gettext("An admin has taken your result off this leaderboard."))
    elif board.own is None:
        rows.append(gettext("You have no result here.") if rows else gettext("No results."))
    elif board.own not in board.standings:
        rows += ["…", standing_line(board.own, period, own=True)]
    tabs = [
        [_tab(each, chosen=each is period and not _is_long_ago(board)) for each in row]
        for row in _TAB_ROWS
    ]
    pages = page_buttons(
        board.page, board.pages, lambda to, _: ShowPage(period, to, "turn", day).id
    )
    actions = []
    if board.standings:
        publish = PublishPage(period, board.page, day)
        actions.append(Button(gettext("Show the channel"), publish.id))
    if can_strike and board.par:
        ranked = ListResults(day, struck=False, page=board.page)
        actions.append(Button(gettext("Remove a result…"), ranked.id))
    return Reply(_text(board, rows), [*tabs, pages, actions])


def public_leaderboard(board: Leaderboard) -> Reply:
    rows = [standing_line(each, board.period) for each in board.standings]
    text = _text(board, rows or [gettext("No results.")])
    return Reply(text, [invitation(board.day)], private=False)


def _tab(period: Period, chosen: bool) -> Button:
    return Button(gettext(_TABS[period]), ShowPeriod(period).id, disabled=chosen)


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
        gettext("par {par}", par=number(board.par)) if board.par else "",
        closing(board.day) if period is Period.TODAY else "",
        server_streak(board.server_streak),
        page if board.pages > 1 else "",
    )
    rule = gettext(_DAY_RULE if period.one_day else _LONGER_RULE)
    return lines(bold(title), *rows, small(footer), small(rule))
