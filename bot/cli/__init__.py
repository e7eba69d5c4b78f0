"""The `alleys` command. Each subcommand is a module that loads what it needs only when it runs."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from bot import VERSION
from bot.engine.errors import Refusal

_SUBCOMMANDS = {
    "run": "run the Discord bot",
    "play": "play in the terminal",
    "show": "print or draw a position",
    "solve": "find out whether deals or positions can be won",
    "backup": "copy the SQLite database to a file, even while the bot runs",
    "transfer": "copy an SQLite database into the one that ALLEYS_DATABASE names",
}
_REFUSED, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141
_USE_UTF_8 = "Use UTF-8, and set PYTHONIOENCODING=utf-8."
_IN_ASCII = str.maketrans(dict(zip("♥♣♦♠“”…", [*'HCDS""', "..."], strict=True)))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = _parser().parse_args(argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except Refusal as refusal:
        return _refuse(str(refusal))
    except UnicodeEncodeError as error:
        return _refuse(
            f"The terminal's encoding, {sys.stdout.encoding}, cannot show the character "
            f"U+{ord(error.object[error.start]):04X}. {_USE_UTF_8}"
        )
    except UnicodeDecodeError:
        return _refuse(f"The input is not {sys.stdin.encoding} text. {_USE_UTF_8}")
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output again as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return status


def _refuse(message: str) -> int:
    if sys.stderr.encoding.lower() != "utf-8":  # where 6♥ would come out as 6\u2665
        message = message.translate(_IN_ASCII)
    print(f"alleys: {message}", file=sys.stderr)
    return _REFUSED


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="alleys", description="Streets and Alleys solitaire and its variants.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    parser.set_defaults(run=_run_or_play)
    subparsers = parser.add_subparsers(metavar="COMMAND")
    for name, summary in _SUBCOMMANDS.items():
        module = import_module(f"bot.cli.{name}")
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser


def _run_or_play(_: argparse.Namespace) -> int:
    from bot.settings import HOW_TO_GET_A_TOKEN, read_settings

    if read_settings().token:
        return main(["run"])
    print(HOW_TO_GET_A_TOKEN, end="\n\n")
    return main(["play"])
