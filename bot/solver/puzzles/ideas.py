"""Finding the idea that all of a puzzle's solutions share."""

from collections.abc import Iterator

from bot.engine.goals import cards_wanted, distinct_moves
from bot.engine.position import HOME, Move, Position
from bot.model.puzzles import Idea
from bot.solver.puzzles.solutions import Line, Solutions


def shared_idea(solutions: Solutions, lines: list[Line]) -> Idea | None:
    """The first idea, in the order of `Idea`, that every line uses."""
    shared = set(Idea).intersection(*(_ideas(solutions, line) for line in lines))
    return next((idea for idea in Idea if idea in shared), None)


def _ideas(solutions: Solutions, line: Line) -> Iterator[Idea]:
    start = position = solutions.start
    wanted = cards_wanted(start, solutions.goal)
    for index, move in enumerate(line):
        earlier = line[:index]
        if move.target == HOME:
            if move.card not in wanted:
                yield Idea.CLEARING_HOME
        elif move.target.kind == "cell":
            yield Idea.USING_CELLS
            if all(start.cells):
                yield Idea.FREEING_A_CELL
        elif (base := position.outer(move.target)) is None:
            yield Idea.PARKING
            if all(start.rows):
                yield Idea.MAKING_ROOM
        else:
            if _other_base_fails(solutions, position, move, len(line) - index):
                yield Idea.TWO_BASES
            if any(before.card == base for before in earlier):
                yield Idea.MOVING_A_BASE
                if _rejoins_run(start, earlier, move):
                    yield Idea.RUN_IN_STEPS
            elif start.outer(move.target) != base:
                yield Idea.UNCOVERING_A_BASE
        position = position.after(move)


def _other_base_fails(solutions: Solutions, position: Position, move: Move, left: int) -> bool:
    return any(
        other.target != HOME
        and position.outer(other.target)
        and not solutions.keeps(position, other, left)
        for other in distinct_moves(position, [move.source])
    )


def _rejoins_run(start: Position, earlier: Line, move: Move) -> bool:
    """Whether the card goes back onto the base that it lay on at the start, now in another row."""
    source = start.place_of(move.card)
    row = start.cards_at(source)
    under = row[: row.index(move.card)]
    return (
        bool(under)
        and move.target != source
        and start.after(*earlier).outer(move.target) == under[-1]
    )
