"""The ways in which a request is turned down."""

from collections.abc import Sequence
from typing import Any, Self

from bot.i18n import gettext, ngettext

Message = str | tuple[str, str]
"""What `N_` or `Nn_` has marked."""


class Refusal(Exception):
    """A request that was turned down, with nothing changed.

    It holds a message and its arguments, and is put into words only by `str`. A subclass that has
    one message gives it as `message`. One with two forms chooses by the argument `count`.
    An argument may be another refusal, as the reason in `Line {line}: {reason}` is.
    """

    message: Message
    notes: tuple["Refusal", ...] = ()
    """Further sentences, which follow the message."""

    def __init__(self, message: Message | None = None, /, **arguments: Any) -> None:
        self.message, self.arguments = message or self.message, arguments
        super().__init__(self.message)

    def followed_by(self, *notes: "Refusal | None") -> Self:
        """Add these to the notes, leaving out any None, and return the refusal."""
        self.notes += tuple(note for note in notes if note is not None)
        return self

    def __str__(self) -> str:
        return " ".join([self._sentence(), *map(str, self.notes)])

    def _sentence(self) -> str:
        if isinstance(self.message, str):
            return gettext(self.message, **self.arguments)
        return ngettext(*self.message, self.arguments["count"], **self.arguments)


class NotUnderstood(Refusal):
    """Text that is no move, deal number or board."""


class Illegal(Refusal):
    """A move that is against the rules."""


class Ambiguous(Refusal):
    """Text that could mean several legal things."""

    def __init__(self, message: Message, readings: Sequence[str] = (), /, **arguments: Any) -> None:
        super().__init__(message, **arguments)
        self.readings = tuple(readings)
        """Each thing that it could mean, as text that reads one way only."""


class OverLimit(Refusal):
    """More text or more moves than a game holds."""


def quoted(text: str, most: int = 24) -> str:
    """A short, printable excerpt of what someone typed, to name it in a message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:most])
    return gettext("“{text}”", text=shown + "…" if len(text) > most else shown)
