"""Replacing one variant's part of a shipped file. The others' lines stay as they are."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from bot.engine.variants import Variant
from bot.modes.learn import catalogue
from bot.solver import shipped


def save_deals(folder: Path, variant: Variant, survey: Mapping[str, object]) -> None:
    path = folder / shipped.FILE_NAME
    _write(path, [_as_json(json.loads(path.read_bytes()) | {variant.key: survey})])


def save_puzzles(folder: Path, variant: Variant, lines: Iterable[str]) -> None:
    path = folder / catalogue.FILE_NAME
    by_key: dict[str, list[str]] = {}
    for line in path.read_text("ascii").splitlines():
        by_key.setdefault(line.split("\t")[1], []).append(line)
    by_key[variant.key] = list(lines)
    _write(path, (line for part in by_key.values() for line in part))


def _as_json(value: object, indent: str = "") -> str:
    """JSON with each list on one line, so that a diff shows which lists changed."""
    if not isinstance(value, Mapping):
        return json.dumps(value)
    inner = indent + "  "
    members = (f"{inner}{json.dumps(key)}: {_as_json(each, inner)}" for key, each in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), "ascii", newline="\n")
