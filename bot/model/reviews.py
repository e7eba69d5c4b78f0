"""A finished game beside what the solver makes of it."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.choices import distinct_plays, key_of
from bot.engine.errors import Refusal
from bot.engine.game import Game
from bot.engine.plays import Play, play_of
from bot.engine.position import Move, Position
from bot.i18n import N_
from bot.model.analysis import DealAnalysis
from bot.model.findings import Detour, Harm, TurningPoint, Verdict
from bot.model.views import TableView


class NothingToReplay(Refusal):
    message = N_("That line has no moves to replay.")


@dataclass(frozen=True, slots=True)
class Review:
    """A played line, the point at which it was lost, and the solver's way on from there."""

    view: TableView
    game: Game
    """The line under review. The game itself may have been taken up again since."""
    point: TurningPoint
    analysis: DealAnalysis | None
    lost: Harm | None
    """What the losing move did, if one is proven."""
    detours: tuple[Detour, ...] = ()
    """Where a win spent its moves over par, costliest first."""

    @property
    def fork(self) -> int:
        """How many moves the solver's line shares with the game."""
        if self.game.position.won:
            return self.detours[0].first if self.detours else 0
        return self.point.last_winnable or 0

    @property
    def losing_play(self) -> Play | None:
        """The move that is proven to have lost the game, if there is one."""
        return (
            play_of(self.position_at(self.fork), self.game.moves[self.fork]) if self.lost else None
        )

    @property
    def alternatives(self) -> list[Play]:
        """The other plays that there were at that point. At least one of them keeps the win."""
        losing = self.losing_play
        plays = distinct_plays(self.position_at(self.fork))
        return [play for play in plays if losing and key_of(play) != key_of(losing)]

    @property
    def solver_moves(self) -> tuple[Move, ...]:
        """The solver's line from the deal; nothing if it has none."""
        if self.detours:
            return self.game.moves[: self.fork] + self.detours[0].line
        if self.game.position.won or not self.point.line:
            return self.analysis.line if self.analysis and not self.fork else ()
        return self.game.moves[: self.fork] + self.point.line

    def line(self, solver: bool) -> tuple[Move, ...]:
        return self.solver_moves if solver else self.game.moves

    def position_at(self, step: int, solver: bool = False) -> Position:
        return self.game.start.after(*self.line(solver)[:step])

    def replay(self, solver: bool) -> "Replay":
        """Return either line for animating. Raises `NothingToReplay` if it has no moves."""
        if not self.line(solver):
            raise NothingToReplay
        return Replay(self.view, solver, self.line(solver), helps=True)


class Guess(NamedTuple):
    """A play that a player has tried in place of the one that lost, and what it leaves."""

    play: Play
    verdict: Verdict


def detours_over_par(
    moves: tuple[Move, ...], found: tuple[Detour, ...], par_line: tuple[Move, ...]
) -> tuple[Detour, ...]:
    """Return a won game's detours so that they add up to its moves over par, and none beats par.

    Those that were `found`, in game order, may be counted from another win: par may have fallen
    since, or be a daily's, which stays. What they leave unexplained is where the game left par.
    """
    kept = tuple(detour for detour in found if detour.first + len(detour.line) >= len(par_line))
    unexplained = len(moves) - len(par_line) - sum(detour.extra for detour in kept)
    if unexplained <= 0:
        return kept
    fork = next(made for made, move in enumerate(par_line) if move != moves[made])
    if kept and kept[0].first <= fork:
        first, last, extra = kept[0].first, kept[0].last, kept[0].extra + unexplained
        return Detour(first, last, extra, par_line[first:]), *kept[1:]
    last = kept[0].first if kept else len(moves)
    return Detour(fork, last, unexplained, par_line[fork:]), *kept


@dataclass(frozen=True, slots=True)
class Replay:
    """The moves of a game to animate."""

    view: TableView
    solver: bool
    """Whether they are the solver's, and not the player's."""
    moves: tuple[Move, ...]
    helps: bool = False
    """Whether to see it is help with its deal, as another player's game is."""
