"""The presses of the daily. A day is given by its number in the server."""

from datetime import date
from typing import Literal

from bot.modes.daily.ranking_values import Period
from bot.modes.daily.values import Part
from cogs.ui.press import Count, Id, Press

WayBack = Literal["watch", "watch!", "review", "play"]
"""`watch!` is `watch`, by a player who has agreed that it counts as help."""


class OpenPart(Press, verb="part", command="daily"):
    part: Part
    on: date | None = None
    """None is the day of the press."""


class NextPuzzle(Press, verb="onward", command="daily"):
    game_id: Id


class ShareResult(Press, verb="share", command="daily"):
    """Shows the channel the result of the day that a game is part of."""

    game_id: Id


class CopyResult(ShareResult, verb="copy"):
    """Gives the player that result as text."""


class LookBack(Press, verb="past", command="daily"):
    """Leads from a post to a day that has closed."""

    day: Count
    way: WayBack


class Remind(Press, verb="remind", command="settings"):
    """Turns a player's reminders on or off."""

    on: bool


class PostHere(Press, verb="post", command="setup"):
    """Starts the server's daily post in the channel where it is pressed."""


class ShowPeriod(Press, verb="period", command="leaderboard"):
    """A leaderboard's tab. The period is as it is meant on the day of the press."""

    period: Period


class ShowPage(Press, verb="board", command="leaderboard"):
    """Shows a page of the leaderboard of the period that holds a day."""

    period: Period
    page: Count
    way: Literal["open", "turn"]
    """`open` answers with a new message, and `turn` changes the one that was pressed."""
    day: Count


class PublishPage(Press, verb="board!", command="leaderboard"):
    """Shows the channel such a page."""

    period: Period
    page: Count
    day: Count


class ListResults(Press, verb="strike", command="leaderboard"):
    """Shows an admin a page of a day's ranked results, or of its struck ones."""

    day: Count
    struck: bool
    page: Count


class MoveResult(ListResults, verb="strike!"):
    """The same, after one of them has been struck or put back."""

    visit_id: Id


class Exclude(ListResults, verb="exclude"):
    """The same, after the player of one of them has been taken out of all rankings."""

    visit_id: Id


class ListExcluded(Press, verb="out", command="leaderboard"):
    """Shows a moderator the members who are out of the rankings, after putting any one back."""

    day: Count
    page: Count
    putting_back: Id | None = None


class ExcludePicked(Press, verb="out?", command="leaderboard"):
    """Takes out the member who was picked, who need not have a result in the daily."""

    day: Count


class Download(Press, verb="csv", command="leaderboard"):
    period: Period
    day: Count


class SwitchPing(Press, verb="ping", command="daily"):
    """Takes or drops the role that the day's post pings."""


class TakeCrown(Press, verb="crown", command="daily"):
    """Yes, to the champion's role, from a player who plays in private."""

    sunday: Count
    """The number of the last day of the week that they won."""
