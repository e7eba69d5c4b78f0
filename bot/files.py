"""Reading and writing a user's files, with a refusal that names the cause when that fails."""

import sys
from pathlib import Path

import webencodings

from bot.engine.errors import Refusal
from bot.i18n import N_


def read_text(path: str | Path, errors: str = "strict") -> str:
    """Read UTF-8 with or without a byte-order mark, or Notepad's UTF-16. `-` is standard input.

    `errors` says what becomes of a byte that is neither, as for `bytes.decode`.
    """
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else Path(path).read_bytes()
        text: str = webencodings.decode(data, "utf-8", errors)[0]
    except OSError as error:
        # Translators: {cause} is in the operating system's words.
        raise Refusal(N_("Cannot read {path}: {cause}."), path=path, cause=error.strerror) from None
    except UnicodeError:
        message = N_("Cannot read {path}: it is not UTF-8 or UTF-16 text.")
        raise Refusal(message, path=path) from None
    return text


def write_picture(path: str | Path, data: bytes) -> None:
    """Write a PNG or a GIF. It may replace a picture, and no other kind of file."""
    try:
        if Path(path).is_file():
            with Path(path).open("rb") as earlier:
                if earlier.read(4) not in (b"", b"\x89PNG", b"GIF8"):
                    message = N_("{path} exists and is not a picture. It was left untouched.")
                    raise Refusal(message, path=path)
        Path(path).write_bytes(data)
    except OSError as error:
        # Translators: {cause} is in the operating system's words.
        message = N_("Cannot write {path}: {cause}.")
        raise Refusal(message, path=path, cause=error.strerror) from None
