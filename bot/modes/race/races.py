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
from bot.modes.race import room
from bot.modes.race.mode import RaceMode
from bot.modes.race.refusals import (
    AlreadyRaced,
    NotInRace,
    NotModerator,
    NotStarted,
    NotStarter,
    OpponentAwaited,
    RaceOver,
    RematchStarted,
    StillRacing,
)
from bot.modes.race.store import race_games, racers, races
from bot.modes.race.values import Race, RaceEntry, RaceGame, RaceKind, Scoreboard
from bot.service.errors import GameDeleted, require_name
from bot.service.fresh_deals import FreshDeals
from bot.service.repository import GameRepository, new_id
from bot.store import exclusions, messages, outbox, players, spent
from bot.store.database import Connection, Database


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
        deals: int = 1,
        starts_in: int = 0,
        opponent_id: int | None = None,
        rematch_of: int | None = None,
    ) -> Scoreboard:
        """Open a race in the caller's channel, now or in so many minutes. Nobody is in it yet."""
        async with self.database.read() as db:  # so that a refusal wastes no deal
            await self._require_start(db, caller, rematch_of)
        drawn = [await self.fresh_deals.take(variant, difficulty) for _ in range(deals)]
        now = self.now()
        race = Race(
            id=new_id(),
            server_id=caller.server_id or 0,
            channel_id=caller.channel_id or 0,
            starter_id=caller.id,
            variant=variant,
            difficulty=difficulty,
            deals=tuple(each.number for each in drawn),
            minutes=minutes,
            ends_at=now + 60 * (starts_in + minutes),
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
        return Scoreboard(race, (), race.is_upcoming(now))

    async def rematch(self, caller: Caller, race_id: int) -> Scoreboard:
        """Open a race like an earlier one, at once and on new deals. Each race has one rematch."""
        async with self.database.read() as db:
            race = await _load(db, race_id)
        terms = (race.variant, race.difficulty, race.minutes)
        return await self.start(caller, *terms, deals=len(race.deals), rematch_of=race_id)

    async def withdraw(self, race_id: int) -> None:
        """Delete a race that the channel could not be shown, unless someone has joined it."""
        async with self.database.write(race_id) as db:
            await races.delete_unjoined(db, race_id)

    async def join(self, caller: Caller, race_id: int) -> TableView:
        """Put in play the caller's game under way in a race, or else begin their next deal.

        A deal's clock starts when it is begun. Raises `NotStarted` or `RaceOver` out of time.
        """
        async with self.database.write(caller.id) as db:
            await db.lock(race_id)
            race, now = await _load(db, race_id), self.now()
            if race.is_over(now):
                raise RaceOver
            if race.is_upcoming(now):
                raise NotStarted(race.starts_at)
            begun = await race_games.of_player(db, race_id, caller.id)
            if begun and (not begun[-1].done or len(begun) == len(race.deals)):
                mode = await self.games.load(db, begun[-1].game_id, caller)
                mode = await self.games.put_in_play(db, caller, mode)
            else:
                mode = await self._begin(db, caller, race, begun)
        return await self.games.view(mode)

    async def table_of(self, caller: Caller, race_id: int, number: int = 1) -> TableView:
        """Return the caller's game on one of a race's deals, or raise `NotInRace`."""
        async with self.database.read() as db:
            begun = await race_games.of_player(db, race_id, caller.id)
        if number > len(begun):
            raise NotInRace
        return await self.games.view(await self.games.turn_to(caller, begun[number - 1].game_id))

    async def scoreboard(self, race_id: int) -> Scoreboard:
        async with self.database.read() as db:
            return await self._scoreboard(db, race_id)

    async def still_to_start(self, race_id: int) -> int | None:
        """Return when a race starts, unless it has."""
        async with self.database.read() as db:
            race = await _load(db, race_id)
        return race.starts_at if race.is_upcoming(self.now()) else None

    async def close(self, caller: Caller, race_id: int) -> Scoreboard:
        """End a race and have its result announced. Its starter may do so once all are done.

        Raises `CannotClose` if the caller cannot close it yet.
        """
        async with self.database.write(race_id) as db:
            board = await self._scoreboard(db, race_id)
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
            await racers.drop_departed(db, race_id)
            await outbox.refresh(db, Topic(RaceKind.SCOREBOARD, race_id))
            await _schedule_result(db, caller, race)

    async def finish(self, race_id: int) -> Scoreboard:
        """Return a race, with its places fixed if its time is up."""
        async with self.database.write(race_id) as db:
            board = await self._scoreboard(db, race_id)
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
        """Return the best line of an ended race's winner or only racer, unless they are private.

        A tournament has none, since no one game won it.
        """
        race, placed = board.race, board.racers
        decided = race.ended and placed and (placed[0].won or race.entrants == 1)
        if race.called_off or race.is_tournament or not decided:
            return None
        async with self.database.read() as db:
            mode = await self.games.load(db, placed[0].game_id, ONLOOKER)
        moves, private = mode.record.best_game.moves, mode.seat.preferences.private
        return Replay(mode.view(), False, moves) if moves and not private else None

    async def _begin(
        self, db: Connection, caller: Caller, race: Race, begun: list[RaceGame]
    ) -> RaceMode:
        """Deal a racer their next game. With the first they enter the race."""
        if not begun:  # so a private player is asked only once
            if await spent.is_spent(db, race.deals[0], caller.id):
                raise AlreadyRaced
            await room.require_time(db, caller, race.id, self.now())
            require_name(caller, await players.preferences(db, caller.id))
        number, dealt = len(begun) + 1, race.deals[len(begun)]
        start, origin = deal(race.variant, dealt), Origin(race.difficulty)
        record, seat = await self.games.prepare(db, caller, RaceMode, start, dealt, origin)
        racer_id = begun[0].game_id if begun else record.id
        place = None if await exclusions.has(db, race.server_id, caller.id) else 1
        entry = RaceEntry(race, racer_id, place, start.cards_home, 0, number, number)
        mode = RaceMode(record, seat, self.now(), entry, caller.username)
        return await self.games.add(db, caller, mode)

    async def _end(self, db: Connection, board: Scoreboard) -> Scoreboard:
        race = board.race
        if race.ended:
            return board
        race = replace(race, ended=True, ends_at=min(race.ends_at, self.now()))
        await races.end(db, race)
        await racers.fix_places(db, race.id)
        await racers.drop_departed(db, race.id)
        await outbox.refresh(db, Topic(RaceKind.SCOREBOARD, race.id))
        return Scoreboard(race, await racers.in_order(db, race.id))

    async def _scoreboard(self, db: Connection, race_id: int) -> Scoreboard:
        race = await _load(db, race_id)
        return Scoreboard(race, await racers.in_order(db, race_id), race.is_upcoming(self.now()))

    async def _require_start(self, db: Connection, caller: Caller, rematch_of: int | None) -> None:
        if rematch_of and await races.has_rematch(db, rematch_of):
            raise RematchStarted
        await room.require_place(db, caller, self.now())
        await room.require_time(db, caller, None, self.now())
        require_name(caller, await players.preferences(db, caller.id))


async def _require_closable(db: Connection, caller: Caller, board: Scoreboard) -> None:
    race, placed = board.race, board.racers
    orphaned = race.starter_id is None and await race_games.of_player(db, race.id, caller.id)
    if caller.id != race.starter_id and not orphaned:
        raise NotStarter
    if racing := sum(not racer.done for racer in placed):
        raise StillRacing(racing=racing)
    if (
        placed
        and race.opponent_id
        and not await race_games.of_player(db, race.id, race.opponent_id)
    ):
        raise OpponentAwaited


async def _schedule_result(db: Connection, caller: Caller, race: Race) -> None:
    await outbox.cancel(db, topic := Topic(RaceKind.RESULT, race.id))
    await outbox.schedule(db, topic, race.ends_at, race.server_id or None, caller.shard_key)


async def _load(db: Connection, race_id: int) -> Race:
    race = await races.load(db, race_id)
    if race is None:
        raise GameDeleted
    return race
