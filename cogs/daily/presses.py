"""The presses of the daily. A day is given by its number in the server."""

from cogs.ui.press import Press


class PlayDaily(Press, verb="daily", command="daily"):
    pass


class Remind(Press, verb="remind", command="settings"):
    """Turns a player's reminders on or off."""

    on: bool


class PostHere(Press, verb="post", command="setup"):
    """Starts the server's daily post in the channel where it is pressed."""
