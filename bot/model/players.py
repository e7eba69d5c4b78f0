"""Players, their preferences, and their seats at games."""

from dataclasses import dataclass
from typing import NamedTuple, NewType

from bot.i18n import ENGLISH
from bot.model.games import GameVersion


@dataclass(frozen=True, slots=True)
class Caller:
    """The player who gave a command, and where they gave it."""

    id: int
    name: str
    server_id: int | None = None
    channel_id: int | None = None
    moderator: bool = False
    """Whether they can manage messages there."""
    looking_at: GameVersion | None = None
    """What the channel's shared table showed when they gave it."""
    username: str = ""
    shard_key: int = 0
    """Says which process serves their channel, even in a server that has not added Alleys."""
    in_private: bool = False
    """Whether they pressed a button on a page that only they can see."""
    by_name: bool = False
    """Whether they have agreed that this request may name them, though they play in private."""

    @property
    def place_id(self) -> int | None:
        """Where their name is theirs: in their server or, outside one, in their channel."""
        return self.server_id or self.channel_id


ONLOOKER = Caller(0, "")
"""Stands for a reader who has no seat at any game."""


@dataclass(frozen=True, slots=True)
class Preferences:
    """A player's settings."""

    autoplay: bool = True
    four_colour: bool = True
    text_table: bool = False
    private: bool = False
    remind: bool = False
    coach: bool | None = None
    """None leaves it on in gentle games and the first few of a new level, and off in others."""
    language: str | None = None
    """None follows their Discord."""


class Spoken(NamedTuple):
    """The codes of the language that a player has chosen, and of the one that they last used."""

    language: str | None = None
    last_language: str = ENGLISH.code


Slot = NewType("Slot", str)
"""A kind of game of which a player keeps one at a time. A new one replaces the last."""
OWN_SLOT = Slot("own")


@dataclass(frozen=True, slots=True)
class Seat:
    """A player at a game."""

    player_id: int
    name: str
    """What the player is called in the place of `place_id`. Empty if that may not be shown."""
    preferences: Preferences
    number: int = 0
    """Stands for the player in the game's history, as the author of their turns."""
    slot: Slot | None = None
    """None once the game has been replaced, and in modes that use no slot."""
    in_play: bool = False
    """Whether this is the game that follows the player. True for one seat of a player."""
    helped: bool = False
    """Whether the player has had help with this game's deal, here or in another game."""
    place_id: int | None = None
    """A server or, outside one, a channel."""
    named: bool = False
    """Whether the player has agreed to be named at this game, though they play in private."""
    hidden: bool = False
    """Whether the game was begun on a private page, and has not been shown to a channel since."""
    guided: bool = False
    """Whether it is among their first few games of its mode and variant, which have a guide."""
    at_hand: bool = False
    """Whether it is stored as in play, and as the table that they last saw where they are now."""
    moderator: bool = False
    """Whether the player can manage messages where they are now. It is not stored."""

    @property
    def may_be_named(self) -> bool:
        return self.named or not self.preferences.private
