"""A leaderboard as a message: for one member, for the channel, and for an admin who strikes."""

from functools import partial

from bot.modes.daily.values import Leaderboard, Period, StrikeList
from bot.presentation import words
from bot.presentation.words import short_date
from cogs.daily.messages import invitation
from cogs.daily.standing_lines import day_score, server_streak, standing_line, who_is
from cogs.ui.buttons import BLUE, GREEN, GREY, PER_ROW, RED, Button, Verb, button_id, page_buttons
from cogs.ui.reply import Reply, lines

_TABS = (
    (Period.TODAY, Period.YESTERDAY, Period.ALL_TIME),
    (Period.WEEK, Period.LAST_WEEK, Period.MONTH, Period.LAST_MONTH),
)
_HEADINGS = {Period.WEEK: "This week", Period.MONTH: "This month"}
_DAY_RULE = "A day is ranked by cards home before any help, then by fewest moves."
_LONGER_RULE = "Ranked by cards home without help, then by wins without help, then against par."


def leaderboard_reply(board: Leaderboard, can_strike: bool = False) -> Reply:
    """Return a leaderboard for the member who asked, with their own place."""
    period = board.period
    rows = [standing_line(each, period, own=each == board.own) for each in board.standings]
    if board.own_struck:
        rows.append("An admin has struck your result from this leaderboard.")
    elif board.own is None:
        rows.append("You have no result here." if rows else "No results.")
    elif board.own not in board.standings:
        rows += ["…", standing_line(board.own, period, own=True)]
    tabs = [
        [_tab(each, chosen=each is period and not _is_long_ago(board)) for each in row]
        for row in _TABS
    ]
    pages = page_buttons(
        board.page,
        board.pages,
        lambda to, label: button_id(Verb.LEADERBOARD, period, to, label, board.day.number),
    )
    actions = []
    if board.standings:
        show = button_id(Verb.SHOW_LEADERBOARD, period, board.page, board.day.number)
        actions.append(Button("Show the channel", show, GREEN))
    if can_strike and board.par:
        strike = button_id(Verb.STRIKE, board.day.number, False, None, board.page)
        actions.append(Button("Strike a result…", strike))
    return Reply(_text(board, rows), [*tabs, pages, actions])


def public_leaderboard(board: Leaderboard) -> Reply:
    rows = [standing_line(each, board.period) for each in board.standings]
    return Reply(_text(board, rows or ["No results."]), [invitation(board.day)], private=False)


def strike_reply(shown: StrikeList, done: str = "") -> Reply:
    """Return a day's ranked or struck results, each with the button that moves it to the others."""
    day, struck = shown.day.number, shown.struck
    verb, style = ("Put back", GREEN) if struck else ("Strike", RED)
    movers = [
        Button(
            f"{verb} {f'private player (line {line})' if s.private else s.name}",
            button_id(Verb.STRIKE, day, struck, game_id, shown.page),
            style,
        )
        for line, (game_id, s) in enumerate(shown.standings.items(), 1)
    ]

    def turn(label: str, to: int | None, to_struck: bool) -> Button:
        turned = button_id(Verb.STRIKE, to or day, to_struck, None, 0, label)
        return Button(label, turned, disabled=to is None)

    other = turn(f"{'Ranked' if struck else 'Struck'} results ({shown.others:,})", day, not struck)
    days = [turn("Earlier day", shown.earlier, struck), turn("Later day", shown.later, struck)]
    pages = page_buttons(
        shown.page, shown.pages, partial(button_id, Verb.STRIKE, day, struck, None)
    )
    rows = [
        words.joined(f"{s.place}\\. {who_is(s)}", "" if s.private else day_score(s))
        for s in shown.standings.values()
    ]
    text = lines(
        done,
        f"**{'Struck' if struck else 'Ranked'} results · {short_date(shown.day.date)}**",
        *(rows or ["There are none."]),
        "-# A struck result leaves the day, the week, the month and all time, until it is put "
        "back. Its player keeps their game and their streak, and sees that it is struck.",
    )
    return Reply(text, [movers[:PER_ROW], movers[PER_ROW:], pages, [other, *days]])


def _tab(period: Period, chosen: bool) -> Button:
    style = BLUE if chosen else GREY
    return Button(period.capitalize(), button_id(Verb.LEADERBOARD, period, 0, "tab"), style)


def _is_long_ago(board: Leaderboard) -> bool:
    return board.period.one_day and board.days_ago > 1


def _text(board: Leaderboard, rows: list[str]) -> str:
    period = board.period
    heading = _HEADINGS.get(period, period.capitalize())
    if _is_long_ago(board):
        heading = short_date(board.day.date)
    elif period.one_day:
        heading += f", {short_date(board.day.date)}"
    footer = words.joined(
        f"par {board.par}" if board.par else "",
        f"closes <t:{board.day.closes_at}:R>" if period is Period.TODAY else "",
        server_streak(board.server_streak),
        f"page {board.page + 1} of {board.pages}" if board.pages > 1 else "",
    )
    rule = f"-# {_DAY_RULE if period.one_day else _LONGER_RULE} {words.DAILY_PAR}"
    return lines(f"**Daily leaderboard · {heading}**", *rows, footer and f"-# {footer}", rule)
