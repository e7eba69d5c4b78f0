"""A lesson: a tiny position that teaches one idea by being played."""

from dataclasses import dataclass

from bot.engine.goals import Goal
from bot.engine.position import Move, Position


@dataclass(frozen=True, slots=True)
class Lesson:
    """A lesson. Its `title`, `text` and `moral` are messages, for `gettext` to translate."""

    key: str
    """The name under which a player's progress is kept."""
    title: str
    text: str
    """What to know and what to do, shown with the position."""
    start: Position
    goal: Goal
    """Its count of moves is the proven minimum."""
    solution: tuple[Move, ...]
    moral: str
    """What to remember, shown once the goal is reached."""
