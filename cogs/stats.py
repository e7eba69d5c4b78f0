"""A player's record: /stats and /history."""

import asyncio
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.model.outbox import Kind, Topic
from bot.model.players import Caller
from bot.presentation.stats import history_line, statistics_lines
from bot.render.lettering import drawn_name
from bot.render.stats import draw_stats
from bot.service.errors import require_name
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import PER_ROW, Button, ButtonId, Verb, button_id, page_buttons
from cogs.ui.cog import Cog, slash_command
from cogs.ui.reply import Attachment, Reply, lines
from cogs.ui.responder import Responder
from cogs.ui.router import Handler
from cogs.ui.text import code_block, name


class StatsCog(Cog):
    """The commands and buttons that show a player's statistics, and list and export their games."""

    def buttons(self) -> dict[Verb, Handler]:
        return {
            Verb.HISTORY: lambda responder, pressed: self._history(responder, pressed.number()),
            Verb.EXPORT: self._export,
            Verb.SHOW_STATS: self._show_to_channel,
        }

    @slash_command("Wins, streaks and the daily calendar")
    @app_commands.describe(player="You unless you say")
    async def stats(self, responder: Responder, player: discord.User | None = None) -> None:
        caller = responder.caller
        whose = caller
        if player and player.id != caller.id:
            whose = Caller(player.id, player.display_name, caller.server_id, username=player.name)
        reply = await self._statistics(responder, whose)
        named = () if whose is caller else (whose.id, whose.username, whose.name)
        show = Button("Show to the channel", button_id(Verb.SHOW_STATS, *named))
        await responder.send(replace(reply, buttons=[[show]]))

    @slash_command("Your past games, to review or export")
    async def history(self, responder: Responder) -> None:
        await self._history(responder, 0)

    async def _show_to_channel(self, responder: Responder, pressed: ButtonId) -> None:
        caller = whose = responder.caller
        if pressed.has_more:
            player_id, username = pressed.game_id(), pressed.text()
            whose = Caller(player_id, pressed.rest(), caller.server_id, username=username)
        else:
            require_name(caller, await self.service.players.preferences(caller))
        reply = replace(await self._statistics(responder, whose, public=True), private=False)
        sent = await responder.publish(reply, responder.replace)
        topic = Topic(Kind.PERSONAL, sent.message_id)
        await self.service.messages.record(topic, sent, player_id=whose.id)

    async def _statistics(self, responder: Responder, whose: Caller, public: bool = False) -> Reply:
        stats = await self.service.stats.statistics(whose, responder.caller.id)
        if public and stats.races:  # the asker's own results against them are for the asker
            stats = replace(stats, races=replace(stats.races, asker=None))
        told, image = statistics_lines(stats), None
        preferences = await self.service.players.preferences(responder.caller)
        if responder.can_attach and not preferences.text_table:
            drawn = replace(stats, name=drawn_name(stats.name, whose.username))
            png = await asyncio.to_thread(draw_stats, drawn)
            image = Attachment("stats.png", png, " ".join(told))
        return Reply(lines(f"**{name(stats.name)}**", *told), (), image)

    async def _history(self, responder: Responder, page: int) -> None:
        games, page, pages = await self.service.stats.history(responder.caller.id, page, PER_ROW)
        if not games:
            await responder.edit(Reply("You have not finished a game yet. /new deals one."))
            return
        text = lines(
            "**Your games**",
            *(f"{number}\\. {history_line(game)}" for number, game in games.items()),
            f"-# page {page + 1} of {pages}" if pages > 1 else "",
        )
        actions = [
            [
                Button(f"{label} {number}", button_id(verb, game.id), disabled=game.deal is None)
                for number, game in games.items()
            ]
            for label, verb in (("Review", Verb.REVIEW), ("Export", Verb.EXPORT))
        ]
        turning = page_buttons(page, pages, partial(button_id, Verb.HISTORY))
        await responder.edit(Reply(text, [*actions, turning]))

    async def _export(self, responder: Responder, pressed: ButtonId) -> None:
        text = await self.service.reviews.export(responder.caller, pressed.game_id())
        how = "`alleys show --game game.txt` reads this."
        pasted = Reply(lines(how, code_block(text)))
        if pasted.content != pasted.text:
            pasted = Reply("So long a game needs a file, which cannot be sent here. Try a DM.")
        file = Attachment("game.txt", text.encode(), "The game")
        attached = Reply(how, attachment=file, in_text=lambda: pasted)
        await responder.send(attached if responder.can_attach else pasted)


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(StatsCog(bot))
