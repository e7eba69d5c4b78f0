"""The button that shows how a puzzle or a lesson is solved."""

from contextlib import suppress

from bot.engine.errors import Refusal
from bot.i18n import gettext, listing
from bot.presentation.exercises import solution_steps
from bot.render.labels import legibly
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import PER_ROW, Rows
from cogs.ui.cog import Cog
from cogs.ui.presses import ShowSolution
from cogs.ui.reply import Attachment, Reply, lines
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.text import small


class SolutionsCog(Cog):
    """Plays a solution out, for any mode that has one."""

    def routes(self) -> list[Route]:
        return [on(ShowSolution, self._solution)]

    async def _solution(self, responder: Responder, press: ShowSolution) -> None:
        """Turn the table into its solution, played out, with the buttons that lead on from it."""
        replay = await self.service.solutions.reveal(responder.caller, press.game_id)
        table = self.bot.tables.layout(replay.view, responder)
        words = self.service.features.wording(replay.view)
        steps = solution_steps(replay.view.record.game.start, replay.moves)
        text = lines(
            table.heading(),
            gettext("The solution:"),
            *(f"{number}\\. {step}" for number, step in enumerate(steps, 1)),
            words.afterthought(),
            small(words.status()),
        )
        gif = None
        if table.has_picture:
            await responder.defer_edit()
            with legibly():
                title = words.title()
            with suppress(Refusal):  # the list of moves will do
                data = await self.service.reviews.animate(replay, title, responder.caller)
                gif = Attachment("solution.gif", data, listing(steps, "unit"))
        onward = [button for button in table.after_the_game() if button.custom_id != press.id]
        rows: Rows = [onward[at : at + PER_ROW] for at in range(0, len(onward), PER_ROW)]
        await responder.edit(Reply(text, rows, gif))


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(SolutionsCog(bot))
