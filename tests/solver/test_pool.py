import asyncio
import re
import sys
import threading
from math import inf

import pytest

from bot.engine.deals import deal
from bot.engine.rules import replay
from bot.engine.variants import EIGHT_OFF, STREETS_AND_ALLEYS
from bot.model.findings import Difficulty, Solution, Verdict
from bot.solver import fresh, native, pool, proof, search, warmup
from bot.solver.pool import Solver, SolverBusy, SolverNotStarted
from bot.solver.search_queue import SearchQueue
from bot.solver.shorten import daily_par
from tests.solver_clock import stop_solver_clock
from tests.standin import PATIENCE_SECONDS

WON, STUCK, HARD = (deal(STREETS_AND_ALLEYS, number) for number in (7, 21, 100101))


def solver_threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("solver-")}


@pytest.fixture
async def solver(monkeypatch):
    stop_solver_clock(monkeypatch)
    search.kernel()
    before = solver_threads()
    solver = Solver()
    yield solver
    await solver.close()
    assert solver_threads() <= before


@pytest.fixture
def endless_compile(solver, tmp_path, monkeypatch):
    """If closing did not kill this child, the test would hang."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(native, "COMPILER", [sys.executable, "-c", "import time; time.sleep(600)"])


async def test_following_fresh_hints_wins_without_circles(solver):
    position, seen = WON, set()
    while not position.won:
        assert position not in seen
        seen.add(position)
        line = (await solver.short_win(position)).moves
        position = replay(position, line[:10])


async def test_a_lost_deal(solver):
    assert (await solver.short_win(STUCK)).verdict is Verdict.UNWINNABLE
    assert (await solver.turning_point(STUCK, ())).first_lost == 0
    found = await solver.best(deal(STREETS_AND_ALLEYS, 3))
    assert (found.cards_home, found.proven) == (2, True)


async def test_a_search_that_outgrows_the_quick_queue_is_finished(solver):
    """This proof takes more positions than the quick queue has room for."""
    position = deal(STREETS_AND_ALLEYS, 607339)
    assert (await solver.solve(position)).verdict is Verdict.UNWINNABLE


async def test_dead_ends_load_nothing(solver):
    before = solver_threads()
    assert not await solver.is_dead_end(STUCK)
    assert solver_threads() == before
    assert not solver.warm


async def test_a_flood_is_refused_in_part_and_dead_ends_still_answer(solver, monkeypatch):
    def held(*_):
        finish.wait(PATIENCE_SECONDS)
        return Solution(Verdict.UNWINNABLE)

    finish = threading.Event()
    monkeypatch.setattr(proof, "decide", held)
    await solver.ready()
    flood = asyncio.gather(*(solver.solve(HARD) for _ in range(200)), return_exceptions=True)
    await asyncio.sleep(0)
    dead_ends = [await solver.is_dead_end(position) for position in (STUCK, WON)]
    finish.set()
    assert dead_ends == [True, False]
    assert 100 <= sum(isinstance(answer, SolverBusy) for answer in await flood) < 200


async def test_a_cancelled_caller_holds_its_place_until_its_job_ends():
    queue = SearchQueue("test", search.kernel(), threads=1, megabytes=1, places=1)
    began, finish = threading.Event(), threading.Event()
    waiting = asyncio.create_task(queue.run(lambda _: (began.set(), finish.wait())))
    await asyncio.to_thread(began.wait)
    waiting.cancel()
    await asyncio.wait([waiting])
    with pytest.raises(SolverBusy):
        await queue.run(lambda _: None)
    finish.set()
    queue.close()


async def test_drawing_a_fresh_deal_does_not_go_on_for_ever(solver, monkeypatch):
    monkeypatch.setattr(fresh, "attempt", lambda *_: None)
    with pytest.raises(SolverBusy):
        await solver.fresh_deal(EIGHT_OFF, Difficulty.EASY)


async def test_answers_while_compiling(solver, endless_compile):
    position = deal(EIGHT_OFF, 1)
    assert replay(position, (await solver.short_win(position)).moves).won
    assert (await solver.solve(STUCK)).verdict is Verdict.UNWINNABLE
    assert (await solver.solve(HARD, seconds=0)).verdict is Verdict.UNKNOWN
    assert not solver.warm


async def test_closing_ends_a_search_that_has_time_left(solver, endless_compile):
    searching = asyncio.create_task(solver.solve(HARD, seconds=600))
    await solver.solve(STUCK)
    await solver.close()
    with pytest.raises(SolverBusy):
        await searching


async def test_goes_on_without_machine_code(solver, endless_compile, monkeypatch, caplog):
    monkeypatch.setattr(native, "COMPILER", [sys.executable, "-c", "exit(1)"])
    await solver.ready()
    assert "no machine code" in caplog.text
    assert (await solver.solve(STUCK)).verdict is Verdict.UNWINNABLE


async def test_a_fresh_deal_waits_for_the_compile(solver, tmp_path, monkeypatch):
    (code := tmp_path / "code").write_bytes(native.cache_file().read_bytes()[32:])
    script = f"import sys; sys.stdout.buffer.write(open({str(code)!r}, 'rb').read())"
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(native, "COMPILER", [sys.executable, "-c", script])
    drawn = await solver.fresh_deal(EIGHT_OFF, Difficulty.EASY)
    assert replay(deal(EIGHT_OFF, drawn.number), drawn.line).won


async def test_a_fresh_deal_gives_up_on_a_long_compile(solver, endless_compile, monkeypatch):
    monkeypatch.setattr(pool, "_COMPILE_WAIT_SECONDS", 0.01)
    with pytest.raises(SolverNotStarted):
        await solver.fresh_deal(EIGHT_OFF, Difficulty.EASY)


async def test_a_killed_compile_is_logged_and_tried_again(solver, tmp_path, monkeypatch, caplog):
    (tmp_path / "code").write_bytes(native.cache_file().read_bytes()[32:])
    script = f"""
