"""How shared tables plug in."""

from bot.model.views import TableView
from bot.modes.together import store
from bot.modes.together.mode import TogetherMode
from bot.modes.together.referee import Referee
from bot.modes.together.tables import SharedTables
from bot.modes.together.words import TogetherWording
from bot.service.feature import Feature, Shared, worded
from bot.store.database import Connection


class TogetherFeature(Feature):
    modes = worded(TogetherMode, TogetherWording)

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        games, database, analyzer = shared.games, shared.database, shared.analyzer
        self.tables = SharedTables(
            games, database, shared.now, analyzer, shared.picker, shared.solver
        )
        self.referee = Referee(games, database, analyzer, shared.solver)

    async def overrule(self, view: TableView) -> TableView:
        return await self.referee.check(view)

    async def unname(self, db: Connection, player_id: int, since: int) -> None:
        await store.refresh_naming(db, player_id, since)

    async def forget(self, db: Connection, player_id: int, since: int) -> None:
        await store.withdraw_theirs_alone(db, player_id, since)

    async def drop_server(self, db: Connection, server_id: int) -> None:
        await store.delete_in(db, server_id)

    async def close(self) -> None:
        await self.referee.close()
