"""The base of the commands that a way of playing adds to the terminal, as a cog does to Discord."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import ClassVar, Generic, NamedTuple, TypeVar

from bot.service.feature import Feature
from bot.service.mode import Mode
from bot.terminal.conversation import Conversation

Command = Callable[[str], Awaitable[None]]
"""Obeys a command, given the words that follow it."""
F = TypeVar("F", bound=Feature)


class Usage(NamedTuple):
    """A line of `help`: commands as they are typed, and what they are for, marked with `N_`."""

    typed: str
    purpose: str = ""


class Extension(ABC, Generic[F]):
    """The commands of one way of playing, whose calls are its `feature`."""

    kind: type[F]
    usage: ClassVar[Usage]
    introductory: ClassVar[bool] = False
    """Whether `help` lists it before the commands of an ordinary game."""
    dealt_modes: ClassVar[tuple[type[Mode], ...]] = ()
    """The modes that `new` takes by name."""

    def __init__(self, conversation: Conversation) -> None:
        self.conversation = conversation
        self.feature = conversation.service.features[self.kind]

    @abstractmethod
    def commands(self) -> dict[str, Command]:
        """Return each command by the word that is typed for it."""
