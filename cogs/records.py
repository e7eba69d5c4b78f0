"""A player's record: /stats and /history."""

import asyncio

import discord
from discord import app_commands

from bot.model.players import Caller
from bot.presentation.stats import history_line, statistics_lines
from bot.render.stats import draw_stats
from cogs.answer import Answer
from cogs.buttons import PER_ROW, Button, Press, Verb, button_id, page_buttons
from cogs.front import Cog, Handler
from cogs.reply import Attachment, Reply, lines
from cogs.text import code_block, name


class Records(Cog):
    def presses(self) -> dict[Verb, Handler]:
        return {Verb.HISTORY: self._turn_page, Verb.EXPORT: self._export}

    @app_commands.command(description="Wins, streaks and the daily calendar")
    @app_commands.describe(player="You unless you say")
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with self.front.answering(interaction) as answer:
            caller = answer.caller
            whose = Caller(player.id, player.display_name, caller.server_id) if player else caller
            stats = await self.service.records.statistics(whose)
            told = statistics_lines(stats)
            picture = None
            if (
                answer.can_attach
                and not (await self.service.players.preferences(caller)).text_table
            ):
                png = await asyncio.to_thread(draw_stats, stats)
                picture = Attachment("stats.png", png, " ".join(told))
            await answer.send(Reply(lines(f"**{name(stats.name)}**", *told), attachment=picture))

    @app_commands.command(description="Your past games, to review or export")
    async def history(self, interaction: discord.Interaction) -> None:
        async with self.front.answering(interaction) as answer:
            await answer.send(await self._page(answer.caller, 0))

    async def _turn_page(self, answer: Answer, press: Press) -> None:
        await answer.edit(await self._page(answer.caller, press.number()))

    async def _page(self, caller: Caller, page: int) -> Reply:
        past = await self.service.records.history(caller.id)
        if not past:
            return Reply("You have not finished a game yet. /new deals one.")
        pages = -(-len(past) // PER_ROW)
        page = min(page, pages - 1)
        shown = list(enumerate(past, 1))[page * PER_ROW : (page + 1) * PER_ROW]
        text = lines(
            "**Your games**",
            *(f"{number}\\. {history_line(game)}" for number, game in shown),
            f"-# page {page + 1} of {pages}" if pages > 1 else "",
        )
        actions = [
            [
                Button(f"{label} {number}", button_id(verb, game.id), disabled=game.deal is None)
                for number, game in shown
            ]
            for label, verb in (("Review", Verb.REVIEW), ("Export", Verb.EXPORT))
        ]
        return Reply(text, [*actions, page_buttons(page, pages, Verb.HISTORY)])

    async def _export(self, answer: Answer, press: Press) -> None:
        text = await self.service.reviews.export(answer.caller, press.game_id())
        how = "`alleys show --game game.txt` reads this."
        if answer.can_attach:
            await answer.send(
                Reply(how, attachment=Attachment("game.txt", text.encode(), "The game"))
            )
        elif (reply := Reply(lines(how, code_block(text)))).content == reply.text:
            await answer.send(reply)
        else:
            await answer.send(Reply("So long a game needs the Attach Files permission. Try a DM."))
