"""The tempting moves: those of two players who never look ahead."""

from bot.engine.goals import Goal, distinct_moves, places_to_dig
from bot.engine.position import HOME, Position


def greed_succeeds(start: Position, goal: Goal) -> bool:
    """Whether either greedy player reaches the goal within its count.

    One digs at the goal whenever it can, and otherwise sends home what fits. The other sends home
    what fits, and otherwise digs. Each puts a card home if it can, or else on the first base, or
    else in an empty row or a cell.
    """
    return _succeeds(start, goal, digs_first=True) or _succeeds(start, goal, digs_first=False)


def _succeeds(position: Position, goal: Goal, *, digs_first: bool) -> bool:
    for left in range(goal.moves, 0, -1):
        digging = list(distinct_moves(position, places_to_dig(position, goal, left)))
        home = [move for move in distinct_moves(position) if move.target == HOME]
        tempting = digging + home if digs_first else home + digging
        if not tempting:
            return False
        position = position.after(tempting[0])
        if goal.reached(position):
            return True
    return False
