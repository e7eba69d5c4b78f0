"""The ways in which a request is turned down. Each message is written for the player."""

from collections.abc import Sequence


class Refusal(Exception):
    """A request that was turned down, with nothing changed."""


class NotUnderstood(Refusal):
    """Text that is no move, deal number or board."""


class Illegal(Refusal):
    """A move that is against the rules."""


class Ambiguous(Refusal):
    """Text that could mean several legal things."""

    def __init__(self, message: str, readings: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.readings = tuple(readings)
        """Each thing that it could mean, as text that reads one way only."""


class OverLimit(Refusal):
    """More text or more moves than a game holds."""


def quoted(text: str, most: int = 24) -> str:
    """A short, printable excerpt of what someone typed, to name it in a message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:most])
    return f"“{shown}{'…' if len(text) > most else ''}”"
