"""All the solutions of a puzzle."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from bot.engine.goals import Goal, GoalSearch, distinct_moves
from bot.engine.position import Move, Position

Line = tuple[Move, ...]


class Solutions:
    """The ways from a start to a goal whose count is the minimum. `search` is for that goal."""

    def __init__(self, start: Position, goal: Goal, search: GoalSearch) -> None:
        self.start = start
        self.goal = goal
        self._shortest_way = cache(search.shortest_way)

    def keeps(self, position: Position, move: Move, left: int) -> bool:
        """Whether the goal is still in reach after this move, the first of `left`."""
        return self._shortest_way(position.after(move), left - 1) is not None

    def lines(self) -> Iterator[Line]:
        """Every solution, but for the choice among empty rows or among free cells."""

        def onward(position: Position, left: int) -> Iterator[Line]:
            if not left:
                yield ()
                return
            for move in distinct_moves(position):
                if self.keeps(position, move, left):
                    for rest in onward(position.after(move), left - 1):
                        yield (move, *rest)

        return onward(self.start, self.goal.moves)

    def chance(self, choices: Callable[[Position], Iterable[Move]]) -> float:
        """The exact chance of a player who picks evenly among `choices` at every turn."""

        @cache
        def onward(position: Position, left: int) -> float:
            if not left:
                return 1
            moves = list(choices(position))
            good = (move for move in moves if self.keeps(position, move, left))
            return sum(onward(position.after(move), left - 1) for move in good) / len(moves)

        return onward(self.start, self.goal.moves)
