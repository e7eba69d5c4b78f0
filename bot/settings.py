"""The host's settings, from the environment or from `.env` in the working folder."""

# ruff: noqa: PTH111, PTH113 - Path's methods raise for an unknown user and for a barred folder

import io
import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, unquote_plus

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.engine.errors import Refusal, quoted
from bot.files import read_text
from bot.model.outbox import Shards

HOW_TO_GET_A_TOKEN = """\
To play in Discord, make an application at https://discord.com/developers/applications
On its Bot page press Reset Token, and save it in a file named .env as DISCORD_TOKEN=your-token
Then start alleys again, and it will print the link that invites the bot to your server."""

_NAMES = (
    "DISCORD_TOKEN",
    "ALLEYS_DATABASE",
    "ALLEYS_LOG_LEVEL",
    "ALLEYS_SHARDS",
    "ALLEYS_PRIVACY_URL",
)
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_QUOTES = "\"'“”‘’"
_QUOTED_THEN_COMMENT = re.compile(rf"([{_QUOTES}].*?[{_QUOTES}])\s*(?:#.*)?")
# systemd drops the quotes around a value together with the space after them: `value# comment`.
_COMMENT = re.compile(r"(?:^|\s)#.*|#\s.*")
_UNDECODED = re.compile("[\udc80-\udcff]")  # what `surrogateescape` makes of a byte
_PATH_MISTAKES = {
    r"\$[\w{(]|%\w+%|^[%~]|`": "a variable, which Alleys does not expand. Write the path in full",
    r"^#|\.\w+\s*(?:[#;]|\s//)": "a comment. Put that on a line of its own",
    rf"^[{_QUOTES}]|[{_QUOTES}]$": "a stray quote. Remove it",
}
if os.name != "nt":
    _PATH_MISTAKES[r"\\|^[A-Za-z]:"] = "a Windows path. Give one of this system"

# Its warning of a bad line would only repeat ours, with the wrong number.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class BadSetting(Refusal):
    """Its message names the setting, and never holds a secret."""


@dataclass(frozen=True, slots=True)
class Settings:
    """The host's settings, checked."""

    token: str = field(repr=False)
    database: str = field(repr=False)
    log_level: int
    shards: Shards | None
    """None leaves their number to Discord, and runs them all."""
    privacy_url: str | None = None
    """The host's own page on privacy, and on how to reach them."""

    @property
    def secrets(self) -> list[str]:
        """What must never reach a log."""
        found = [self.token]
        for pattern in (r"://[^:]*:(.*)@", r"[?&](?:ssl)?password=([^&]*)"):
            for password in re.findall(pattern, self.database):
                found += [password, unquote(password), unquote_plus(password)]
        return [secret for secret in found if secret]


def read_settings() -> Settings:
    """The environment wins over the file. An empty value counts as none."""
    saved = _read_file(Path(".env"))
    # Only in the file: container platforms put names of their own in the environment.
    for name in saved:
        if name.startswith("ALLEYS_") and name not in _NAMES:
            raise BadSetting(f"{quoted(name)} in .env is not one of {', '.join(_NAMES)}.")
    given = {name: os.environ.get(name, "").strip() for name in _NAMES}
    values = {
        name: value
        for name in _NAMES
        if (value := _unquoted(_uncommented(given[name])) or _unquoted(saved.get(name, "")))
    }
    level = values.get("ALLEYS_LOG_LEVEL", "INFO").upper()
    if level not in _LOG_LEVELS:
        raise BadSetting(
            f"ALLEYS_LOG_LEVEL is one of {', '.join(_LOG_LEVELS)}, not {quoted(level)}."
        )
    return Settings(
        token=_token(values.get("DISCORD_TOKEN", "")),
        database=_database(values.get("ALLEYS_DATABASE"), given["ALLEYS_DATABASE"]),
        log_level=logging.getLevelNamesMapping()[level],
        shards=_shards(values["ALLEYS_SHARDS"]) if "ALLEYS_SHARDS" in values else None,
        privacy_url=_privacy_url(values.get("ALLEYS_PRIVACY_URL")),
    )


