"""Beginning a game, or taking one up again. Nothing else changes which game is a player's own."""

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
from bot.model.tables import Dealt, News, OutOfDate, Rewound, Table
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


@dataclass(frozen=True, slots=True)
class _Request:
    begin: Callable[[Connection], Awaitable[GameRecord]]
    news: Callable[[Posted | None], News] = Dealt
    is_met_by: Callable[[GameRecord], bool] = lambda _: False
    """Whether an untouched game is what was asked for, as after a double press."""
    carries_on: Callable[[GameRecord], bool] = lambda _: False
    """Whether `begin` goes on with this game, and loses nothing of it."""


@dataclass(frozen=True)
class Dealer:
    """Each call raises `Unfinished` rather than drop a game that is not named in `replacing`."""

    desk: Desk

    async def new(
        self, caller: Caller, order: Order, replacing: int | None = None, *, pressed: bool = False
    ) -> Table:
        """A button that is `pressed` twice deals once, unlike a command that is typed twice."""
        number, origin = await self._choose(caller, order)
        plan = "" if order.plan else None

        async def begin(db: Connection) -> GameRecord:
            record = await self.record(db, caller, number, deal(order.variant, number), origin)
            return await _insert(db, replace(record, plan=plan))

        def is_met_by(own: GameRecord) -> bool:
            alike = (own.variant, own.origin, own.plan) == (order.variant, origin, plan)
            return pressed and alike and order.deal is None

        return await self._take_up(caller, replacing, _Request(begin, is_met_by=is_met_by))

    async def same_deal(self, caller: Caller, game_id: int, replacing: int | None = None) -> Table:
        """Deal the cards of anyone's game, and remember whose result there is to beat."""

        async def begin(db: Connection) -> GameRecord:
            first = await games.by_id(db, game_id)
            if first is None or first.is_open_daily(self.desk.now()):
                raise Refusal("That deal is not to be had. /new deals another.")
            origin = Origin.NUMBER if first.origin is Origin.DAILY else first.origin
            record = await self.record(db, caller, first.deal, first.game.start, origin)
            return await _insert(db, replace(record, rival_id=first.id))

        request = _Request(begin, is_met_by=lambda own: own.rival_id == game_id)
        return await self._take_up(caller, replacing, request)

    async def challenged(self, record: GameRecord) -> Table | None:
        """The table of another player's finished game, whose deal this game took up."""
        if record.rival_id is None:
            return None
        async with self.desk.database.read() as db:
            first = await games.by_id(db, record.rival_id)
            if first is None or first.player_id == record.player_id:
                return None
        table = await self.desk.table(first)
        return table if table.ending else None

    async def try_again(self, caller: Caller, game_id: int, replacing: int | None = None) -> Table:
        """Take a reviewed game up again at its last winnable position."""
        async with self.desk.database.read() as db:
            reviewed = await self.desk.find(db, caller, game_id)
            review = await studies.load_review(db, game_id)
        if review is None or reviewed.is_sealed(self.desk.now()):
            raise Refusal("Review that game first, with /review.")
        line = Game.from_history(reviewed.game.start, review[0])
        game = line.rewind(review[1].last_winnable or 0)
        # The result of a daily or a plan is final, so the second try is a game of its own.
        same_game = reviewed.origin is not Origin.DAILY and reviewed.plan is None

        async def begin(db: Connection) -> GameRecord:
            if same_game:
                record = await self.desk.find(db, caller, game_id)
            else:
                fresh = await self.record(db, caller, reviewed.deal, game.start, Origin.NUMBER)
                record = await _insert(db, fresh)
            return await self.desk.save(db, record, progress.taken_back(record, game))

        def carries_on(own: GameRecord) -> bool:
            on_the_line = own.game.moves == line.moves[: own.game.move_count]
            return same_game and own.id == game_id and on_the_line

        request = _Request(begin, Rewound, carries_on=carries_on)
        return await self._take_up(caller, replacing, request)

    async def record(
        self, db: Connection, caller: Caller, number: int, layout: Position, origin: Origin
    ) -> GameRecord:
        """A game that is not stored yet. Earlier help and earlier tries on its deal carry over."""
        preferences = await players.preferences(db, caller.id)
        await players.save(db, caller.id, preferences)
        past = await history.on_deal(db, caller.id, layout.variant, number)
        return GameRecord(
            id=new_game_id(),
            player_id=caller.id,
            player_name=caller.name,
            deal=number,
            origin=origin,
            game=Game.from_history(layout),
            started_at=self.desk.now(),
            preferences=preferences,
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

    async def _take_up(self, caller: Caller, replacing: int | None, request: _Request) -> Table:
        # Whether a game is stuck takes a search, which has no place in a transaction.
        async with self.desk.database.read() as db:
            glimpsed = await games.own(db, caller.id)
        had_ended = glimpsed is not None and await self.desk.ending(glimpsed) is not None
        news: News
        async with self.desk.database.write(caller.id) as db:
            own = await games.own(db, caller.id)
            finished = had_ended and own == glimpsed
            if own and replacing not in (None, own.id):
                record, news = own, OutOfDate()
            elif own and not (finished or own.begun or own.helped) and request.is_met_by(own):
                record, news = own, None
            else:
                abandoned = None
                if own and not request.carries_on(own):
                    abandoned = await self._give_up(db, own, finished, agreed=replacing == own.id)
                record, news = await request.begin(db), request.news(abandoned)
            record = await games.put_in_play(db, record)
        with suppress(TooGreedy):
            self.desk.rations.take(caller.id, 1)
            self.desk.oracle.prepare(record)
        return await self.desk.table(record, news)

    async def _give_up(
        self, db: Connection, own: GameRecord, finished: bool, agreed: bool
    ) -> Posted | None:
        """Close the player's own game. If it was unfinished, its table is to be removed."""
        if own.begun and not (finished or own.won or agreed):
            raise Unfinished(own)
        await self.desk.save(db, own, progress.replaced(own, self.desk.now()))
        if finished:
            return None
        await messages.delete(db, own.id, "table")
        return own.live_table


async def _insert(db: Connection, record: GameRecord) -> GameRecord:
    await games.insert(db, record)
    return record
