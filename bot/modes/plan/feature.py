"""How plan-ahead mode plugs in."""

from bot.model.players import Caller
from bot.model.stats import Section, Statistics
from bot.model.views import TableView
from bot.modes.plan.mode import PlanMode, Plans
from bot.modes.plan.stats import PlanStats
from bot.modes.plan.words import PlanWording
from bot.service.feature import Feature, Shared, worded
from bot.store.database import Connection


class PlanFeature(Feature):
    modes = worded(PlanMode, PlanWording)

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.plans = Plans(shared.games)

    async def section(
        self, db: Connection, stats: Statistics, player: Caller, asker_id: int
    ) -> Section | None:
        played = stats.apart.get(PlanMode.name)
        return PlanStats(played.tally, played.most_home) if played else None

    async def go_on(self, caller: Caller, view: TableView) -> TableView:
        return await self.plans.run(caller)
