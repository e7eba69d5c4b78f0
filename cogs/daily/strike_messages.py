"""What a moderator is shown: a day's results, and the members who are out of the rankings."""

from collections.abc import Callable
from math import ceil

from bot.i18n import gettext, ngettext, number
from bot.modes.daily.moderation import StrikeList
from bot.modes.daily.ranking_values import Evidence, ExcludedMember, Period, Standing
from bot.presentation import words
from bot.presentation.words import isolated
from cogs.daily.buttons import csv_button
from cogs.daily.presses import Exclude, ExcludePicked, ListExcluded, ListResults, MoveResult
from cogs.daily.standing_lines import deal_label, who_is
from cogs.ui.buttons import PER_MENU, PER_ROW, Button, Menu, Picker, Rows, page_buttons
from cogs.ui.presses import Nothing
from cogs.ui.reply import LONGEST_CONTENT, Reply, lines
from cogs.ui.text import bold, plain, small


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
    excluders = [
        Button(
            _label(line, None if standing.private else standing.name),
            Exclude(day, struck, shown.page, visit_id).id,
        )
        for line, (visit_id, standing) in enumerate(shown.standings.items(), 1)
    ]
    out = gettext("Members out ({count})", count=number(shown.excluded))
    last = [*pages, Button(out, ListExcluded(day, 0).id), csv_button(Period.TODAY, day)]
    menu = Menu(gettext("Take a member out of all rankings"), excluders) if excluders else ()
    rows: Rows = [movers[:PER_ROW], movers[PER_ROW:], menu, _other_lists(shown), last]
    if len(text := lines(done, _text(shown, _score))) > LONGEST_CONTENT:
        text = lines(done, _text(shown, _points))
    return Reply(text, rows)


def excluded_reply(members: list[ExcludedMember], day: int, page: int, done: str = "") -> Reply:
    """Return the members who are out of the rankings, with a menu that puts one back."""
    pages = max(ceil(len(members) / PER_MENU), 1)
    page = min(page, pages - 1)
    listed = list(enumerate(members, 1))[page * PER_MENU :][:PER_MENU]
    options = [
        Button(_label(line, each.name), ListExcluded(day, page, each.id).id)
        for line, each in listed
    ]
    turning = page_buttons(page, pages, lambda to, _: ListExcluded(day, to).id)
    back = Button(gettext("Back"), ListResults(day, False, 0).id)
    text = lines(
        done,
        bold(gettext("Out of the rankings")),
        *([plain(each.label) for each in options] or [gettext("There are none.")]),
    )
    put_back = Menu(gettext("Put a member back"), options) if options else ()
    take_out = Picker(
        gettext("Take a member out of all rankings"), ExcludePicked(day).id, "members"
    )
    return Reply(text, [put_back, take_out, [*turning, back]])


def _label(line: int, name: str | None) -> str:
    return isolated(name) if name else gettext("A private player (line {line})", line=line)


def _evidence(evidence: Evidence) -> str:
    """Return the facts, with no word on what they mean."""
    puzzles, deal, typed = evidence
    return words.joined(
        "" if puzzles is None else gettext("puzzles in {time}", time=words.clock(puzzles)),
        "" if deal is None else gettext("deal in {time}", time=words.clock(deal)),
        ngettext("{count} move typed at once", "{count} moves typed at once", typed)
        if typed
        else "",
    )


def _text(shown: StrikeList, score: Callable[[Standing], str]) -> str:
    title = gettext("Removed results") if shown.struck else gettext("Ranked results")
    rows = [
        lines(
            words.joined(f"{each.place}\\. {who_is(each)}", "" if each.private else score(each)),
            small(_evidence(shown.evidence[visit_id])) if visit_id in shown.evidence else "",
        )
        for visit_id, each in shown.standings.items()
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


def _points(standing: Standing) -> str:
    return bold(number(standing.points))


def _score(standing: Standing) -> str:
    return words.joined(
        _points(standing), deal_label(standing.alone, None) if standing.alone else ""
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
