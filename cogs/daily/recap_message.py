"""A week's recap as a message."""

from functools import partial

from bot.i18n import day_and_month, gettext, listing, ngettext, number
from bot.modes.daily.ranking_values import Period, Standing
from bot.modes.daily.recap_picture import STEPS, Mention, Step, draw_recap
from bot.modes.daily.recaps import Recap
from bot.modes.daily.store.recaps import Award
from bot.presentation.words import isolated, joined
from bot.render.labels import legibly
from bot.render.lettering import drawn_name
from cogs.daily.presses import ShowPage
from cogs.daily.standing_lines import who_is
from cogs.ui.buttons import Button
from cogs.ui.reply import Attachment, Reply, lines
from cogs.ui.text import bold, plain


def recap_reply(recap: Recap, can_attach: bool = True) -> Reply:
    """Return the recap as a picture whose alt text says the same, or else as that text."""
    title = _title(recap)
    told = _told(recap)
    week = ShowPage(Period.LAST_WEEK, 0, "open", max(recap.sunday.number, 0))
    buttons = [[Button(gettext("Leaderboard"), week.id)]]
    headline = joined(f"🏆 {bold(title)}", _champions(recap))
    if not (can_attach and recap.podium):
        return Reply(lines(headline, *map(plain, told)), buttons, private=False)
    image = Attachment("week.png", _picture(recap), lines(*told))
    in_text = partial(recap_reply, recap, False)
    return Reply(headline, buttons, image, private=False, in_text=in_text, news_in_picture=True)


def _title(recap: Recap) -> str:
    return gettext("The week of {date}", date=day_and_month(recap.monday))


@legibly()
def _picture(recap: Recap) -> bytes:
    steps = [_step(*each) for each in zip(recap.podium, recap.usernames, strict=True)]
    mentions = [
        *_also_placed(steps[STEPS:], recap.unnamed),
        *(Mention(what, _drawn(a.name, a.username), figure) for what, a, figure in _awards(recap)),
    ]
    players = ngettext("{count} player", "{count} players", recap.players)
    return draw_recap(joined("Alleys", _title(recap)), players, steps[:STEPS], mentions)


def _champions(recap: Recap) -> str:
    names = [who_is(each) for each in recap.podium if each.place == 1]
    if not names:
        return gettext("No results.")
    listed = listing(names, "unit")
    if recap.unnamed and recap.podium[-1].place == 1:
        listed = f"{listed} {_more(recap.unnamed)}"
    return ngettext("Champion: {names}", "Champions: {names}", len(names), names=listed)


def _more(count: int) -> str:
    return ngettext("and {count} more", "and {count} more", count) if count else ""


def _also_placed(tied: list[Step], unnamed: int) -> list[Mention]:
    """Return a line for those who share the podium's last place and have no room on it."""
    if not tied:
        return []
    title = gettext("Also #{place}", place=tied[0].place)
    return [Mention(title, listing([each.name for each in tied], "unit"), _more(unnamed))]


def _told(recap: Recap) -> list[str]:
    return [
        *(joined(f"#{each.place} {_name(each)}", _points(each)) for each in recap.podium),
        *([_more(recap.unnamed)] if recap.unnamed else []),
        *(joined(what, isolated(award.name), figure) for what, award, figure in _awards(recap)),
    ]


def _step(standing: Standing, username: str) -> Step:
    drawn = _name(standing) if standing.private else _drawn(standing.name, username)
    return Step(standing.place, drawn, _points(standing))


def _drawn(name: str, username: str) -> str:
    return drawn_name(name, username) or name  # a username is stored only once they play again


def _name(standing: Standing) -> str:
    return gettext("A private player") if standing.private else isolated(standing.name)


def _points(standing: Standing) -> str:
    return "" if standing.private else _in_points(standing.points)


def _in_points(points: int) -> str:
    return ngettext("{count} point", "{count} points", points)


def _awards(recap: Recap) -> list[tuple[str, Award, str]]:
    awards = []
    if best := recap.improved:
        awards.append((gettext("Most improved"), best, f"+{number(best.figure)}"))
    if best := recap.newcomer:
        awards.append((gettext("Best newcomer"), best, _in_points(best.figure)))
    if best := recap.streak:
        days = ngettext("{count} day", "{count} days", best.figure)
        awards.append((gettext("Longest streak"), best, days))
    return awards
