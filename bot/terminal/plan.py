"""Plan-ahead mode in the terminal."""

from bot.engine.errors import Refusal
from bot.i18n import N_
from bot.modes.plan.feature import PlanFeature
from bot.modes.plan.mode import PlanMode
from bot.terminal.conversation import PLAYER
from bot.terminal.extension import Command, Extension, Usage


class PlanCommands(Extension[PlanFeature]):
    """The command that rewrites a plan."""

    kind = PlanFeature
    usage = Usage("edit MOVES, go", N_("rewrite a plan, play it"))
    dealt_modes = (PlanMode,)

    def commands(self) -> dict[str, Command]:
        return {"edit": self._edit}

    async def _edit(self, moves: str) -> None:
        if not moves:
            # Translators: "edit 3 f, 2 7" is typed, and stays as it is.
            raise Refusal(N_("Write the whole plan after it: edit 3 f, 2 7"))
        self.conversation.show(await self.feature.plans.rewrite(PLAYER, moves))
