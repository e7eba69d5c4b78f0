"""Plan-ahead mode: the whole game is written down before a card is touched, then played once."""

from dataclasses import dataclass
from typing import Self

from bot.engine.errors import Refusal
from bot.engine.notation import read_while_legal
from bot.engine.phrases import split_moves
from bot.model.events import Event
from bot.model.games import GameVersion, Status
from bot.model.players import OWN_SLOT, Caller
from bot.model.views import Action, TableView
from bot.modes.plan import refusals
from bot.modes.plan.values import PlanRan
from bot.service.mode import Mode
from bot.service.repository import GameRepository

MOST_PLAN_CHARACTERS = 4000
"""About 800 moves, and as much as a front end's text box can be relied on to hold."""


class PlanMode(Mode[list[str]]):
    """A game whose typed moves go on a list, which `mode_state` holds one to a line."""

    name = "plan"
    slot = OWN_SLOT
    counts_apart = True

    def objection(self, action: Action) -> Refusal | None:
        objection = super().objection(action)
        if objection is None and action in (Action.MOVE, Action.HINT):
            return refusals.TableStaysAsDealt()
        if action is Action.LOOK_BACK and not self.record.status.over:
            return refusals.NotYetPlayed()
        return objection

    def closed(self) -> Refusal | None:
        if self.record.status in (Status.WON, Status.FAILED):
            return refusals.PlayedOnce()
        return super().closed()

    def details(self) -> list[str]:
        """Return the moves that have been written."""
        return self.record.mode_state.splitlines()

    def play(self, text: str) -> tuple[Self, Event | None]:
        return self.written(self.details() + split_moves(text)), None

    def undo(self) -> tuple[Self, Event | None]:
        shortened = self.written(self.details()[:-1])
        if not self.details():
            raise refusals.NothingToRemove
        return shortened, None

    def written(self, moves: list[str]) -> Self:
        """Return the game with these moves as its plan."""
        self.require(Action.UNDO)
        plan = "\n".join(moves)
        if len(plan) > MOST_PLAN_CHARACTERS:
            raise refusals.PlanTooLong(count=MOST_PLAN_CHARACTERS, length=len(plan))
        return self.updated(mode_state=plan)

    def run(self) -> tuple[Self, Event | None]:
        """Play the plan exactly as written, up to its first move that cannot be played."""
        self.require(Action.UNDO)
        game, after = self.record.game, self
        if not self.details():
            raise refusals.NothingToRun
        reading, refusal = read_while_legal(game.start, self.record.mode_state)
        if reading.moves:
            # Auto-play waits for the plan's last move, so a plan that breaks gets none.
            after = self.played(game.play(reading.moves, autoplay=self.autoplay and not refusal))
        event = PlanRan(len(reading.plays), refusal)
        return after if after.record.won else after.ended(Status.FAILED), event


@dataclass(frozen=True)
class Plans:
    """The two things that only a plan-ahead game can do: be rewritten, and be run."""

    games: GameRepository

    async def rewrite(
        self, caller: Caller, text: str, seen: GameVersion | None = None
    ) -> TableView:
        moves = split_moves(text) if text.strip() else []
        return await self.games.change(caller, seen, lambda m: (_as_plan(m).written(moves), None))

    async def run(self, caller: Caller, seen: GameVersion | None = None) -> TableView:
        return await self.games.change(
            caller, seen, lambda mode: _as_plan(mode).run(), Action.RESIGN
        )


def _as_plan(mode: Mode) -> PlanMode:
    if not isinstance(mode, PlanMode):
        raise refusals.NotAPlan
    return mode
