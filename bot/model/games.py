"""A game as it is stored: whose it is, where it stands, and the best that it has come to."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.engine.cards import DECK
from bot.engine.game import Game
from bot.engine.position import Move
from bot.engine.variants import Variant
from bot.model.dailies import LATE_SECONDS, Daily
from bot.model.findings import Best, Verdict
from bot.model.players import Posted, Preferences


class Origin(StrEnum):
    """How a deal was chosen. The first four are the values of `Difficulty`."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    ANY = "any"
    DAILY = "daily"
    NUMBER = "by number"


class Ending(StrEnum):
    """Why a game is not going on. The first three are stored, and the rest are seen."""

    RESIGNED = "resigned"
    REPLACED = "replaced"
    PLAN_PLAYED = "plan played"
    WON = "won"
    STUCK = "stuck"
    EXPIRED = "expired"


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
        """Greater is better."""
        return self.cards_home, not self.assisted, -self.moves


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: int
    player_id: int
    player_name: str
    deal: int
    origin: Origin
    game: Game
    started_at: int
    preferences: Preferences = field(default_factory=Preferences)
    """The player's, which come with the game because every table needs them."""
    revision: int = 0
    """Counts changes, so that a button can tell that its table is out of date."""
    in_play: bool = False
    own: bool = False
    """The one game, dailies aside, that has not been replaced."""
    daily: Daily | None = None
    ranked: bool = True
    rival_id: int | None = None
    """The finished game whose "Play this deal" button began this one."""
    plan: str | None = None
    """The moves written so far in plan-ahead mode, one to a line."""
    closed: Ending | None = None
    ended_at: int | None = None
    """When the game was won or lost. From then on it counts in the statistics."""
    result: Result | None = None
    """None until the first move."""
    best_line: str = ""
    """The history that reached `result`."""
    helped: bool = False
    took_back: bool = False
    clean: bool = False
    hint_line: str = ""
    """The packed win that hints are following. Keeping to one line is why they never circle."""
    live_table: Posted | None = None

    @property
    def variant(self) -> Variant:
        return self.game.start.variant

    @property
    def won(self) -> bool:
        return self.result is not None and self.result.won

    @property
    def private(self) -> bool:
        """Whether only its player may see it."""
        return self.preferences.private or self.daily is not None

    @property
    def begun(self) -> bool:
        """Whether the player has put a move into it, on the table or in a plan."""
        return bool(self.result or self.game.done or self.plan)

    @property
    def planning(self) -> bool:
        return self.plan is not None and self.closed is None

    @property
    def planned_moves(self) -> list[str]:
        return self.plan.splitlines() if self.plan else []

    def is_open_daily(self, now: int) -> bool:
        return self.daily is not None and now < self.daily.day.closes_at

    def is_expired(self, now: int) -> bool:
        return self.daily is not None and now >= self.daily.day.closes_at + LATE_SECONDS

    def is_sealed(self, now: int) -> bool:
        """Whether a review, a replay or an export would give a daily away."""
        late = self.daily is not None and not (self.is_expired(now) or self.won or self.closed)
        return late or self.is_open_daily(now)

    def ending_for_good(self, now: int) -> Ending | None:
        """Why the game cannot be taken up at its table, not even by a retry."""
        if self.daily is None:
            if self.closed is Ending.PLAN_PLAYED:
                return self.closed
            return None if self.own else Ending.REPLACED
        # To resign after the close is to be done: it unseals the solution.
        done = self.is_expired(now) or (self.closed and not self.is_open_daily(now))
        return Ending.EXPIRED if done else None

    def ending(self, now: int) -> Ending | None:
        """Every ending but "no useful move", which takes a search."""
        if self.game.position.won:
            return Ending.WON
        return self.closed or (Ending.EXPIRED if self.is_expired(now) else None)


@dataclass(frozen=True, slots=True)
class Study:
    """What the solver found out about a deal."""

    verdict: Verdict
    line: tuple[Move, ...]
    """The shortest win found or, if there is none, the way to the most cards home."""
    most_home: int
    proven: bool
    """No shorter win exists or, if there is none, no more cards can be brought home."""

    @property
    def par(self) -> int | None:
        return len(self.line) if self.verdict is Verdict.WINNABLE else None

    @staticmethod
    def of_win(line: tuple[Move, ...], shortest: bool) -> "Study":
        return Study(Verdict.WINNABLE, line, len(DECK), shortest)

    @staticmethod
    def of_loss(best: Best) -> "Study":
        return Study(Verdict.UNWINNABLE, best.moves, best.cards_home, best.proven)


@dataclass(frozen=True, slots=True)
class PastGame:
    """A game that counts, without its cards."""

    id: int
    variant: Variant
    deal: int | None
    """None for a daily that is still open."""
    origin: Origin
    planned: bool
    ended_at: int
    result: Result
    clean: bool
    verdict: Verdict
    par: int | None

    @property
    def unwinnable(self) -> bool:
        return self.verdict is Verdict.UNWINNABLE
