"""The solver beside Freecell Solver, and its other targets. Needs `fc-solve` and Linux.

python -m benchmarks.solver [speed] [undecided] [length] [hints] [dealing] [memory]
"""

import argparse
import asyncio
import json
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import islice, product
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles
from typing import Any

from bot.engine.board import write_board
from bot.engine.deals import deal
from bot.engine.position import Move, Position
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.model.findings import Difficulty, Verdict
from bot.model.levels import LADDER
from bot.solver import search
from bot.solver.pool import Solver
from bot.solver.shipped import shipped_deals
from tests import fallible

FREECELL_SOLVER = ["fc-solve", "-l", "one-big-family", "-g", "streets_and_alleys", "-sel"]
HARD_DEALS = (100101, 602224, 608038, 607339)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def alleys_solve(deals: range, *options: str) -> tuple[list[dict[str, Any]], float]:
    """The reports of one whole process, and its CPU time."""
    command = [sys.executable, "-m", "bot", "solve", f"{deals[0]}-{deals[-1]}", "--json", *options]
    before = children_cpu()
    output = subprocess.check_output([*command, "--seconds", "1"])
    return [json.loads(line) for line in output.splitlines()], children_cpu() - before


def freecell_solver(position: Position) -> Verdict:
    """It gets a second of CPU, not of the clock, so that a busy machine does not cut it short."""
    output = subprocess.run(
        FREECELL_SOLVER,
        input=write_board(position),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (1, 1)),
    ).stdout
    if "This game is solveable" in output:
        return Verdict.WINNABLE
    return Verdict.UNWINNABLE if "I could not solve" in output else Verdict.UNKNOWN


def spread(seconds: Sequence[float]) -> str:
    marks = quantiles(seconds, n=100, method="inclusive")
    figures = {"mean": fmean(seconds), "p50": marks[49], "p99": marks[98], "max": max(seconds)}
    return ", ".join(f"{name} {1000 * value:.0f} ms" for name, value in figures.items())


def speed(deals: range) -> None:
    """Ours runs between the parts of theirs, so that both meet the same load on the machine."""
    theirs, their_cpu, our_cpu = [], 0.0, []
    for part in range(5):
        reports, cpu = alleys_solve(deals)
        our_cpu.append(cpu)
        before = children_cpu()
        numbers = deals[part * len(deals) // 5 : (part + 1) * len(deals) // 5]
        theirs += [freecell_solver(deal(DEFAULT_VARIANT, number)) for number in numbers]
        their_cpu += children_cpu() - before
    ours = [report["verdict"] for report in reports]
    clashes = sum(
        {one, other} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
        for one, other in zip(ours, theirs, strict=True)
    )
    print(f"Freecell Solver: {their_cpu:.1f} s of CPU, {theirs.count(Verdict.UNKNOWN)} undecided")
    print(f"Alleys, median of 5: {median(our_cpu):.2f} s, {ours.count(Verdict.UNKNOWN)} undecided")
    print(f"{their_cpu / median(our_cpu):.0f} times less CPU, {clashes} opposite verdicts")


def undecided(deals: range) -> None:
    for key in VARIANTS:
        reports, cpu = alleys_solve(deals, "--variant", key)
        print(f"{key}: {dict(Counter(report['verdict'] for report in reports))}, {cpu:.2f} s")


def length(deals: range) -> None:
    for options in ((), ("--short",)):
        reports, _ = alleys_solve(deals[:200], *options)
        wins = [report for report in reports if report["verdict"] == Verdict.WINNABLE]
        print(
            f"{len(wins)} wins {options}: median {median(len(win['moves']) for win in wins)} moves,"
            f" {sum(win.get('shortest', 0) for win in wins)} proven shortest"
        )


def fallible_games(deals: range) -> Iterator[tuple[Position, tuple[Move, ...]]]:
    random = Random(0)
    for number in deals:
        start = deal(DEFAULT_VARIANT, number)
        if search.solve(start).verdict is Verdict.WINNABLE:
            yield start, fallible.play(start, random)


async def hints(solver: Solver, deals: range) -> None:
    """Half of the positions are from a fallible player's games, and half from winning lines."""
    random, waits, reviews, pars, unknown, exact = Random(0), [], [], [], 0, 0
    for start, moves in islice(fallible_games(deals), 250):
        line = (await solver.short_win(start)).moves
        pars.append(len(line))
        for played in (moves, moves, line, line):
            position = start.after(*played[: random.randint(0, len(played))])
            began = time.perf_counter()
            unknown += (await solver.short_win(position)).verdict is Verdict.UNKNOWN
            waits.append(time.perf_counter() - began)
        began = time.perf_counter()
        point = await solver.turning_point(start, moves)
        reviews.append(time.perf_counter() - began)
        exact += point.exact or point.last_winnable == len(moves)
    print(f"{len(waits)} hints: {spread(waits)}; {unknown} unknown; median par {median(pars)}")
    print(f"{len(reviews)} turning points: {spread(reviews)}; {exact} settled")


async def dealing(solver: Solver, _deals: range) -> None:
    for variant, level in product(VARIANTS.values(), LADDER):
        waits = []
        for _ in range(20):
            began = time.perf_counter()
            await solver.fresh_deal(variant, level)
            waits.append(time.perf_counter() - began)
        print(f"fresh deal, {variant.key}, {level}: {spread(waits)}")


async def memory(solver: Solver, _deals: range) -> None:
    """Keep every lane at work on hard positions, with the bot's libraries loaded."""
    for library in ("discord", "PIL.Image", "PIL.ImageDraw", "PIL.ImageFont", "sqlite3"):
        import_module(library)
    hard = [deal(DEFAULT_VARIANT, number) for number in HARD_DEALS]
    won = [deal(DEFAULT_VARIANT, n) for n in shipped_deals(DEFAULT_VARIANT, Difficulty.HARD)[:20]]
    for _ in range(3):
        await asyncio.gather(
            *(solver.best(position, seconds=2) for position in hard),
            *(solver.short_win(position, seconds=2) for position in won),
            *(solver.is_dead_end(position) for position in hard),
            *(solver.fresh_deal(DEFAULT_VARIANT, Difficulty.HARD) for _ in range(10)),
            return_exceptions=True,
        )
    print(f"memory: {megabytes('VmHWM')} MB at the peak, {megabytes('VmRSS')} MB afterwards")


def megabytes(measure: str) -> int:
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[measure].split()[0]) // 1024


async def with_solver(part: Any, deals: range) -> None:
    solver = Solver()
    try:
        await solver.ready()
        await part(solver, deals)
    finally:
        await solver.close()


def main() -> None:
    # Memory comes first, before any other part has raised this process's peak.
    parts = {part.__name__: part for part in (memory, speed, undecided, length, hints, dealing)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--first", type=int, default=100001, help="the first of the 1,000 deals")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    deals = range(args.first, args.first + 1000)
    alleys_solve(range(1, 2))  # Compiles the kernel, if need be.
    for name, part in parts.items():
        if name in (args.parts or parts):
            if asyncio.iscoroutinefunction(part):
                asyncio.run(with_solver(part, deals))
            else:
                part(deals)


if __name__ == "__main__":
    main()
