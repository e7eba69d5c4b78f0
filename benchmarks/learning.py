"""What puzzles and the coach cost a player in waiting: `python -m benchmarks.learning`.

What is compared takes turns, so that a busy machine weighs on both sides alike.
"""

import argparse
import asyncio
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.stored import insert
from bot.engine.deals import deal
from bot.engine.position import Move, write_moves
from bot.engine.variants import DEFAULT_VARIANT
from bot.model.findings import Difficulty
from bot.modes.learn import catalogue
from bot.solver.pool import Solver
from bot.solver.shipped import shipped_deals
from tests import fallible
from tests.e2e.host import Host, opened

BEHIND, VETERANS_RATING = 3000, 1400
WARM_UP = 10
SIGHT = 8  # so short that even gentle deals are often lost
EVERY = 10
LIMIT_MS = 100


async def store_a_past(host: Host, name: str) -> None:
    """Have play move every puzzle's rating, and this player use up those nearest their own."""
    await host.slash(name, "settings", autoplay=True)
    computed, chance = catalogue.ratings(DEFAULT_VARIANT), Random(1)
    learned = {id: chance.gauss(rating, 100) for id, rating in computed.items()}
    had = sorted(learned, key=lambda id: abs(learned[id] - VETERANS_RATING))[:BEHIND]
    puzzle = {"variant": DEFAULT_VARIANT.key, "deviation": 80.0}
    attempt = {
        "player_id": int(host.user(name).id),
        "first_solved": True,
        "rating": float(VETERANS_RATING),
        "deviation": 60.0,
    }
    async with opened(host.location) as database, database.write(0) as db:
        rated = ({"puzzle_id": id, "rating": rating} | puzzle for id, rating in learned.items())
        await insert(db, "puzzle_ratings", rated)
        attempts = ({"puzzle_id": id, "number": n} | attempt for n, id in enumerate(had, 1))
        await insert(db, "puzzle_attempts", attempts)


async def puzzles(host: Host, rounds: int) -> None:
    await store_a_past(host, "veteran")
    await host.slash("ann", "new", deal="100024")
    await host.slash("ann", "move", "3 f")
    times = defaultdict(list)
    for number in range(WARM_UP + rounds):
        for side, who, command in (
            ("/table", "ann", "table"),
            ("/undo or /redo, which also save", "ann", ("undo", "redo")[number % 2]),
            ("/puzzle, a new player", f"newcomer{number}", "puzzle"),
            (f"/puzzle, {BEHIND:,} behind them", "veteran", "puzzle"),
        ):
            reply = await host.slash(who, command)
            assert command != "puzzle" or "rated" in reply.text, reply.text
            times[side].append(reply.done_ms)
            await asyncio.sleep(0.01)  # for what follows the answer
        await host.slash("veteran", "resign")
        await asyncio.sleep(0.01)
    medians = {side: median(each[WARM_UP:]) for side, each in times.items()}
    for side, middle in medians.items():
        print(f"{side:32} median {middle:5.1f} ms  {middle / medians['/table']:4.2f} times")
    print()


async def timed_pair(host: Host, players: list[str], moves: tuple[Move, ...]) -> tuple[float, str]:
    """Return how much longer the first player waits for the same moves, and what they are told."""
    coached, plain = [await host.slash(who, "move", write_moves(moves)) for who in players]
    return coached.done_ms - plain.done_ms, coached.text


async def coach(host: Host, solver: Solver, level: Difficulty, games: int) -> None:
    """Time every tenth move of each game, its losing move, and the two that follow that."""
    numbers = shipped_deals(DEFAULT_VARIANT, level)
    holds, answers, caught = [], [], []
    for number in numbers[:games]:
        start = deal(DEFAULT_VARIANT, number)
        moves = fallible.play(start, Random(number), SIGHT)
        point = await solver.turning_point(start, moves, seconds=10)
        losing = point.first_lost if point.exact else None
        timed = {*range(1, (losing or len(moves)) + 1, EVERY)}
        if losing:
            timed |= {*range(losing, min(losing + 2, len(moves)) + 1)}
        players = [f"coached{number}", f"plain{number}"]
        for who, wanted in zip(players, (True, False), strict=True):
            await host.slash(who, "settings", autoplay=False, coach=wanted)
            await host.slash(who, "new", deal=str(number))
        await asyncio.sleep(0.2)  # a player looks at the deal while its par is found
        made = 0
        for count in sorted(timed):
            if skipped := moves[made : count - 1]:
                await timed_pair(host, players, skipped)
            hold, told = await timed_pair(host, players, moves[count - 1 : count])
            holds.append(hold)
            answers.append((await host.slash(players[1], "table")).done_ms)
            assert "Coach:" not in told or count >= (point.first_lost or count + 1), told
            if count == losing:
                caught.append("Coach:" in told)
            made = count
    middle, p95 = median(holds), quantiles(holds, n=20)[-1]
    print(
        f"{level} deals, {len(holds)} moves: the coach adds {middle:.1f} ms at the median"
        f" ({middle / median(answers):.2f} times a /table), {p95:.0f} ms at the 95th percentile\n"
        f"  and {max(holds):.0f} ms at the worst ({max(holds) / LIMIT_MS:.2f} of the limit);"
        f" it caught {sum(caught)} of {len(caught)} losing moves at once"
    )


async def main(folder: Path, only: str | None, rounds: int, games: int) -> None:
    solver = Solver()
    await solver.ready()  # so the bot finds the machine code in the cache
    async with Host(folder, settle=0, history=5000, keep_files=False) as host:
        await host.start(env={"ALLEYS_LOG_LEVEL": "INFO"})
        if only != "coach":
            await puzzles(host, rounds)
        if only != "puzzles":
            for level in (Difficulty.GENTLE, Difficulty.HARD):
                await coach(host, solver, level, games)
        assert not host.errors, host.errors[0]
    await solver.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("puzzles", "coach"))
    parser.add_argument("--rounds", type=int, default=100, help="of /table and /puzzle")
    parser.add_argument("--games", type=int, default=30, help="of each level, for the coach")
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), **vars(parser.parse_args())))
