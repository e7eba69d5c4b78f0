"""Ways to solve a puzzle or a lesson, and to miss one."""

from bot.engine.goals import distinct_moves, shortest_way
from bot.engine.position import write_moves


def wrong_move(position, goal):
    """A first move after which the goal is out of reach, if there is one."""
    moves = distinct_moves(position)
    return next(
        (m for m in moves if shortest_way(position.after(m), goal, goal.moves - 1) is None), None
    )


def missing_line(position, goal):
    """Moves that end an attempt short of the goal."""
    line = [wrong_move(position, goal)]
    while len(line) < goal.moves and (move := next(distinct_moves(position.after(*line)), None)):
        line.append(move)
    return tuple(line)


async def solve(service, caller):
    """Solve the puzzle in play, from its start."""
    puzzle = (await service.moves.look(caller)).details.puzzle
    return await service.moves.play(caller, write_moves(puzzle.solution))


def give_only(monkeypatch, puzzle):
    async def choose(*_):
        return puzzle.id

    monkeypatch.setattr("bot.modes.learn.ratings.choose", choose)
