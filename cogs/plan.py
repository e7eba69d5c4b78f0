"""Plan-ahead mode in Discord: its table, and the buttons that edit a plan and play it."""

from bot.modes.plan.feature import PlanFeature
from bot.modes.plan.mode import PlanMode
from bot.modes.plan.values import PlanRan
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import BLUE, RED, Button, ButtonId, Verb, button_id
from cogs.ui.cog import FeatureCog
from cogs.ui.modals import moves_modal
from cogs.ui.move_entry import current_view, submit_moves
from cogs.ui.replays import send_replay
from cogs.ui.responder import Responder
from cogs.ui.router import Handler
from cogs.ui.table_buttons import Rows
from cogs.ui.table_message import TableMessage


class PlanMessage(TableMessage[list[str]]):
    """A plan's table, which has buttons for its list of moves in place of buttons for cards."""

    def guide(self) -> str:
        if self.view.record.status.over:
            return ""
        once = "**Play it** runs the list once, as far as it is legal, and that is final."
        how = "Write the whole game before a card is touched: `/move` adds to the list."
        return once if self.view.details else f"{how} {once}"

    def rows(self) -> Rows:
        if self.view.record.status.over:
            return super().rows()
        empty = not self.view.details
        return [
            [
                self.button("Add moves…", Verb.TYPE)._replace(style=BLUE),
                self.button("Edit list…", Verb.EDIT_PLAN)._replace(disabled=empty),
                self.button("Remove last", Verb.UNDO)._replace(disabled=empty),
            ],
            [
                self.button("Play it", Verb.RUN_PLAN)._replace(style=RED, disabled=empty),
                *self.way_to_show(),
            ],
        ]

    def another_game(self, plan: bool = True) -> Button:
        return super().another_game(plan)


class PlanCog(FeatureCog[PlanFeature]):
    """The buttons that rewrite a plan and play it."""

    kind = PlanFeature
    layouts = {PlanMode: PlanMessage}

    def buttons(self) -> dict[Verb, Handler]:
        return {
            Verb.EDIT_PLAN: self._open_modal,
            Verb.PLAN_EDITED: lambda responder, pressed: submit_moves(
                self, responder, pressed.version(), self.feature.plans.rewrite
            ),
            Verb.RUN_PLAN: self._run,
        }

    async def _open_modal(self, responder: Responder, pressed: ButtonId) -> None:
        if view := await current_view(self, responder, pressed.version()):
            modal_id = button_id(Verb.PLAN_EDITED, *view.version)
            await responder.open_modal(moves_modal(modal_id, "Your plan", view.record.mode_state))

    async def _run(self, responder: Responder, pressed: ButtonId) -> None:
        view = await self.feature.plans.run(responder.caller, pressed.version())
        await self.show(responder, view)
        if isinstance(view.event, PlanRan) and view.record.game.done and responder.can_attach:
            replay = await self.service.reviews.replay(responder.caller, view.record.id)
            await send_replay(self.service, responder, replay)


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(PlanCog(bot))
