"""A stored game: its cards, its status, and the best result that it has reached."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from bot.engine.cards import DECK
from bot.engine.game import Game
from bot.engine.variants import Variant
from bot.model.findings import Difficulty


class Origin(StrEnum):
    """How a game's start position was chosen. Each `Difficulty` has one of the same value."""

    GENTLE = "gentle"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    ANY = "any"
    DAILY = "daily"
    NUMBER = "by number"
    EXERCISE = "exercise"
    """A puzzle or a lesson."""

    @property
    def difficulty(self) -> Difficulty | None:
        return next((level for level in Difficulty if level.value == self.value), None)


class Status(StrEnum):
    """Where a game stands. Only the methods of `GameRecord` change it."""

    PLAYING = "playing"
    WON = "won"
    SOLVED = "solved"
    """It reached a goal that is short of a win."""
    STUCK = "stuck"
    """It is proven that no card can ever reach home from here."""
    RESIGNED = "resigned"
    REPLACED = "replaced"
    """The player left it unfinished for another game."""
    FAILED = "failed"
    """It had the one try that its mode allows, and fell short."""
    EXPIRED = "expired"
    """Its time ran out."""

    @property
    def over(self) -> bool:
        return self is not Status.PLAYING

    @property
    def succeeded(self) -> bool:
        return self in (Status.WON, Status.SOLVED)

    @property
    def takes_moves(self) -> bool:
        return self in (Status.PLAYING, Status.STUCK)


@dataclass(frozen=True, slots=True)
class Result:
    """The best that a game has reached, however often it was undone or retried."""

    cards_home: int
    moves: int
    """Single-card moves up to the last card that went home."""
    assisted: bool

    @property
    def won(self) -> bool:
        return self.cards_home == len(DECK)

    @property
    def merit(self) -> tuple[int, bool, int]:
        """A key that is greater for the better of two results."""
        return self.cards_home, not self.assisted, -self.moves


class GameVersion(NamedTuple):
    """A game at one revision: what a player was looking at when they acted."""

    game_id: int
    revision: int


@dataclass(frozen=True, slots=True)
class GameRecord:
    """A game as it is stored. Who plays it is in its seats, and its mode has the rest."""

    id: int
    mode: str
    game: Game
    deal: int | None
    """The number of the deal that it started from, if it started from one."""
    origin: Origin
    started_at: int
    status: Status = Status.PLAYING
    revision: int = 0
    """Counts changes, so that a button can tell that its table is out of date."""
    mode_state: str = ""
    """What the mode keeps with the game, in a form of its own."""
    rival_id: int | None = None
    """The game whose deal this one took up, to beat its result."""
    ended_at: int | None = None
    """When it was first won or, until then, when it first ended."""
    result: Result | None = None
    """None until the first move."""
    best_line: str = ""
    """The history that reached `result`."""
    took_back: bool = False
    clean: bool = False
    """Whether it was won with no help, no undo and no earlier try at its deal."""
    coached: bool = False
    """Whether the coach attends it, unless its player has chosen otherwise."""
    hint_line: str = ""
    """The packed win that hints are following, with a semicolon where the hinted plan ends.

    Keeping to one line is why hints never circle.
    """

    @property
    def variant(self) -> Variant:
        return self.game.start.variant

    @property
    def version(self) -> GameVersion:
        return GameVersion(self.id, self.revision)

    @property
    def won(self) -> bool:
        """Whether it has ever been won, even if that win has since been undone."""
        return self.result is not None and self.result.won

    @property
    def begun(self) -> bool:
        """Whether a player has put anything into it that would be lost with it."""
        return bool(self.result or self.game.done or self.mode_state)

    @property
    def best_game(self) -> Game:
        """The line that reached its result."""
        return Game.from_history(self.game.start, self.best_line)

    @property
    def main_line(self) -> Game:
        """The line that stands for the game in a review, a replay or an export."""
        if self.won:
            return self.best_game
        return self.game if self.game.done else Game.from_history(self.game.start, self.game.undone)

    def played(self, game: Game, now: int, *, assisted: bool) -> Self:
        """Return the record after a turn or a redo. Its result only ever improves."""
        record = self._moved_to(Status.WON if game.position.won else Status.PLAYING)
        result = Result(game.position.cards_home, game.moves_to_last_home, assisted)
        if self.result and result.merit <= self.result.merit:
            return replace(record, game=game)
        first_win = result.won and not self.won
        return replace(
            record,
            game=game,
            result=result,
            best_line=game.done,
            ended_at=now if first_win else self.ended_at,
            clean=self.clean or (first_win and not assisted and not self.took_back),
        )

    def taken_back(self, game: Game) -> Self:
        """Return the record after an undo, a retry or a rewind: in play again, from any status."""
        return replace(self, game=game, took_back=True, status=Status.PLAYING)

    def ended(self, status: Status, now: int, *, assisted: bool) -> Self:
        """Return the record once it is stuck, resigned or the like. From then on it counts."""
        return replace(
            self._moved_to(status),
            ended_at=self.ended_at or now,
            result=self.result or Result(self.game.position.cards_home, 0, assisted),
        )

    def replaced(self, now: int) -> Self:
        """Return the record once another game has its place. With no move made, it never counts."""
        if self.status.over:
            return self
        ended_at = self.ended_at or (now if self.result else None)
        return replace(self._moved_to(Status.REPLACED), ended_at=ended_at)

    def expired(self) -> Self:
        """Return the record once its time has run out. The clock says so, and it is not stored."""
        return self._moved_to(Status.EXPIRED)

    def _moved_to(self, status: Status) -> Self:
        if not self.status.takes_moves:
            raise ValueError(f"A game that is {self.status} cannot become {status}.")
        return replace(self, status=status)
