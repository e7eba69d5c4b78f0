"""What a button does, as a typed value that is written into its id and read back from it.

An id says all that its press needs, so buttons outlive the process.
"""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from bot.engine.deals import LAST_DEAL
from bot.engine.variants import VARIANTS, Variant
from bot.model.games import GameVersion

LONGEST_ID = 100
_FORMAT = "a1"

# A number's type gives the values that it may have, since an id comes from outside.
Id = Annotated[int, range(2**63)]
Count = Annotated[int, range(2**31)]
DealNumber = Annotated[int, range(1, LAST_DEAL + 1)]
OnePart = Annotated[str, "text that has no colon"]
ModeName = Annotated[str, "at most 12 letters"]


class UnknownButton(Exception):
    """An id is not one that this release writes. It has whatever could still be told from it."""

    def __init__(self, custom_id: str) -> None:
        _, verb, first, *_ = (*custom_id.split(":"), "", "")
        self.command = _BY_VERB.get(verb, Press).command
        self.game_id = (
            int(first) if first.isdecimal() and len(first) < 20 and int(first) < 2**63 else None
        )
        """What may be the id of a game."""


@dataclass_transform(frozen_default=True)
class Press:
    """The base of every kind of press. A subclass names its verb, and declares its fields.

    Old messages hold these ids, so a kind whose fields change takes a new verb. Only a last field
    may be free text, or another press.
    """

    verb: ClassVar[str]
    command: ClassVar[str] = "help"
    """The slash command that leads to the same place, for when an id is not understood."""
    field_types: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, verb: str = "", command: str = "") -> None:
        dataclass(frozen=True)(cls)
        cls.verb, cls.command = verb, command or cls.command
        hints = get_type_hints(cls, include_extras=True)
        cls.field_types = {n: t for n, t in hints.items() if get_origin(t) is not ClassVar}
        if verb:
            # discord.py runs an extension's module anew at each load, so only the name tells.
            if repr(holder := _BY_VERB.get(verb, cls)) != repr(cls):
                raise TypeError(f"{cls} and {holder} have the same verb, {verb!r}")
            _BY_VERB[verb] = cls

    @property
    def id(self) -> str:
        return f"{_FORMAT}:{_written(self)}"


_BY_VERB: dict[str, type[Press]] = {}


def declared_kinds() -> list[type[Press]]:
    """Return every kind of press that has a verb, in the modules that have been loaded."""
    return list(_BY_VERB.values())


def read_press(custom_id: str) -> Press:
    """Return the press that an id stands for, or raise `UnknownButton`."""
    parts = deque(custom_id.split(":"))
    if len(custom_id) <= LONGEST_ID and parts.popleft() == _FORMAT:
        with suppress(LookupError, ValueError):
            press = _read_press(parts)
            if not parts:
                return press
    raise UnknownButton(custom_id)


def _written(value: object) -> str:
    match value:
        case Press():
            return ":".join([value.verb, *(_written(getattr(value, n)) for n in value.field_types)])
        case GameVersion(game_id, revision):
            return f"{game_id}:{revision}"
        case Variant():
            return value.key
        case bool():
            return str(int(value))
    return "" if value is None else str(value)


def _read_press(parts: deque[str]) -> Press:
    kind = _BY_VERB[parts.popleft()]
    fields = kind.field_types
    values = []
    for number, type_ in enumerate(fields.values(), 1):
        if type_ is str and number == len(fields) and parts:
            parts.append(":".join(parts.popleft() for _ in range(len(parts))))
        values.append(_read(type_, parts))
    return kind(*values)


def _read(type_: Any, parts: deque[str]) -> object:
    if get_origin(type_) in (Union, UnionType):
        (present,) = set(get_args(type_)) - {NoneType}
        return _read(present, parts) if parts[0] else parts.popleft() or None
    if type_ is Press:
        return _read_press(parts)
    if type_ is GameVersion:
        return GameVersion(_number(Id, parts.popleft()), _number(Count, parts.popleft()))
    if type_ is date:
        return date.fromisoformat(parts.popleft())
    if type_ in (str, OnePart, ModeName):
        return parts.popleft()
    if get_origin(type_) is Annotated:
        return _number(type_, parts.popleft())
    return _choices(type_)[parts.popleft()]


def _number(type_: Any, text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) in get_args(type_)[1]):
        raise ValueError(text)
    return int(text)


@cache
def _choices(type_: Any) -> Mapping[str, object]:
    """Return each value of a flag, a variant, a `StrEnum` or a `Literal`, by its text."""
    if get_origin(type_):
        return {str(value): value for value in get_args(type_)}
    if issubclass(type_, StrEnum):
        return {member.value: member for member in type_}
    named: dict[type, Mapping[str, object]] = {
        bool: {"0": False, "1": True},
        Variant: VARIANTS,
    }
    return named[type_]
