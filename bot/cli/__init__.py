"""The `alleys` command. Each subcommand is a module that loads what it needs only when it runs."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from bot.engine.errors import Refusal

_SUBCOMMANDS = {
    "solve": "find out whether deals or positions can be won",
}
_REFUSED, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = _parser().parse_args(argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"alleys: {refusal}", file=sys.stderr)
        return _REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output again as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return status


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="alleys", description="Streets and Alleys solitaire and its variants.")
    subparsers = parser.add_subparsers(metavar="COMMAND")
    for name, summary in _SUBCOMMANDS.items():
        module = import_module(f"bot.cli.{name}")
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser
