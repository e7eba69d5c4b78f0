"""Beginning a game, or taking one up again, in place of the player's own."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.engine.deals import deal
from bot.engine.errors import Refusal
from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.model.findings import Difficulty
from bot.model.games import GameRecord, Origin
from bot.model.players import Caller, Posted
from bot.model.tables import Dealt, OutOfDate, Rewound, Table
from bot.service import progress
from bot.service.desk import Desk, new_game_id
from bot.service.errors import Unfinished
from bot.service.rations import TooGreedy
from bot.store import games, history, messages, players, studies
from bot.store.database import Connection

_PLAIN_SHUFFLES = 10**9 - 1  # numbers that are short enough to pass on


@dataclass(frozen=True, slots=True)
class Order:
    """The game that a player asks for."""

    variant: Variant = DEFAULT_VARIANT
    deal: int | None = None
    difficulty: Difficulty | None = None
    plan: bool = False


@dataclass(frozen=True)
class Dealer:
    """Each call raises `Unfinished` rather than drop a game that is not named in `replacing`."""

    desk: Desk

    async def new(self, caller: Caller, order: Order, replacing: int | None = None) -> Table:
        number, origin = await self._choose(caller, order)

        async def begin(db: Connection) -> GameRecord:
            record = await self.record(db, caller, number, deal(order.variant, number), origin)
            return await _insert(db, replace(record, plan="" if order.plan else None))

        return await self._take_up(caller, replacing, begin, Dealt)

    async def same_deal(self, caller: Caller, game_id: int, replacing: int | None = None) -> Table:
        """Deal the cards of anyone's game, and remember whose result there is to beat."""

        async def begin(db: Connection) -> GameRecord:
            first = await games.by_id(db, game_id)
            if first is None or first.is_open_daily(self.desk.now()):
                raise Refusal("That deal is not to be had. /new deals another.")
            origin = Origin.NUMBER if first.origin is Origin.DAILY else first.origin
            record = await self.record(db, caller, first.deal, first.game.start, origin)
            return await _insert(db, replace(record, rival_id=first.id))

        return await self._take_up(caller, replacing, begin, Dealt)

    async def try_again(self, caller: Caller, game_id: int, replacing: int | None = None) -> Table:
        """Take a reviewed game up again at its last winnable position."""

        async def begin(db: Connection) -> GameRecord:
            record = await self.desk.find(db, caller, game_id)
            reviewed = await studies.load_review(db, game_id)
            if reviewed is None or record.is_sealed(self.desk.now()):
                raise Refusal("Review that game first, with /review.")
            line, point = reviewed
            game = Game.from_history(record.game.start, line).rewind(point.last_winnable or 0)
            if record.origin is Origin.DAILY or record.plan is not None:
                # Their results are final, so the second try is an ordinary game.
                fresh = await self.record(db, caller, record.deal, game.start, Origin.NUMBER)
                record = await _insert(db, fresh)
            return await self.desk.save(db, record, progress.taken_back(record, game))

        return await self._take_up(caller, replacing, begin, Rewound, keeping=game_id)

    async def record(
        self, db: Connection, caller: Caller, number: int, layout: Position, origin: Origin
    ) -> GameRecord:
        """A game that is not stored yet. Earlier help and earlier tries on its deal carry over."""
        await players.save(db, caller.id, await players.preferences(db, caller.id))
        past = await history.on_deal(db, caller.id, layout.variant, number)
        return GameRecord(
            id=new_game_id(),
            player_id=caller.id,
            player_name=caller.name,
            deal=number,
            origin=origin,
            game=Game.from_history(layout),
            started_at=self.desk.now(),
            helped=past.helped,
            took_back=past.best_home is not None,
        )

    async def _choose(self, caller: Caller, order: Order) -> tuple[int, Origin]:
        if order.deal is not None:
            return order.deal, Origin.NUMBER
        difficulty = order.difficulty
        if difficulty is None:
            async with self.desk.database.read() as db:
                has_played = await history.has_played(db, caller.id)
            difficulty = Difficulty.MEDIUM if has_played else Difficulty.EASY
        if difficulty is Difficulty.ANY:
            return 1 + secrets.randbelow(_PLAIN_SHUFFLES), Origin.ANY
        return await self.desk.solver.deal(order.variant, difficulty), Origin(difficulty)

    async def _take_up(
        self,
        caller: Caller,
        replacing: int | None,
        begin: Callable[[Connection], Awaitable[GameRecord]],
        news: Callable[[Posted | None], Dealt | Rewound],
        keeping: int | None = None,
    ) -> Table:
        async with self.desk.database.read() as db:
            glimpsed = await games.own(db, caller.id)
        finished = glimpsed is not None and await self.desk.ending(glimpsed) is not None
        abandoned = None
        async with self.desk.database.write(caller.id) as db:
            preferences = await players.preferences(db, caller.id)
            own = await games.own(db, caller.id)
            answered_twice = own is not None and replacing not in (None, own.id)
            if own and answered_twice:
                record = own
            else:
                if own and own.id != keeping:
                    finished = finished and own == glimpsed
                    abandoned = await self._give_up(db, own, finished, agreed=replacing == own.id)
                record = await begin(db)
                await games.put_in_play(db, record)
        with suppress(TooGreedy):
            self.desk.rations.take(caller.id, 1)
            self.desk.oracle.prepare(record)
        said = OutOfDate() if answered_twice else news(abandoned)
        return await self.desk.table(record, preferences, said)

    async def _give_up(
        self, db: Connection, own: GameRecord, finished: bool, agreed: bool
    ) -> Posted | None:
        """Close the player's own game. If it was unfinished, its table is to be removed."""
        if (own.result or own.plan) and not (finished or own.won or agreed):
            raise Unfinished(own)
        await self.desk.save(db, own, progress.replaced(own, self.desk.now()))
        if finished:
            return None
        await messages.delete(db, own.id, "table")
        return own.live_table


async def _insert(db: Connection, record: GameRecord) -> GameRecord:
    await games.insert(db, record)
    return record
