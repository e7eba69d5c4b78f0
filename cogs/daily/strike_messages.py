"""A day's results as a message, for an admin who strikes them or puts them back."""

from bot.i18n import gettext, number
from bot.modes.daily.values import Standing, StrikeList
from bot.presentation import words
from cogs.daily.presses import ListResults, MoveResult
from cogs.daily.standing_lines import score_label, who_is
from cogs.ui.buttons import PER_ROW, Button, page_buttons
from cogs.ui.presses import Nothing
from cogs.ui.reply import Reply, lines
from cogs.ui.text import bold, small


def strike_reply(shown: StrikeList, done: str = "") -> Reply:
    """Return a day's ranked or struck results, each with the button that moves it to the others."""
    day, struck = shown.day.number, shown.struck
    movers = [
        Button(
            _put_back_label(standing, line) if struck else _strike_label(standing, line),
            MoveResult(day, struck, shown.page, visit_id).id,
        )
        for line, (visit_id, standing) in enumerate(shown.standings.items(), 1)
    ]
    pages = page_buttons(shown.page, shown.pages, lambda to, _: ListResults(day, struck, to).id)
    rows = [movers[:PER_ROW], movers[PER_ROW:], pages, _other_lists(shown)]
    return Reply(lines(done, _text(shown)), rows)


def _text(shown: StrikeList) -> str:
    title = gettext("Removed results") if shown.struck else gettext("Ranked results")
    rows = [
        words.joined(f"{each.place}\\. {who_is(each)}", "" if each.private else score_label(each))
        for each in shown.standings.values()
    ]
    rule = gettext(
        "A removed result leaves the day, the week, the month and all time, until it is put "
        "back. Its player keeps their game and their streak, and is told."
    )
    return lines(
        bold(words.joined(title, words.short_date(shown.day.date))),
        *(rows or [gettext("There are none.")]),
        small(rule),
    )


def _strike_label(standing: Standing, line: int) -> str:
    if standing.private:
        return gettext("Remove private player (line {line})", line=line)
    # Translators: to take this player's result off the leaderboards.
    return gettext("Remove {name}", name=standing.name)


def _put_back_label(standing: Standing, line: int) -> str:
    if standing.private:
        return gettext("Put back private player (line {line})", line=line)
    return gettext("Put back {name}", name=standing.name)


def _other_lists(shown: StrikeList) -> list[Button]:
    """Return the buttons that lead to the day's other list, and to the days on either side."""

    def turn(label: str, day: int | None, tag: str) -> Button:
        press = Nothing(tag) if day is None else ListResults(day, shown.struck, 0)
        return Button(label, press.id, disabled=day is None)

    if shown.struck:
        other = gettext("Ranked results ({count})", count=number(shown.others))
    else:
        other = gettext("Removed results ({count})", count=number(shown.others))
    return [
        Button(other, ListResults(shown.day.number, not shown.struck, 0).id),
        turn(gettext("Earlier day"), shown.earlier, "earlier"),
        turn(gettext("Later day"), shown.later, "later"),
    ]
