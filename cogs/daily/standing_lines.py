"""The labels of a ranking, as the leaderboards, the post and a shared result write them."""

from bot.i18n import gettext, ngettext, number
from bot.model.games import Result
from bot.modes.daily.ranking_values import Standing
from bot.modes.daily.values import Day
from bot.modes.daily.words import squares
from bot.presentation import words
from cogs.ui.text import PRIVATE_PLAYER, bold, from_now, name

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def standing_line(standing: Standing, *, own: bool = False) -> str:
    """Return a place, a name, a score and a streak. Of another's private entry, only the place."""
    if standing.private and not own:
        return f"{place_of(standing)} {who_is(standing)}"
    who = name(standing.name)
    if own:
        who = gettext("{name} (you)", name=bold(who))
    streak = f"🔥{number(standing.streak)}" if standing.streak else ""
    return words.joined(f"{place_of(standing)} {who}", score_label(standing), streak)


def place_of(standing: Standing) -> str:
    """Return a medal, if the place has one and was earned by more than the deal as it lay."""
    as_it_lay = standing.alone and not (standing.score.moves or standing.outcomes.points)
    medal = _MEDALS.get(standing.place) if standing.points and not as_it_lay else None
    # A backslash keeps Discord from renumbering tied places as a list.
    return medal or f"{standing.place}\\."


def who_is(standing: Standing) -> str:
    return gettext(PRIVATE_PLAYER) if standing.private else name(standing.name)


def score_label(standing: Standing) -> str:
    """Return the points, and what they are made of."""
    alone, outcomes = standing.alone, standing.outcomes
    if not (alone or outcomes):
        days = ngettext("{count} day", "{count} days", standing.days)
        wins = ngettext("{count} win", "{count} wins", standing.score.unassisted)
        return words.joined(
            bold(number(standing.points)), days, wins if standing.score.unassisted else ""
        )
    return words.joined(
        bold(number(standing.points)),
        squares(outcomes) if outcomes else "",
        deal_label(alone, standing.helped) if alone else "",
    )


def _reached(result: Result) -> str:
    """Return how far a game came, and in how many moves."""
    home, moves = result.cards_home, result.moves
    if result.won:
        return ngettext("won in {count} move", "won in {count} moves", moves)
    if moves:
        # Translators: {home} is the number of cards on the foundations.
        return ngettext(
            "{home} home in {count} move", "{home} home in {count} moves", moves, home=home
        )
    return words.home_count(home)


def deal_label(alone: Result, helped: Result | None) -> str:
    """Return how far a deal came and, beside that, whatever more was reached with help."""
    label = _reached(alone)
    if helped is None or helped.cards_home <= alone.cards_home:
        return label
    if helped.won:
        more = gettext("won with help")
    else:
        more = ngettext("{count} home with help", "{count} home with help", helped.cards_home)
    return f"{label} ({more})"


def server_streak(days: int) -> str:
    if not days:
        return ""
    return ngettext("server's streak: {count} day", "server's streak: {count} days", days)


def closing(day: Day) -> str:
    # Translators: {when} is a time from now, such as "in 3 hours".
    return gettext("closes {when}", when=from_now(day.closes_at))
