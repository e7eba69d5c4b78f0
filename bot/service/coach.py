"""What is said unasked after a turn: that it lost the game, or how a hint's plan goes on."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.engine.errors import Refusal
from bot.engine.game import Game, unpack_moves
from bot.engine.plays import play_of, plays_from
from bot.engine.position import Move, Position, rest_of_win
from bot.model.events import Blunder, Hinted, Played, Redone
from bot.model.findings import Verdict
from bot.model.games import GameRecord
from bot.model.views import TableView
from bot.solver.explain import aim_of, purpose, what_was_lost
from bot.solver.pool import Solver
from bot.store import deals, guides
from bot.store.database import Database

_SECONDS = 0.075  # which leaves room, within a tenth of a second, to store that the coach spoke


@dataclass(frozen=True)
class Coach:
    """Adds advice to a table after a turn. It warns only with a proof, and only briefly."""

    database: Database
    solver: Solver

    async def advise(self, view: TableView) -> TableView:
        """Return the view with any advice. A warning marks the player as helped on the deal."""
        if not (isinstance(view.event, Played | Redone) and view.record.status.takes_moves):
            return view
        return await self._advised(view, next_in_plan(view.record))

    async def recall(self, view: TableView) -> TableView:
        """Return the view with the advice that was last given there, if any can have been."""
        if not (view.seat.helped and view.record.status.takes_moves):
            return view
        return await self._advised(view, next_in_plan(view.record, first_too=True))

    async def _advised(self, view: TableView, hint: Hinted | None) -> TableView:
        record = view.record
        if hint:
            return replace(view, advice=hint)
        watched = view.coached and record.game.done
        if watched and (blunder := await find_blunder(self.solver, record.game, _SECONDS)):
            blunder = replace(blunder, back_to=_play_start(record.game, blunder.number))
            with suppress(Refusal):  # a warning that cannot be recorded is not given
                if not view.seat.helped:
                    async with self.database.write(record.id) as db:
                        await deals.mark_helped(db, view.seat.player_id, record)
                        warnings = await guides.count(db, view.seat.player_id, guides.COACH)
                    blunder = replace(blunder, first=warnings == 1)
                return replace(view, advice=blunder, seat=replace(view.seat, helped=True))
        return view


async def find_blunder(solver: Solver, game: Game, seconds: float) -> Blunder | None:
    """Return the move that lost a game, or None unless that is proven within so many seconds."""
    with suppress(TimeoutError, Refusal):
        async with asyncio.timeout(seconds):
            if (
                solver.warm
                and (await solver.solve(game.position, seconds=seconds)).verdict
                is Verdict.UNWINNABLE
            ):
                return await locate_blunder(solver, game, seconds / 2)
    return None


async def locate_blunder(solver: Solver, game: Game, seconds: float) -> Blunder | None:
    """Return the move after which a lost game could not be won, if that is found in time."""
    # The last turn is nearly always to blame, and is far quicker to search than the whole game.
    for begin in (game.undo(), game.retry()):
        moves = game.moves[begin.move_count :]
        point = await solver.turning_point(begin.position, moves, seconds=seconds)
        if point.exact and point.last_winnable is not None:
            before = begin.position.after(*moves[: point.last_winnable])
            move, number = moves[point.last_winnable], begin.move_count + point.last_winnable + 1
            harm = what_was_lost(before, move, point.line)
            return Blunder(number, play_of(before, move), harm, game.turn_start(number))
    return None


def _play_start(game: Game, number: int) -> int:
    """Return how many moves came before this one or, if it is a step of a run, before that run."""
    moves, first = game.moves, game.turn_start(number)
    position = game.start.after(*moves[:first])
    for made in range(first, number - 1):
        for play in plays_from(position, moves[made].source):
            steps = play.moves(position)
            if made + len(steps) >= number and moves[made : made + len(steps)] == steps:
                return made
        position = position.after(moves[made])
    return number - 1


def next_in_plan(record: GameRecord, *, first_too: bool = False) -> Hinted | None:
    """Return the next move of the plan that the last hint named, if the game is still on it."""
    plan, ends, after = record.hint_line.partition(";")
    if not (plan and ends):
        return None
    line, position = unpack_moves(record.hint_line), record.game.position
    rest = rest_of_win(position, line)
    on_plan = len(unpack_moves(after)) < len(rest) and (first_too or len(rest) < len(line))
    return hint_along(position, rest) if on_plan else None


def hint_given(record: GameRecord) -> Hinted | None:
    """Return the last hint again, for a game that has not moved since."""
    line = rest_of_win(record.game.position, unpack_moves(record.hint_line))
    return hint_along(record.game.position, line) if line else None


def hint_along(position: Position, line: tuple[Move, ...]) -> Hinted:
    return Hinted(line[0], purpose(position, line), aim_of(position, line))
