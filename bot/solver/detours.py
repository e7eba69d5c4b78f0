"""Finding the stretches of a won game in which its moves over par were spent.

The **prospect** of a position in the game is the length that the game would have had, with the
shortest win known from there on. It rises from par at the deal to the game's own length at the end,
and each rise is a detour. Searching from the middle of a rise narrows it, and may find a win that
is shorter than par, from which the prospect then rises.

The wins are seldom proven shortest, so a stretch is where the solver lost the shorter win, which
may be a few moves before the player did. A search that comes nowhere near the known win narrows
nothing. With no machine code, only circles are found, and where the game left the par line.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from bot.engine.errors import Illegal
from bot.engine.position import HOME, Move, Position
from bot.engine.rules import replay
from bot.model.findings import Detour
from bot.solver.kernel.records import REACHED
from bot.solver.proof import blurrable, winning_line
from bot.solver.weights import short_win
from bot.solver.workspace import Workspace

_WIDTHS = (64, 256, 1024, 4096)
_SLACK = 2
"""A search that misses the known win by more moves than this is too weak to say anything."""


def find_detours(
    workspace: Workspace,
    start: Position,
    moves: Sequence[Move],
    par_line: Sequence[Move],
    deadline: float,
) -> tuple[Detour, ...]:
    """The detours of a won game, as narrow as they can be made by the deadline."""
    prospects = _Prospects(start, moves, par_line)
    for width in _WIDTHS:
        tried = {0}
        while workspace.has_time(deadline) and (made := _next_probe(prospects, tried)):
            tried.add(made)
            prospects.search(workspace, made, width, deadline)
    return tuple(_joined(prospects.rises()))


class _Prospects:
    """The wins that are known from positions of a game, by the number of moves made."""

    def __init__(self, start: Position, moves: Sequence[Move], par_line: Sequence[Move]) -> None:
        self._moves = tuple(moves)
        self._positions = list(accumulate(moves, Position.after, initial=start))
        if not (self._positions[-1].won and replay(start, par_line).won):
            raise ValueError("Both the game and the par line must be wins.")
        self._last_visit = {position: made for made, position in enumerate(self._positions)}
        # Once every move that is left goes home, no win is shorter than the game's own.
        home_run = max((made for made, m in enumerate(moves, 1) if m.target != HOME), default=0)
        self._wins = {home_run: self._moves[home_run:]}
        self._follow(0, tuple(par_line))

    def rises(self) -> list[Detour]:
        """Each pair of neighbouring known positions between which the prospect rises."""
        known = sorted(self._wins)
        lengths = (made + len(self._wins[made]) for made in reversed(known))
        # From any position one may play on as in the game, and take a later position's win.
        prospects = list(accumulate(lengths, min))[::-1]
        return [
            Detour(first, last, later - earlier, self._wins[first])
            for (first, earlier), (last, later) in pairwise(zip(known, prospects, strict=True))
            if later > earlier
        ]

    def is_circle(self, detour: Detour) -> bool:
        return self._positions[detour.first] == self._positions[detour.last]

    def search(self, workspace: Workspace, made: int, width: int, deadline: float) -> None:
        """Look for a short win after that many moves. A search that finds none records nothing."""
        position = self._positions[made]
        known = min(at - made + len(win) for at, win in self._wins.items() if at >= made)
        homeward = self._positions[-1].cards_home - position.cards_home
        search = workspace.explore(
            position,
            short_win(position.variant),
            deadline,
            blurred=blurrable(position),
            width=width,
            detour_limit=known - homeward + _SLACK + 1,
        )
        if search.status == REACHED and (win := winning_line(position, workspace.packed_line())):
            self._follow(made, win)

    def _follow(self, made: int, win: tuple[Move, ...]) -> None:
        """Record a win, and what is left of it for as long as the game keeps to its moves."""
        while True:
            self._record(made, win)
            made = self._last_visit[self._positions[made]]
            self._record(made, win)
            rest = _without(self._positions[made], win, self._moves[made]) if win else None
            if rest is None:
                return
            made, win = made + 1, rest

    def _record(self, made: int, win: tuple[Move, ...]) -> None:
        self._wins[made] = min(self._wins.get(made, win), win, key=len)


def _without(position: Position, win: tuple[Move, ...], move: Move) -> tuple[Move, ...] | None:
    """The win after one of its moves is made, perhaps early. None if that spoils it."""
    if move not in win:
        return None
    index = win.index(move)
    try:
        rejoined = replay(position, (move, *win[:index]))
    except Illegal:
        return None
    return win[:index] + win[index + 1 :] if rejoined == position.after(*win[: index + 1]) else None


def _next_probe(prospects: _Prospects, tried: set[int]) -> int | None:
    """The middle of the worst stretch, or else an end of one, where a shorter win may be found."""
    rises = sorted(prospects.rises(), key=lambda rise: rise.extra * (rise.first - rise.last))
    rises = [rise for rise in rises if not prospects.is_circle(rise)]
    for rise in rises:
        # Searches often fail early in a game, so after a failure the next one starts later.
        made = rise.first
        while (made := (made + rise.last + 1) // 2) < rise.last:
            if made not in tried:
                return made
    return next((rise.last for rise in rises if rise.last not in tried), None)


def _joined(rises: list[Detour]) -> list[Detour]:
    """Make one stretch of neighbours in which every move was wasted."""
    joined: list[Detour] = []
    for rise in rises:
        if joined and joined[-1].last == rise.first and _is_waste(joined[-1]) and _is_waste(rise):
            joined[-1] = replace(joined[-1], last=rise.last, extra=joined[-1].extra + rise.extra)
        else:
            joined.append(rise)
    return joined


def _is_waste(detour: Detour) -> bool:
    return detour.extra >= detour.last - detour.first