import os, sys
os.chdir({str(tmp_path)!r})
with open("tries", "a") as tries:
    tries.write("x")
if os.path.getsize("tries") <= 3:
    os.kill(os.getpid(), 9)
sys.stdout.buffer.write(open("code", "rb").read())
"""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(native, "COMPILER", [sys.executable, "-c", script])
    monkeypatch.setattr(warmup, "FIRST_PAUSE", 0.01)
    await solver.ready()
    for thread in solver_threads():
        await asyncio.to_thread(thread.join, PATIENCE_SECONDS)
    assert solver.warm
    assert re.findall(r"again in (\S+) s.* signal 9", caplog.text) == ["0.01", "0.02", "0.04"]


async def test_closing_ends_the_pause_between_compiles(solver, endless_compile, monkeypatch):
    monkeypatch.setattr(native, "COMPILER", [sys.executable, "-c", "exit(1)"])
    monkeypatch.setattr(warmup, "FIRST_PAUSE", 3600)
    await solver.ready()
    assert solver_threads()
    await solver.close()
    assert not solver_threads()


async def test_ready_outlasts_a_stuck_compiler(solver, endless_compile, monkeypatch, caplog):
    monkeypatch.setattr(native, "COMPILE_SECONDS", 0.05)
    await solver.ready()
    assert not solver.warm
    assert "was stopped after 0.05 s" in caplog.text


async def test_detours_are_narrowed_by_a_warm_solver(solver):
    moves = (await solver.solve(WON)).moves
    par = (await solver.short_win(WON)).moves
    found = await solver.detours(WON, moves, par)
    assert len(found) > 1
    shortest = found[0].first + len(found[0].line)
    assert sum(detour.extra for detour in found) == len(moves) - shortest >= len(moves) - len(par)
    assert await solver.detours(WON, par, par) == await solver.detours(WON, par, moves) == ()


async def test_a_cold_solver_gives_detours_without_searching(solver, workspace, endless_compile):
    moves, par = (
        search.solve(WON, inf).moves,
        daily_par(workspace, WON, search.solve(WON, inf)).moves,
    )
    found = await solver.detours(WON, moves, par, seconds=600)
    assert sum(detour.extra for detour in found) == len(moves) - len(par) > 0
    assert not solver.warm
