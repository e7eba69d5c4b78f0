from bot.engine.rules import replay
from bot.modes.daily.store import puzzles
from bot.solver.puzzles.daily import DEALS
from tests.players import ANN
from tests.puzzles.plain import arrived, fewest_moves
from tests.whole import Service


async def test_a_dates_puzzles_are_the_same_everywhere_rise_and_are_exact(
    tmp_path, migrated, warm_solver, clock
):
    found = []
    for name in ("one.db", "other.db"):
        migrated(location := str(tmp_path / name))
        async with Service.open(location, solver=warm_solver, clock=clock) as service:
            of = (await service.daily_puzzles.open(ANN)).details.of
            async with service.database.read() as db:
                found.append(await puzzles.load(db, of))
    assert found[0] == found[1]
    for puzzle, counts in zip(found[0], ((2, 3), (4, 5), (6, 7)), strict=True):
        start, card, moves = puzzle.start, puzzle.goal.card, len(puzzle.solution)
        assert moves in counts
        assert arrived(replay(start, puzzle.solution), card)
        assert fewest_moves(start, card, moves - 1) is None
        assert puzzle.deal in DEALS
