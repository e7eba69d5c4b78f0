"""A finished game beside what the solver makes of it."""

from dataclasses import dataclass

from bot.engine.game import Game
from bot.engine.position import Move, Position
from bot.model.findings import TurningPoint
from bot.model.games import GameRecord, Study


@dataclass(frozen=True, slots=True)
class Review:
    record: GameRecord
    game: Game
    """The line under review. The game itself may have been taken up again since."""
    point: TurningPoint
    study: Study | None
    lost: str | None
    """What the losing move did, if one is proven: `filled the last empty row`."""

    @property
    def fork(self) -> int:
        """How many moves the solver's line shares with the game."""
        return 0 if self.game.position.won else self.point.last_winnable or 0

    @property
    def solver_moves(self) -> tuple[Move, ...]:
        """The solver's line from the deal; nothing if it has none."""
        if self.game.position.won or not self.point.line:
            return self.study.line if self.study and not self.fork else ()
        return self.game.moves[: self.fork] + self.point.line

    def line(self, solver: bool) -> tuple[Move, ...]:
        return self.solver_moves if solver else self.game.moves

    def position_at(self, step: int, solver: bool = False) -> Position:
        return self.game.start.after(*self.line(solver)[:step])


@dataclass(frozen=True, slots=True)
class Replay:
    record: GameRecord
    solver: bool
    moves: tuple[Move, ...]
