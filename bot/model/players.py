"""Who is playing, and how they like it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Caller:
    """Whoever gave a command, and where."""

    id: int
    name: str
    server_id: int | None = None


@dataclass(frozen=True, slots=True)
class Preferences:
    autoplay: bool = True
    four_colour: bool = True
    text_table: bool = False
    private: bool = False


@dataclass(frozen=True, slots=True)
class Posted:
    """A message that the bot sent, and the means to change or remove it later."""

    channel_id: int
    message_id: int
    private: bool
    token: str
    token_at: int
    followup: bool = False
    """The token knows it by its id, not as the first answer."""
