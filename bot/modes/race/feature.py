"""How races plug in."""

from bot.model.players import Caller
from bot.model.stats import Section, Statistics
from bot.modes.race.mode import RaceMode
from bot.modes.race.races import Races
from bot.modes.race.store import race_games, racers, races
from bot.modes.race.words import RaceWording
from bot.service.feature import Feature, Shared, worded
from bot.store import spent
from bot.store.database import Connection


class RaceFeature(Feature):
    modes = worded(RaceMode, RaceWording)

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.races = Races(shared.games, shared.database, shared.now, shared.fresh_deals)

    async def section(
        self, db: Connection, stats: Statistics, player: Caller, asker_id: int
    ) -> Section | None:
        return await racers.stats(db, player.id, asker_id)

    async def unname(self, db: Connection, player_id: int, since: int) -> None:
        # A move locks its game, then its race, then the outbox, and so must this.
        for race in await racers.unended(db, player_id):
            for game in await race_games.of_player(db, race.id, player_id):
                await db.lock(game.game_id)
            await db.lock(race.id)
        await races.unname(db, player_id)

    async def forget(self, db: Connection, player_id: int, since: int) -> None:
        """Take the player out of their races, and change no result."""
        for race in await racers.unended(db, player_id):
            await racers.depart(db, race.id, player_id)
            await spent.spend(db, race.deals[0], player_id, race.ends_at)
        await races.leave(db, player_id)

    async def exclusion_changed(
        self, db: Connection, server_id: int, player_id: int, excluded: bool
    ) -> None:
        for race in await racers.unended(db, player_id):  # so that none ends half-way through
            await db.lock(race.id)
        await racers.set_excluded(db, server_id, player_id, excluded)
        await races.refresh_joined(db, server_id, player_id)

    async def drop_server(self, db: Connection, server_id: int) -> None:
        await races.detach_from(db, server_id)

    async def tidy(self, db: Connection, before: int) -> None:
        await races.delete_empty(db, before)
