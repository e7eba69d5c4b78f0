"""Makes a value from a row, by the names and types of its fields."""

from collections.abc import Callable
from datetime import date
from functools import cache
from types import NoneType
from typing import Any, TypeVar, get_args, get_type_hints

from bot.engine.variants import VARIANTS, Variant
from bot.store.database import Row

_Value = TypeVar("_Value")
_Reader = Callable[[Any], object]
# Any other type reads its own column: `bool` SQLite's 0 or 1, `int` a deal, an enum its value.
_READERS: dict[type, _Reader] = {Variant: VARIANTS.__getitem__, date: date.fromisoformat}


def from_row(kind: Callable[..., _Value], row: Row, /, **given: object) -> _Value:
    """Return a dataclass or named tuple. Each field that is not given needs a column."""
    for name, read in _readers(kind).items():
        if name not in given:
            given[name] = None if (stored := row[name]) is None else read(stored)
    return kind(**given)


@cache
def _readers(kind: Callable[..., object]) -> dict[str, _Reader]:
    hints = get_type_hints(kind).items()
    types = {name: get_args(t)[0] if NoneType in get_args(t) else t for name, t in hints}
    return {name: _READERS.get(each, each) for name, each in types.items()}
