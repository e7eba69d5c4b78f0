"""Buttons, and their ids. An id says all that its press needs, so buttons outlive the process."""

from collections import deque
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple, TypeVar

import discord

from bot.i18n import gettext
from bot.model.games import GameVersion
from cogs.ui.press import UnknownButton

T = TypeVar("T")
GREY, BLUE = discord.ButtonStyle.secondary, discord.ButtonStyle.primary
GREEN, RED = discord.ButtonStyle.success, discord.ButtonStyle.danger
LONGEST_ID, PER_ROW = 100, 5
_VERSION = "a1"
_LARGEST_ID, _LARGEST_COUNT = 2**63 - 1, 2**31 - 1


class Verb(StrEnum):
    """What a button does. Old messages hold these, so each keeps its meaning and its arguments."""

    NOTHING = "-"
    TAP = "tap"
    MOVE = "move"
    PICK = "pick"
    PUT_DOWN = "down"
    TYPE = "type"
    TYPED = "typed"
    UNDO = "undo"
    REDO = "redo"
    RETRY = "retry"
    REWIND = "rewind"
    HINT = "hint"
    HINT_ANYWAY = "hint!"
    RESIGN_ANYWAY = "resign!"
    EDIT_PLAN = "edit"
    PLAN_EDITED = "edited"
    RUN_PLAN = "run"
    NEW = "new"
    SAME_DEAL = "deal"
    TRY_AGAIN = "again"
    CANCEL = "cancel"
    RESUME = "resume"
    DAILY = "daily"
    SHARE = "share"
    LEADERBOARD = "board"
    REVIEW = "review"
    REVIEW_ANYWAY = "review!"
    STEP = "step"
    REPLAY = "replay"
    REPLAY_REVIEW = "line"
    HISTORY = "history"
    EXPORT = "export"
    FORGET = "forget"
    SETTING = "set"
    HELP = "help"
    SHOW_STATS = "stats!"
    PUZZLE = "puzzle"
    SOLUTION = "solution"
    CHALLENGE = "dare"
    TRY_PUZZLE = "try"
    LESSON = "learn"
    TOGETHER = "together"
    RESIGN = "resign"
    JOIN_RACE = "join"
    CLOSE_RACE = "close"
    REMATCH = "rematch"
    RACE_TABLE = "mine"
    SHOW_LEADERBOARD = "board!"
    STRIKE = "strike"
    PAST_DAILY = "past"
    POST_HERE = "post"
    REMIND = "remind"
    RACE = "race"
    CALL_OFF = "off"
    UNHIDE = "show"
    BY_NAME = "named"
    IN_PUBLIC = "pub"


_VERBS = {verb.value: verb for verb in Verb}


class Button(NamedTuple):
    """The description of a button, from which `Reply` makes discord.py's own."""

    label: str
    custom_id: str
    style: discord.ButtonStyle = GREY
    disabled: bool = False
    url: str | None = None
    """Where a link button leads. Such a button has an empty `custom_id`."""


def button_id(verb: Verb, *arguments: object) -> str:
    """Write a button's id. None is written as nothing, and a flag as 0 or 1."""
    written = ("" if a is None else int(a) if isinstance(a, bool) else a for a in arguments)
    return ":".join(map(str, (_VERSION, verb, *written)))


def wrapped(verb: Verb, custom_id: str) -> str:
    """Write the id of a button that does what another does, on the terms that `verb` names."""
    return button_id(verb, custom_id.removeprefix(f"{_VERSION}:"))


def page_buttons(page: int, pages: int, id_of: Callable[[int, str], str]) -> list[Button]:
    """Return Previous and Next. `id_of` is given the page, and a tag that keeps the ids apart."""
    turns = ((gettext("Previous"), "previous", page - 1), (gettext("Next"), "next", page + 1))
    return [
        Button(label, id_of(max(to, 0), tag), disabled=not 0 <= to < pages)
        for label, tag, to in turns
        if pages > 1
    ]


class ButtonId:
    """Reads a button's id, one argument at a time. What does not fit raises `UnknownButton`."""

    def __init__(self, custom_id: str) -> None:
        self._id = custom_id
        self._parts = deque(custom_id.split(":"))
        if self.text() != _VERSION:
            raise UnknownButton(self._id)
        self.verb = self.one_of(_VERBS)

    @property
    def has_more(self) -> bool:
        return bool(self._parts)

    def text(self) -> str:
        if not self.has_more:
            raise UnknownButton(self._id)
        return self._parts.popleft()

    def rest(self) -> str:
        """Return all that is left, as one text that may hold any character."""
        return ":".join(self._parts)

    def inner(self) -> str:
        """Return the id that `wrapped` was given."""
        return f"{_VERSION}:{self.rest()}"

    def one_of(self, choices: Mapping[str, T]) -> T:
        part = self.text()
        if part not in choices:
            raise UnknownButton(self._id)
        return choices[part]

    def flag(self) -> bool:
        return self.one_of({"0": False, "1": True})

    def optional_number(self, largest: int = _LARGEST_ID) -> int | None:
        part = self.text()
        if part and not (part.isascii() and part.isdigit() and int(part) <= largest):
            raise UnknownButton(self._id)
        return int(part) if part else None

    def number(self, largest: int = _LARGEST_COUNT) -> int:
        number = self.optional_number(largest)
        if number is None:
            raise UnknownButton(self._id)
        return number

    def game_id(self) -> int:
        return self.number(_LARGEST_ID)

    def version(self) -> GameVersion:
        return GameVersion(self.game_id(), self.number())
