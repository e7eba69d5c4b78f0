"""A line of a ranking, as the leaderboards and the post write it."""

from bot.model.games import Result
from bot.modes.daily.values import Period, Standing
from bot.presentation import words
from bot.presentation.words import count
from cogs.ui.text import PRIVATE_PLAYER, name

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def standing_line(standing: Standing, period: Period, *, own: bool = False) -> str:
    """Return a place, a name, a score and a streak. Of another's private entry, only the place."""
    earned = standing.score.moves if period.one_day else standing.score.achieved
    # A backslash keeps Discord from renumbering tied places as a list.
    place = (earned and _MEDALS.get(standing.place)) or f"{standing.place}\\."
    if standing.private and not own:
        return f"{place} {PRIVATE_PLAYER}"
    who = f"**{name(standing.name)}** (you)" if own else name(standing.name)
    score = day_score(standing) if period.one_day else _total_score(standing)
    return words.joined(f"{place} {who}", score, f"🔥 {standing.streak}" if standing.streak else "")


def who_is(standing: Standing) -> str:
    return PRIVATE_PLAYER if standing.private else name(standing.name)


def day_score(standing: Standing) -> str:
    cards_home, unassisted, moves = standing.score
    return with_help(Result(cards_home, moves, assisted=not unassisted), standing.helped)


def with_help(ranked: Result, helped: Result | None) -> str:
    """Return a result and, beside it, whatever more was reached with help."""
    reached = _reached(ranked) + (", assisted" if ranked.assisted else "")
    if helped and helped.cards_home > ranked.cards_home:
        return f"{reached} (with help: {_reached(helped)})"
    return reached


def _total_score(standing: Standing) -> str:
    cards, wins, over_par = standing.score
    return words.joined(
        f"{count(cards, 'card')} in {count(standing.days, 'day')}",
        f"{count(wins, 'win')}, {words.against_par(over_par)}" if wins else "",
    )


def server_streak(days: int) -> str:
    return f"server streak 🔥 {count(days, 'day')}" if days else ""


def _reached(result: Result) -> str:
    what = "won" if result.won else f"{result.cards_home} home"
    return f"{what} in {count(result.moves, 'move')}" if result.moves else what
