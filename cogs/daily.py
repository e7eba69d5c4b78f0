"""The daily deal: /daily, sharing a result, and /leaderboard."""

import discord
from discord import app_commands

from bot.model.dailies import Period
from cogs.answer import Answer
from cogs.buttons import Press, Verb
from cogs.daily_messages import leaderboard_reply, shared_result
from cogs.front import Cog, Handler
from cogs.reply import Reply

_PERIODS = {period.value: period for period in Period}


class Daily(Cog):
    def presses(self) -> dict[Verb, Handler]:
        return {
            Verb.DAILY: lambda answer, _: self._play(answer),
            Verb.RESUME: self._resume,
            Verb.SHARE: self._share,
            Verb.LEADERBOARD: self._turn_page,
        }

    @app_commands.command(description="Play today's deal: the same for everyone in this server")
    async def daily(self, interaction: discord.Interaction) -> None:
        async with self.front.answering(interaction) as answer:
            await self._play(answer)

    @app_commands.command(description="This server's daily rankings and streaks")
    @app_commands.describe(period="Today unless you say")
    @app_commands.choices(period=[app_commands.Choice(name=name, value=name) for name in _PERIODS])
    async def leaderboard(self, interaction: discord.Interaction, period: str = "today") -> None:
        async with self.front.answering(interaction) as answer:
            board = await self.service.dailies.leaderboard(answer.caller, _PERIODS[period])
            await answer.send(leaderboard_reply(board))

    async def _play(self, answer: Answer) -> None:
        await self.front.show(answer, await self.service.dailies.play(answer.caller), answer.send)

    async def _resume(self, answer: Answer, press: Press) -> None:
        table = await self.service.moves.turn_to(answer.caller, press.game_id())
        await self.front.show(answer, table, answer.send)

    async def _share(self, answer: Answer, press: Press) -> None:
        caller, game_id = answer.caller, press.game_id()
        share = await self.service.dailies.share(caller, game_id)
        reply = shared_result(share)
        if share.posted:
            if await self.front.old_messages.rewrite(share.posted, reply.content):
                where = f"<#{share.posted.channel_id}>"
                await answer.send(Reply(f"Your result is in {where}, and is kept up to date."))
                return
            await self.service.players.unshared(caller, game_id)
        second = await self.service.players.shared(caller, game_id, await answer.send(reply))
        await self.front.old_messages.remove(second)

    async def _turn_page(self, answer: Answer, press: Press) -> None:
        period, page, opening = press.one_of(_PERIODS), press.number(), press.text() == "open"
        board = await self.service.dailies.leaderboard(answer.caller, period, page)
        await (answer.send if opening else answer.edit)(leaderboard_reply(board))
