"""The labels of a ranking, as the leaderboards, the post and a shared result write them."""

from bot.i18n import gettext, listing, ngettext, number
from bot.model.games import Result
from bot.modes.daily.values import Day, Period, Standing
from bot.presentation import words
from cogs.ui.text import PRIVATE_PLAYER, bold, from_now, name

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def standing_line(standing: Standing, period: Period, *, own: bool = False) -> str:
    """Return a place, a name, a score and a streak. Of another's private entry, only the place."""
    earned = standing.score.moves if period.one_day else standing.score.achieved
    # A backslash keeps Discord from renumbering tied places as a list.
    place = (earned and _MEDALS.get(standing.place)) or f"{standing.place}\\."
    if standing.private and not own:
        return f"{place} {who_is(standing)}"
    who = name(standing.name)
    if own:
        who = gettext("{name} (you)", name=bold(who))
    return words.joined(
        f"{place} {who}",
        score_label(standing),
        f"🔥 {number(standing.streak)}" if standing.streak else "",
    )


def who_is(standing: Standing) -> str:
    return gettext(PRIVATE_PLAYER) if standing.private else name(standing.name)


def score_label(standing: Standing) -> str:
    alone = standing.alone
    return with_help(reached(alone), alone, standing.helped) if alone else _total_score(standing)


def reached(result: Result) -> str:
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


def with_help(label: str, ranked: Result, helped: Result | None) -> str:
    """Return the label of a ranked result and, beside it, whatever more was reached with help."""
    if helped is None or helped.cards_home <= ranked.cards_home:
        return label
    if helped.won:
        more = ngettext(
            "with help: won in {count} move", "with help: won in {count} moves", helped.moves
        )
    else:
        more = ngettext(
            "with help: {home} home in {count} move",
            "with help: {home} home in {count} moves",
            helped.moves,
            home=helped.cards_home,
        )
    return f"{label} ({more})"


def server_streak(days: int) -> str:
    if not days:
        return ""
    return ngettext("a winner {count} day running", "a winner {count} days running", days)


def closing(day: Day) -> str:
    # Translators: {when} is a time from now, such as "in 3 hours".
    return gettext("closes {when}", when=from_now(day.closes_at))


def _total_score(standing: Standing) -> str:
    cards, wins, over_par = standing.score
    days = ngettext("{count} day", "{count} days", standing.days)
    # Translators: {days} is a number of days, such as "3 days".
    total = ngettext("{count} card in {days}", "{count} cards in {days}", cards, days=days)
    won = [ngettext("{count} win", "{count} wins", wins), words.against_par(over_par)]
    return words.joined(total, listing(won, "unit") if wins else "")
