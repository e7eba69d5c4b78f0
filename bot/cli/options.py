"""Options and file reading that several subcommands share."""

import argparse
import sys
from pathlib import Path

from bot.engine.errors import Refusal
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.files import decode


def add_variant(parser: argparse.ArgumentParser, default: Variant | None = DEFAULT_VARIANT) -> None:
    parser.add_argument(
        "--variant", type=_variant, default=default, metavar="V", help=", ".join(VARIANTS)
    )


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for `-`."""
    try:
        return decode(sys.stdin.buffer.read() if str(path) == "-" else Path(path).read_bytes())
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise Refusal(f"Cannot read {path}: it is not UTF-8 or UTF-16 text.") from None


def _variant(text: str) -> Variant:
    try:
        return VARIANTS[text.lower().replace("_", "-").replace(" ", "-")]
    except KeyError:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(VARIANTS)}") from None
