"""A player's record: /stats and /history."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.i18n import N_, gettext, speaking
from bot.model.outbox import Kind, Topic
from bot.model.players import Caller
from bot.presentation.stats import statistics_lines
from bot.render.lettering import drawn_name
from bot.render.stats import draw_stats, undrawn_lines
from bot.service.errors import require_name
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import PER_ROW, Button, page_buttons
from cogs.ui.cog import Cog, slash_command
from cogs.ui.press import Count, Id, Press
from cogs.ui.presses import OfGame, Review
from cogs.ui.reply import LONGEST_ALT_TEXT, Attachment, Reply, lines
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.text import bold, code_block, name, small


class ShowMyStats(Press, verb="stats!", command="stats"):
    """Shows the channel the presser's statistics."""


class ShowTheirStats(Press, verb="theirs", command="stats"):
    """Shows the channel another member's statistics, under the names that they had."""

    player_id: Id
    username: str
    name: str


class HistoryPage(Press, verb="history", command="history"):
    page: Count
    tag: str


class Export(OfGame, verb="export", command="history"):
    pass


class StatsCog(Cog):
    """The commands and buttons that show a player's statistics, and list and export their games."""

    def routes(self) -> list[Route]:
        return [
            on(ShowMyStats, self._show_mine),
            on(ShowTheirStats, self._show_theirs),
            on(HistoryPage, lambda responder, press: self._history(responder, press.page)),
            on(Export, self._export),
        ]

    @slash_command(N_("Your level, wins, bests and daily calendar"))
    @app_commands.describe(player=N_("You unless you say"))
    async def stats(self, responder: Responder, player: discord.User | None = None) -> None:
        caller = responder.caller
        whose = caller
        if player and player.id != caller.id:
            whose = Caller(player.id, player.display_name, caller.server_id, username=player.name)
        press = (
            ShowMyStats()
            if whose is caller
            else ShowTheirStats(whose.id, whose.username, whose.name)
        )
        show = Button(gettext("Show to the channel"), press.id)
        await responder.send(await self._statistics(responder, whose, [show]))

    @slash_command(N_("Your past games, to review or export"))
    async def history(self, responder: Responder) -> None:
        await self._history(responder, 0)

    async def _show_mine(self, responder: Responder, _: ShowMyStats) -> None:
        caller = responder.caller
        require_name(caller, await self.service.players.preferences(caller))
        await self._show_to_channel(responder, caller)

    async def _show_theirs(self, responder: Responder, press: ShowTheirStats) -> None:
        server_id = responder.caller.server_id
        whose = Caller(press.player_id, press.name, server_id, username=press.username)
        await self._show_to_channel(responder, whose)

    async def _show_to_channel(self, responder: Responder, whose: Caller) -> None:
        with speaking(await self.channel_language(responder)):
            reply = await self._statistics(responder, whose, [], public=True)
            sent = await responder.publish(replace(reply, private=False), responder.replace)
        topic = Topic(Kind.PERSONAL, sent.message_id)
        await self.service.messages.record(topic, sent, player_id=whose.id)

    async def _statistics(
        self, responder: Responder, whose: Caller, buttons: list[Button], public: bool = False
    ) -> Reply:
        stats = await self.service.stats.statistics(whose, responder.caller.id)
        stats = stats.for_channel() if public else stats
        told, image = statistics_lines(stats), None
        in_text = Reply(lines(bold(name(stats.name)), *told), [buttons])
        preferences = await self.service.players.preferences(responder.caller)
        if responder.can_attach and not preferences.text_table:
            drawn = replace(stats, name=drawn_name(stats.name, whose.username))
            png = await asyncio.to_thread(draw_stats, drawn)
            undrawn = undrawn_lines(stats)
            alt = [line for line in told if line not in undrawn]
            while len(lines(*alt)) > LONGEST_ALT_TEXT:  # what it has no room for is still told
                undrawn.insert(0, alt.pop())
            image, told = Attachment("stats.png", png, lines(*alt)), undrawn
        return Reply(
            lines(bold(name(stats.name)), *told), [buttons], image, in_text=lambda: in_text
        )

    async def _history(self, responder: Responder, page: int) -> None:
        games, page, pages = await self.service.stats.history(responder.caller.id, page, PER_ROW)
        if not games:
            none = gettext("You have not finished a game yet. /new deals one.")
            await responder.edit(Reply(none))
            return
        line = self.service.features.history_line
        where = gettext("page {page} of {pages}", page=page + 1, pages=pages)
        text = lines(
            bold(gettext("Your games")),
            *(f"{number}\\. {line(game)}" for number, game in games.items()),
            small(where) if pages > 1 else "",
        )
        reviews, exports = [], []
        for number, game in games.items():
            review = gettext("Review {number}", number=number)
            export = gettext("Export {number}", number=number)
            reviews.append(Button(review, Review(game.id).id, disabled=game.deal is None))
            exports.append(Button(export, Export(game.id).id, disabled=game.deal is None))
        turning = page_buttons(page, pages, lambda to, tag: HistoryPage(to, tag).id)
        await responder.edit(Reply(text, [reviews, exports, turning]))

    async def _export(self, responder: Responder, press: Export) -> None:
        text = await self.service.reviews.export(responder.caller, press.game_id)
        how = gettext("{command} reads this.", command="`alleys show --game game.txt`")
        pasted = Reply(lines(how, code_block(text)))
        if pasted.content != pasted.text:
            pasted = Reply(
                gettext("So long a game needs a file, which cannot be sent here. Try a DM.")
            )
        file = Attachment("game.txt", text.encode(), gettext("The game"))
        attached = Reply(how, attachment=file, in_text=lambda: pasted)
        await responder.send(attached if responder.can_attach else pasted)


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(StatsCog(bot))
