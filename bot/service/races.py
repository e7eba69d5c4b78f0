"""A race from its start to its result."""

from dataclasses import dataclass, replace

from bot.engine.deals import deal
from bot.engine.errors import Refusal
from bot.engine.variants import Variant
from bot.model.dailies import Shards
from bot.model.findings import Difficulty
from bot.model.games import Origin
from bot.model.players import Caller
from bot.model.races import Race, Scoreboard
from bot.model.reviews import Replay
from bot.model.views import TableView
from bot.service.errors import GameDeleted
from bot.service.fresh_deals import FreshDeals
from bot.service.modes.race import RaceMode, RaceOver
from bot.service.repository import GameRepository, new_id
from bot.store import players, races
from bot.store.database import NOBODY, Connection

MOST_IN_A_CHANNEL, MOST_FOR_A_PLAYER = 3, 3
_ANNOUNCE_FOR_SECONDS = 3600


@dataclass(frozen=True)
class Races:
    """Starts races, lets players join them, ends them, and has each announced only once."""

    games: GameRepository
    fresh_deals: FreshDeals

    async def start(
        self,
        caller: Caller,
        variant: Variant,
        difficulty: Difficulty,
        minutes: int,
        *,
        rematch_of: int | None = None,
    ) -> Scoreboard:
        """Open a race in the caller's channel. Nobody is in it until they join."""
        number = (await self.fresh_deals.take(variant, difficulty)).number
        now, channel_id = self.games.now(), caller.channel_id or 0
        place = (caller.server_id or 0, channel_id)
        race = Race(
            new_id(), *place, caller.id, variant, difficulty, number, minutes, now + 60 * minutes
        )
        async with self.games.database.write(caller.id) as db:
            await db.lock(channel_id)
            if rematch_of and await races.has_rematch(db, rematch_of):
                raise Refusal("That rematch has been started already. Look for its Join button.")
            if len(await races.open_in(db, channel_id, now)) >= MOST_IN_A_CHANNEL:
                raise Refusal(
                    f"This channel has {MOST_IN_A_CHANNEL} open races, which is the most that it "
                    "can. Join one of them, or wait until one ends."
                )
            await self._require_room(db, caller, race)
            await players.ensure(db, caller)
            await races.insert(db, race, rematch_of)
        return Scoreboard(race, ())

    async def rematch(self, caller: Caller, race_id: int) -> Scoreboard:
        """Open a race like an earlier one, on a new deal. Each race has one rematch."""
        async with self.games.database.read() as db:
            race = await _load(db, race_id)
        terms = (race.variant, race.difficulty, race.minutes)
        return await self.start(caller, *terms, rematch_of=race_id)

    async def withdraw(self, race_id: int) -> None:
        """Delete a race that could not be shown, so that it takes nobody's room."""
        async with self.games.database.write(race_id) as db:
            await races.delete_unjoined(db, race_id)

    async def join(self, caller: Caller, race_id: int) -> TableView:
        """Put the caller's game in a race in play. Their clock starts when they first do so.

        Raises `RaceOver` if it is too late.
        """
        async with self.games.database.write(caller.id) as db:
            await db.lock(race_id)
            race = await _load(db, race_id)
            if race.is_over(self.games.now()):
                raise RaceOver
            if game_id := await races.game_of(db, race_id, caller.id):
                mode = await self.games.put_in_play(
                    db, await self.games.load(db, game_id, caller.id)
                )
            else:
                await self._require_room(db, caller, race)
                start, origin = deal(race.variant, race.deal), Origin(race.difficulty)
                record, seat = await self.games.prepare(
                    db, caller, RaceMode, start, race.deal, origin
                )
                mode = await self.games.add(db, RaceMode(record, seat, self.games.now(), race))
        self.games.analyzer.start(mode.record, caller.id)
        return await self.games.view(mode)

    async def table_of(self, caller: Caller, race_id: int) -> TableView:
        """Return the caller's game in a race, without putting it in play."""
        async with self.games.database.read() as db:
            game_id = await races.game_of(db, race_id, caller.id)
        if game_id is None:
            raise Refusal("You were not in this race.")
        return await self.games.view(await self.games.get(caller, game_id))

    async def scoreboard(self, race_id: int) -> Scoreboard:
        async with self.games.database.read() as db:
            return await _scoreboard(db, race_id)

    async def close(self, caller: Caller, race_id: int) -> Scoreboard:
        """End a race early, which its starter may do once all who joined are done."""
        async with self.games.database.write(race_id) as db:
            race, racers = await _scoreboard(db, race_id)
            if not race.is_over(self.games.now()):
                if caller.id != race.starter_id:
                    raise Refusal("Only the player who started this race can close it.")
                if racing := sum(not racer.done for racer in racers):
                    raise Refusal(
                        f"A race can be closed once all who joined have won or resigned. Still "
                        f"racing: {racing}."
                    )
            return await self._end(db, race_id)

    async def due(self, shards: Shards, within: int) -> dict[int, int]:
        """Return the end of each race that is to be announced within so many seconds."""
        now = self.games.now()
        async with self.games.database.read() as db:
            return await races.unannounced(db, shards, now - _ANNOUNCE_FOR_SECONDS, now + within)

    async def finish(self, race_id: int) -> Scoreboard:
        """Fix the places of a race whose time is up, unless that has been done."""
        async with self.games.database.write(race_id) as db:
            return await self._end(db, race_id)

    async def set_announced(self, race_id: int, announced: bool = True) -> bool:
        """Claim the announcement of a result, or give it back. Returns False if another has it."""
        async with self.games.database.write(race_id) as db:
            return await races.set_announced(db, race_id, announced)

    async def winning_replay(self, board: Scoreboard) -> Replay | None:
        """Return the best line of whoever came first in an ended race, unless they are private."""
        if not (board.race.ended and board.racers and board.racers[0].place == 1):
            return None
        async with self.games.database.read() as db:
            mode = await self.games.load(db, board.racers[0].game_id, NOBODY)
        moves, private = mode.record.best_game.moves, mode.seat.preferences.private
        return Replay(mode.view(), False, moves) if moves and not private else None

    async def _end(self, db: Connection, race_id: int) -> Scoreboard:
        race, racers = board = await _scoreboard(db, race_id)
        if race.ended:
            return board
        clear_lead = len(racers) > 1 and racers[1].place > 1
        placed = tuple(racer._replace(won=clear_lead and racer.place == 1) for racer in racers)
        ends_at = min(race.ends_at, self.games.now())
        await races.end(db, race_id, ends_at, placed)
        return Scoreboard(replace(race, ended=True, ends_at=ends_at), placed)

    async def _require_room(self, db: Connection, caller: Caller, race: Race) -> None:
        others = await races.open_for(db, caller.id, self.games.now()) - {race.id}
        if len(others) >= MOST_FOR_A_PLAYER:
            raise Refusal(
                f"You have started or are playing {MOST_FOR_A_PLAYER} open races, which is the "
                "most that a player can. Finish or close one first."
            )


async def _load(db: Connection, race_id: int) -> Race:
    race = await races.load(db, race_id)
    if race is None:
        raise GameDeleted
    return race


async def _scoreboard(db: Connection, race_id: int) -> Scoreboard:
    return Scoreboard(await _load(db, race_id), await races.racers(db, race_id))