def _read_file(path: Path) -> Mapping[str, str]:
    """A line at a time, so that a bad one is named and a stray quote swallows no other."""
    if not path.is_file():
        if Path(f"{path}.txt").is_file():
            raise BadSetting(f"The settings were saved as {path}.txt. Rename that file to {path}.")
        return {}
    values = {}
    for number, line in enumerate(read_text(path, errors="surrogateescape").splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        # With no expanding of `${...}`, which a password may well hold.
        parsed = dotenv_values(stream=io.StringIO(line), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        if value is None:
            raise BadSetting(f"Line {number} of {path} is not of the form NAME=value.")
        name = name.upper()
        if _UNDECODED.search(name + value if name in _NAMES else name):
            raise BadSetting(
                f"Line {number} of {path} has a character that is not UTF-8, in {quoted(name)}. "
                "Save the file as UTF-8."
            )
        if not name.isprintable():
            raise BadSetting(f"Line {number} of {path} has an invisible character in its name.")
        if value:
            values[name] = value
    return values


def _uncommented(value: str) -> str:
    """Drop a trailing comment, which systemd and `docker --env-file` pass on with the value."""
    match = _QUOTED_THEN_COMMENT.fullmatch(value)
    return match[1] if match else _COMMENT.sub("", value)


def _unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1].strip() if value[1:] and {value[0], value[-1]} <= set(_QUOTES) else value


def _token(value: str) -> str:
    token = re.sub(r"^bot\s+", "", value, flags=re.IGNORECASE)
    if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
        raise BadSetting(
            "DISCORD_TOKEN holds a space or a symbol that no token has. Copy it again."
        )
    return token


def _database(value: str | None, in_environment: str) -> str:
    """The URL or the file that is meant. `in_environment` still has its comment, if any."""
    location = _location(value)
    if _uncommented(in_environment) != in_environment:
        # A `#` may be part of a name, and a file that has the whole for its name may hold games.
        whole = os.path.expanduser(_unquoted(in_environment))
        if os.path.isfile(whole):
            if os.path.isfile(location):
                raise BadSetting(
                    f"ALLEYS_DATABASE could mean “{location}” or “{whole}”, and both exist. "
                    "Move away the one that you do not want, with any -wal and -shm files."
                )
            return whole
        if "://" not in location and not Path(location).suffix and not os.path.isfile(location):
            raise BadSetting(
                "ALLEYS_DATABASE has a # that may begin a comment. Put a comment on a line of its "
                "own. If the # is part of the path, make an empty file there first."
            )
    if "://" not in location and not os.path.isfile(location):
        _check_new_path(location)
    return location


def _check_new_path(path: str) -> None:
    """Refuse to begin an empty database under a name that was hardly meant."""
    for pattern, mistake in _PATH_MISTAKES.items():
        if re.search(pattern, path):
            raise BadSetting(
                f"ALLEYS_DATABASE names no file, and seems to hold {mistake}. "
                f"If “{path}” really is the name, make an empty file there first."
            )


def _location(value: str | None) -> str:
    if value is None:
        return str(user_data_path("alleys", appauthor=False) / "alleys.db")
    if re.search(r"[\x00-\x1f]", value):
        raise BadSetting(
            "ALLEYS_DATABASE holds a control character. In double quotes a backslash begins one, "
            "so put a Windows path in single quotes."
        )
    # A mistyped URL must not become a new, empty file with a password for its name.
    if not re.search(r"://|^(postgres(ql)?|sqlite)(:|//)|\b(host|password)=", value, re.IGNORECASE):
        return os.path.expanduser(value)
    if not value.startswith(("postgresql://", "postgres://")):
        raise BadSetting("ALLEYS_DATABASE is a file path or a postgresql:// URL.")
    return value


def _privacy_url(value: str | None) -> str | None:
    if value is None or re.fullmatch(r"https?://[^\s<>]{1,400}", value):
        return value
    raise BadSetting(f"ALLEYS_PRIVACY_URL is a link that begins https://, not {quoted(value)}.")


def _shards(value: str) -> Shards:
    if match := re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?/(\d{1,5})", value.replace(" ", "")):
        shards = Shards(int(match[1]), int(match[2] or match[1]), int(match[3]))
        if shards.first <= shards.last < shards.total:
            return shards
    raise BadSetting(
        f"ALLEYS_SHARDS is a range and a total, such as 0-3/8 for the first four shards of eight, "
        f"not {quoted(value)}."
    )
