"""`alleys solve`: the verdict and a line for each deal or position."""

import argparse
import json
import math
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from bot.cli.options import add_variant
from bot.engine.board import read_board
from bot.engine.cards import DECK
from bot.engine.deals import deal, read_deal_number
from bot.engine.errors import Refusal, quoted
from bot.engine.keyboards import plain
from bot.engine.position import Move, Position
from bot.engine.variants import Variant
from bot.files import read_text
from bot.model.findings import Verdict

Report = dict[str, Any]
"""What is known about one position, under the keys of `--json`."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("deals", nargs="*", metavar="N|A-B", help="deal numbers, or ranges of them")
    add_variant(parser)
    parser.add_argument(
        "--board", nargs="+", action="extend", default=[], metavar="FILE",
        help="positions as board text; - reads standard input",
    )  # fmt: skip
    parser.add_argument(
        "--seconds", type=_seconds, default=1.0, metavar="S",
        help="the most time to spend on each (default: 1)",
    )  # fmt: skip
    parser.add_argument("--short", action="store_true", help="spend the time on a shorter line")
    parser.add_argument("--best", action="store_true", help="find the most cards that can go home")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each")


def run(args: argparse.Namespace) -> int:
    if bool(args.deals) == bool(args.board):
        raise Refusal("Give deal numbers, such as 7 or 1-100, or else --board FILE.")
    ranges = [_read_range(text) for text in args.deals]
    boards = [(path, _read_board_file(args.variant, path)) for path in args.board]
    _load_solver()
    positions = _positions(args.variant, ranges, boards)
    total = len(boards) + sum(numbers.stop - numbers.start for numbers in ranges)
    if total > 1 and sys.stderr.isatty():
        positions = _with_progress(positions, total)
    for name, position in positions:
        report = name | _report(position, args.seconds, args.short, args.best)
        print(json.dumps(report) if args.json else _in_words(report), flush=True)
    return 0


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0")
    return seconds


def _read_range(text: str) -> range:
    if plain(text).count("-") > 1:
        raise Refusal(
            f"Here a dash makes a range, and {quoted(text)} has several. "
            "Write each deal number without dashes."
        )
    ends = re.fullmatch(r"(.+)-(.+)", plain(text))
    first, last = map(read_deal_number, ends.groups() if ends else (text, text))
    if first > last:
        raise Refusal(f"The range {first}-{last} runs backwards.")
    return range(first, last + 1)


def _read_board_file(variant: Variant, path: str) -> Position:
    text = read_text(path)
    try:
        return read_board(variant, text)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def _load_solver() -> None:
    from bot.solver import native, search

    if sys.stderr.isatty() and not native.cache_file().is_file():
        print("Compiling the solver. This is done once.", file=sys.stderr)
    search.kernel()


def _positions(
    variant: Variant, ranges: Sequence[range], boards: Sequence[tuple[str, Position]]
) -> Iterator[tuple[Report, Position]]:
    for numbers in ranges:
        for number in numbers:
            yield {"deal": str(number)}, deal(variant, number)
    for path, position in boards:
        yield {"board": path}, position


def _with_progress(
    positions: Iterable[tuple[Report, Position]], total: int
) -> Iterator[tuple[Report, Position]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # Redirected results are printed above the bar, but on its stream: wrong for a pipe or a file.
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        yield from progress.track(positions, total, description="Solving")


def _report(position: Position, seconds: float, short: bool, best: bool) -> Report:
    from bot.solver import search

    deadline = time.monotonic() + seconds
    found = search.solve(position, seconds, short)
    verdict, moves, extra = found.verdict, found.moves, {}
    if best and verdict is Verdict.WINNABLE:
        extra = {"best": len(DECK), "proven": True}
    elif best:
        most = search.best(position, deadline - time.monotonic())
        moves, extra = most.moves, {"best": most.cards_home, "proven": most.proven}
        if most.proven:
            verdict = Verdict.WINNABLE if most.cards_home == len(DECK) else Verdict.UNWINNABLE
    if short and verdict is Verdict.WINNABLE:
        extra["shortest"] = found.shortest
    return {"verdict": verdict, "moves": list(map(_written, moves)), **extra}


@cache
def _written(move: Move) -> str:
    return str(move)


def _in_words(report: Report) -> str:
    name = f"Deal {report['deal']}" if "deal" in report else report["board"]
    count = len(report["moves"])
    if report["verdict"] is Verdict.WINNABLE:
        finding = f"winnable in {count} move{'' if count == 1 else 's'}"
        if report.get("shortest"):
            finding += ", and no win is shorter"
    else:
        finding = (
            "unwinnable" if report["verdict"] is Verdict.UNWINNABLE else "unknown (out of budget)"
        )
        if "best" in report:
            limit = "at most" if report["proven"] else "at least"
            finding += f"; {limit} {report['best']} of {len(DECK)} cards can go home"
    return f"{name}: {finding}." + (f"\n{', '.join(report['moves'])}" if count else "")
