"""Plan-ahead mode in Discord: its table, and the buttons that edit a plan and play it."""

from bot.i18n import gettext, pgettext
from bot.modes.plan.feature import PlanFeature
from bot.modes.plan.mode import PlanMode
from bot.modes.plan.values import PlanRan
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import RED, Rows
from cogs.ui.cog import FeatureCog, laid_out
from cogs.ui.modals import moves_modal
from cogs.ui.move_entry import current_view, submit_moves
from cogs.ui.presses import AtTable, Type, Undo
from cogs.ui.replays import send_replay
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.table_message import TableMessage
from cogs.ui.text import bold


class EditPlan(AtTable, verb="edit"):
    """Opens the modal that holds the whole plan."""


class PlanEdited(AtTable, verb="edited"):
    """That modal, submitted."""


class RunPlan(AtTable, verb="run"):
    """Plays the plan, once."""


class PlanMessage(TableMessage[list[str]]):
    """A plan's table, which has buttons for its list of moves in place of buttons for cards."""

    next_mode = PlanMode

    def guide(self) -> str:
        if self.view.record.status.over or not self.view.seat.guided:
            return ""
        once = gettext(
            "{button} runs the list once, as far as it is legal, and that is final.",
            button=bold(_run_label()),
        )
        how = gettext(
            "Write the whole game first: {command} adds to the list.",
            command="`/move`",
        )
        return once if self.view.details else f"{how} {once}"

    def rows(self) -> Rows:
        if self.view.record.status.over:
            return super().rows()
        empty = not self.view.details
        return [
            [
                self.action(gettext("Add moves…"), Type),
                self.action(gettext("Edit list…"), EditPlan)._replace(disabled=empty),
                self.action(gettext("Remove last"), Undo)._replace(disabled=empty),
            ],
            [
                self.action(_run_label(), RunPlan, RED)._replace(disabled=empty),
                *self.more(),
            ],
        ]


class PlanCog(FeatureCog[PlanFeature]):
    """The buttons that rewrite a plan and play it."""

    kind = PlanFeature
    layouts = laid_out(PlanMode, PlanMessage)

    def routes(self) -> list[Route]:
        return [
            on(EditPlan, self._open_modal),
            on(PlanEdited, self._rewrite),
            on(RunPlan, self._run),
        ]

    async def _open_modal(self, responder: Responder, press: EditPlan) -> None:
        if view := await current_view(self, responder, press.seen):
            title, plan = gettext("Your plan"), view.record.mode_state
            await responder.open_modal(moves_modal(PlanEdited(view.version).id, title, plan))

    async def _rewrite(self, responder: Responder, press: PlanEdited) -> None:
        await submit_moves(self, responder, press.seen, self.feature.plans.rewrite)

    async def _run(self, responder: Responder, press: RunPlan) -> None:
        view = await self.feature.plans.run(responder.caller, press.seen)
        await self.show(responder, view)
        if isinstance(view.event, PlanRan) and view.record.game.done and responder.can_attach:
            replay = await self.service.reviews.replay(responder.caller, view.record.id)
            await send_replay(self.service, responder, replay)


def _run_label() -> str:
    # Translators: the button that plays a written plan.
    return pgettext("plan", "Play it")


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(PlanCog(bot))
