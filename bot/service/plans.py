"""Plan-ahead mode: the whole game is written down before a card is touched."""

from dataclasses import dataclass, replace

from bot.engine.errors import OverLimit, Refusal
from bot.engine.notation import read_while_legal
from bot.engine.phrases import split_moves
from bot.model.games import Ending, GameRecord
from bot.model.players import Caller
from bot.model.tables import News, PlanRan, Seen, Table
from bot.service import progress
from bot.service.desk import Desk

MOST_PLAN_CHARACTERS = 4000
"""What Discord's box for editing it holds: about 800 moves."""


@dataclass(frozen=True)
class Plans:
    desk: Desk

    async def rewrite(self, caller: Caller, text: str, seen: Seen | None = None) -> Table:
        def change(record: GameRecord) -> tuple[GameRecord, News]:
            self._require_planning(record)
            return _with_plan(record, split_moves(text) if text.strip() else []), None

        return await self.desk.change(caller, seen, change)

    async def run(self, caller: Caller, seen: Seen | None = None) -> Table:
        """Play the plan once, exactly as written, up to its first move that cannot be played."""

        def change(record: GameRecord) -> tuple[GameRecord, News]:
            self._require_planning(record)
            if not record.plan:
                raise Refusal("The plan is empty. Write some moves first.")
            now, game = self.desk.now(), record.game
            reading, refusal = read_while_legal(game.start, record.plan)
            if reading.moves:
                # Auto-play waits for the plan's last move, so a plan that breaks gets none.
                game = game.play(
                    reading.moves, autoplay=record.preferences.autoplay and not refusal
                )
                record = progress.advanced(record, game, now)
            news = PlanRan(len(reading.plays), str(refusal) if refusal else None)
            return progress.ended(record, Ending.PLAN_PLAYED, now), news

        return await self.desk.change(caller, seen, change)

    def _require_planning(self, record: GameRecord) -> None:
        progress.require_open(record, self.desk.now())
        if not record.planning:
            raise Refusal("This game is not in plan-ahead mode. /new plan:true deals one that is.")


def require_cards_in_hand(record: GameRecord) -> None:
    if record.planning:
        raise Refusal("In plan-ahead mode the table stays as dealt until you play the plan.")


def extended(record: GameRecord, text: str) -> GameRecord:
    return _with_plan(record, record.planned_moves + split_moves(text))


def shortened(record: GameRecord) -> GameRecord:
    if not record.plan:
        raise Refusal("The plan is empty.")
    return _with_plan(record, record.planned_moves[:-1])


def _with_plan(record: GameRecord, moves: list[str]) -> GameRecord:
    plan = "\n".join(moves)
    if len(plan) > MOST_PLAN_CHARACTERS:
        raise OverLimit(f"A plan holds {MOST_PLAN_CHARACTERS:,} characters, not {len(plan):,}.")
    return replace(record, plan=plan)
