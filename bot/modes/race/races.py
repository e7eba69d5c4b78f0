"""A race from its start to its result."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.engine.deals import deal
from bot.engine.variants import Variant
from bot.model.findings import Difficulty
from bot.model.games import Origin
from bot.model.outbox import SentMessage, Topic
from bot.model.players import ONLOOKER, Caller
from bot.model.reviews import Replay
from bot.model.views import TableView
from bot.modes.race.mode import RaceMode
from bot.modes.race.refusals import (
    AlreadyRaced,
    ChannelFull,
    NotInRace,
    NotModerator,
    NotStarter,
    OpponentAwaited,
    RaceOver,
    RematchStarted,
    StillRacing,
    TooManyRaces,
)
from bot.modes.race.store import racers, races
from bot.modes.race.values import Race, RaceEntry, RaceKind, Scoreboard
from bot.service.errors import GameDeleted, require_name
from bot.service.fresh_deals import FreshDeals
from bot.service.repository import GameRepository, new_id
from bot.store import messages, outbox, players, spent
from bot.store.database import Connection, Database

MOST_IN_A_CHANNEL, MOST_FOR_A_PLAYER = 3, 3
IDLE_SECONDS = 15 * 60


@dataclass(frozen=True)
class Races:
    """Starts races, lets players join them, and ends them."""

    games: GameRepository
    database: Database
    now: Callable[[], int]
    fresh_deals: FreshDeals

    async def start(
        self,
        caller: Caller,
        variant: Variant,
        difficulty: Difficulty,
        minutes: int,
        *,
        opponent_id: int | None = None,
        rematch_of: int | None = None,
    ) -> Scoreboard:
        """Open a race in the caller's channel. Nobody is in it until they join."""
        async with self.database.read() as db:  # so that a refusal wastes no deal
            await self._require_start(db, caller, rematch_of)
        number = (await self.fresh_deals.take(variant, difficulty)).number
        now = self.now()
        race = Race(
            id=new_id(),
            server_id=caller.server_id or 0,
            channel_id=caller.channel_id or 0,
            starter_id=caller.id,
            variant=variant,
            difficulty=difficulty,
            deal=number,
            minutes=minutes,
            ends_at=now + 60 * minutes,
            rematch_of=rematch_of,
            starter_name=caller.name if opponent_id or rematch_of else None,
            opponent_id=opponent_id,
        )
        async with self.database.write(caller.id) as db:
            await db.lock(race.channel_id)
            await self._require_start(db, caller, rematch_of)
            await players.ensure(db, caller)
            await races.insert(db, race, now)
            await _schedule_result(db, caller, race)
        return Scoreboard(race, ())

    async def rematch(self, caller: Caller, race_id: int) -> Scoreboard:
        """Open a race like an earlier one, on a new deal. Each race has one rematch."""
        async with self.database.read() as db:
            race = await _load(db, race_id)
        terms = (race.variant, race.difficulty, race.minutes)
        return await self.start(caller, *terms, rematch_of=race_id)

    async def withdraw(self, race_id: int) -> None:
        """Delete a race that the channel could not be shown, unless someone has joined it."""
        async with self.database.write(race_id) as db:
            await races.delete_unjoined(db, race_id)

    async def join(self, caller: Caller, race_id: int) -> TableView:
        """Put the caller's game in a race in play. Their clock starts when they first do so.

        Raises `RaceOver` if it is too late.
        """
        async with self.database.write(caller.id) as db:
            await db.lock(race_id)
            race = await _load(db, race_id)
            if race.is_over(self.now()):
                raise RaceOver
            if game_id := await racers.game_of(db, race_id, caller.id):
                mode = await self.games.load(db, game_id, caller)
                mode = await self.games.put_in_play(db, caller, mode)
            else:
                mode = await self._enter(db, caller, race)
        return await self.games.view(mode)

    async def table_of(self, caller: Caller, race_id: int) -> TableView:
        """Return the caller's game in a race."""
        async with self.database.read() as db:
            game_id = await racers.game_of(db, race_id, caller.id)
        if game_id is None:
            raise NotInRace
        return await self.games.view(await self.games.turn_to(caller, game_id))

    async def scoreboard(self, race_id: int) -> Scoreboard:
        async with self.database.read() as db:
            return await _scoreboard(db, race_id)

    async def close(self, caller: Caller, race_id: int) -> Scoreboard:
        """End a race and have its result announced. Its starter may do so once all are done.

        Raises `CannotClose` if the caller cannot close it yet.
        """
        async with self.database.write(race_id) as db:
            board = await _scoreboard(db, race_id)
            if not board.race.is_over(self.now()):
                await _require_closable(db, caller, board)
            board = await self._end(db, board)
            if not board.race.announced:
                await _schedule_result(db, caller, board.race)
            return board

    async def call_off(self, caller: Caller, race_id: int) -> None:
        """End a race with no places and no winner, which is for moderators."""
        if not caller.moderator:
            raise NotModerator
        async with self.database.write(race_id) as db:
            race, now = await _load(db, race_id), self.now()
            if race.is_over(now):
                raise RaceOver
            await races.end(db, race := replace(race, ends_at=now, called_off=True))
            await racers.fix_places(db, race_id, ())
            await outbox.refresh(db, Topic(RaceKind.SCOREBOARD, race_id))
            await _schedule_result(db, caller, race)

    async def finish(self, race_id: int) -> Scoreboard:
        """Return a race, with its places fixed if its time is up."""
        async with self.database.write(race_id) as db:
            board = await _scoreboard(db, race_id)
            return await self._end(db, board) if board.race.is_over(self.now()) else board

    async def mark_announced(self, race_id: int, sent: SentMessage) -> None:
        """Record the message that has told a channel the result."""
        async with self.database.write(race_id) as db:
            await races.mark_announced(db, race_id)
            await messages.save(db, Topic(RaceKind.RESULT, race_id), sent)
            # An archived thread takes no edit until a post has opened it.
            await outbox.refresh(db, Topic(RaceKind.SCOREBOARD, race_id))
            await outbox.refresh(db, Topic(RaceKind.RESULT, race_id))  # a racer may just have left

    async def winning_replay(self, board: Scoreboard) -> Replay | None:
        """Return the best line of an ended race's winner or only racer, unless they are private."""
        race, placed = board
        if race.called_off or not (race.ended and placed and (placed[0].won or race.entrants == 1)):
            return None
        async with self.database.read() as db:
            mode = await self.games.load(db, placed[0].game_id, ONLOOKER)
        moves, private = mode.record.best_game.moves, mode.seat.preferences.private
        return Replay(mode.view(), False, moves) if moves and not private else None

    async def _enter(self, db: Connection, caller: Caller, race: Race) -> RaceMode:
        if await spent.is_spent(db, race.deal, caller.id):
            raise AlreadyRaced
        await self._require_time(db, caller, race.id)
        start, origin = deal(race.variant, race.deal), Origin(race.difficulty)
        record, seat = await self.games.prepare(db, caller, RaceMode, start, race.deal, origin)
        entry = RaceEntry(race, 1, start.cards_home, 0)
        mode = RaceMode(record, seat, self.now(), entry, caller.username)
        return await self.games.add(db, caller, mode)

    async def _end(self, db: Connection, board: Scoreboard) -> Scoreboard:
        race, placed = board
        if race.ended:
            return board
        clear_lead = race.entrants > 1 and await racers.count_in_first_place(db, race.id) == 1
        placed = tuple(racer._replace(won=clear_lead and racer.place == 1) for racer in placed)
        race = replace(race, ended=True, ends_at=min(race.ends_at, self.now()))
        await races.end(db, race)
        await racers.fix_places(db, race.id, placed)
        await outbox.refresh(db, Topic(RaceKind.SCOREBOARD, race.id))
        return Scoreboard(race, placed)

    async def _require_start(self, db: Connection, caller: Caller, rematch_of: int | None) -> None:
        """Refuse a race for which there is no room. All of one member's take one place."""
        now = self.now()
        if rematch_of and await races.has_rematch(db, rematch_of):
            raise RematchStarted
        here = await races.lively_in(db, caller.channel_id or 0, now, now - IDLE_SECONDS)
        if len({race.starter_id or race.id for race in here} - {caller.id}) >= MOST_IN_A_CHANNEL:
            raise ChannelFull(here, count=MOST_IN_A_CHANNEL)
        await self._require_time(db, caller, None)
        require_name(caller, await players.preferences(db, caller.id))

    async def _require_time(self, db: Connection, caller: Caller, race_id: int | None) -> None:
        """Refuse a player one more race, if others are waiting for them."""
        now = self.now()
        waiting = await races.waiting_for(db, caller.id, now, now - IDLE_SECONDS)
        if len(others := [race for race in waiting if race.id != race_id]) >= MOST_FOR_A_PLAYER:
            raise TooManyRaces(others, count=MOST_FOR_A_PLAYER)


async def _require_closable(db: Connection, caller: Caller, board: Scoreboard) -> None:
    race, placed = board
    orphaned = race.starter_id is None and await racers.game_of(db, race.id, caller.id)
    if caller.id != race.starter_id and not orphaned:
        raise NotStarter
    if racing := sum(not racer.done for racer in placed):
        raise StillRacing(racing=racing)
    if placed and race.opponent_id and not await racers.game_of(db, race.id, race.opponent_id):
        raise OpponentAwaited


async def _schedule_result(db: Connection, caller: Caller, race: Race) -> None:
    await outbox.cancel(db, topic := Topic(RaceKind.RESULT, race.id))
    await outbox.schedule(db, topic, race.ends_at, race.server_id or None, caller.shard_key)


async def _load(db: Connection, race_id: int) -> Race:
    race = await races.load(db, race_id)
    if race is None:
        raise GameDeleted
    return race


async def _scoreboard(db: Connection, race_id: int) -> Scoreboard:
    return Scoreboard(await _load(db, race_id), await racers.in_order(db, race_id))
