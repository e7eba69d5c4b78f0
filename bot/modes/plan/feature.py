"""How plan-ahead mode plugs in."""

from bot.model.players import Caller
from bot.model.views import TableView
from bot.modes.plan.mode import PlanMode, Plans
from bot.modes.plan.words import PlanWording
from bot.service.feature import Feature, Shared


class PlanFeature(Feature):
    modes = {PlanMode: PlanWording}

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.plans = Plans(shared.games)

    async def go_on(self, caller: Caller, view: TableView) -> TableView:
        return await self.plans.run(caller)
