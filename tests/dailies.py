"""Ways for a test to play either part of a daily, and to read its rankings."""

from functools import cache
from itertools import islice

from bot.engine.position import write_moves
from bot.model.games import Result
from bot.modes.daily.credit import credit_deal
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.store import visits
from bot.modes.daily.visiting import visit
from bot.modes.learn import catalogue
from tests.players import ANN, winning_line
from tests.solving import missing_line, wrong_move

_missing_line = cache(missing_line)


def line_to(position, cards):
    """The beginning of a win, up to the move that brings so many cards home."""
    line = winning_line(position)
    return next(line[:n] for n in range(999) if position.after(*line[:n]).cards_home == cards)


async def reach(service, caller, cards):
    """Play today's daily, without auto-play, until so many cards are home."""
    await service.players.prefer(caller, autoplay=False)
    table = await service.dailies.play(caller)
    return await service.moves.play(caller, write_moves(line_to(table.position, cards)))


async def enter(service, cards_by_caller):
    """Credit each with so many cards on today's deal, which is quicker than playing it."""
    for caller, cards in cards_by_caller.items():
        daily, result = await service.days.today(caller.server_id), Result(cards, 90, False)
        async with service.database.write(caller.id) as db:
            opened = await visit(db, caller, daily, service.now())
            await credit_deal(db, opened, result, result, service.now())


async def standings(service, period=Period.TODAY):
    board = await service.leaderboards.page(ANN, period)
    return [(standing.name, standing.score.achieved) for standing in board.standings]


async def visit_id(service, caller, day):
    async with service.database.read() as db:
        return (await visits.of_member(db, caller.server_id, day, caller.id)).id


@cache
def _short_puzzles(variant):
    shipped = map(catalogue.puzzle_by_id, catalogue.ratings(variant))
    return tuple(
        islice((p for p in shipped if p.goal.moves == 2 and wrong_move(p.start, p.goal)), 3)
    )


def give_shipped_puzzles(monkeypatch):
    """Spare the search for each date's puzzles."""

    async def found(_solver, variant, _date):
        return _short_puzzles(variant)

    monkeypatch.setattr("bot.solver.pool.Solver.daily_puzzles", found)


async def play_puzzles(service, caller, *ways, on=None):
    """Play a day's next puzzles, each in some steps such as "miss retry solve"."""
    for way in ways:
        table = await take_steps(service, caller, await service.daily_puzzles.open(caller, on), way)
    return table


async def take_steps(service, caller, table, way):
    puzzle = table.details.puzzle
    for step in way.split():
        if step == "see":
            table = (await service.solution(caller, table.record.id)).view
        elif step in ("undo", "retry"):
            table = await getattr(service.moves, step)(caller)
        else:
            missing = _missing_line(puzzle.start, puzzle.goal)
            line = {"solve": puzzle.solution, "begin": puzzle.solution[:1], "miss": missing}[step]
            table = await service.moves.play(caller, write_moves(line))
    return table
