"""/leaderboard: turning its pages, showing it to the channel, and striking a result from it."""

from dataclasses import replace

from discord import app_commands

from bot.engine.errors import Refusal
from bot.model.outbox import Kind, SentMessage, Topic
from bot.model.players import ONLOOKER
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.values import Period
from cogs.daily.channels import managed_server
from cogs.daily.leaderboard_messages import leaderboard_reply, public_leaderboard, strike_reply
from cogs.ui.buttons import ButtonId, Verb
from cogs.ui.cog import FeatureCog, choices, slash_command
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply
from cogs.ui.responder import Responder
from cogs.ui.router import Handler

_PERIODS = {period.value: period for period in Period}


class LeaderboardCog(FeatureCog[DailyFeature]):
    """The command and the buttons of a server's leaderboards."""

    kind = DailyFeature

    def buttons(self) -> dict[Verb, Handler]:
        return {
            Verb.LEADERBOARD: self._turn_page,
            Verb.SHOW_LEADERBOARD: self._show_channel,
            Verb.STRIKE: self._strike,
        }

    def couriers(self) -> dict[Kind, Courier]:
        return {Kind.LEADERBOARD: lambda topic: self.bot.kept.update(topic, self._as_it_stands)}

    @slash_command("This server's daily rankings and streaks")
    @app_commands.describe(period="Today unless you say")
    @app_commands.choices(period=choices({period: period for period in _PERIODS}))
    async def leaderboard(self, responder: Responder, period: str = "today") -> None:
        await responder.send(await self._page(responder, _PERIODS[period], 0))

    async def _page(
        self, responder: Responder, period: Period, page: int, day: int | None = None
    ) -> Reply:
        board = await self.feature.dailies.leaderboard(responder.caller, period, page, day)
        return leaderboard_reply(board, can_strike=managed_server(responder) is not None)

    async def _turn_page(self, responder: Responder, pressed: ButtonId) -> None:
        period, page, opening = pressed.one_of(_PERIODS), pressed.number(), pressed.text() == "open"
        day = pressed.number() if pressed.has_more else None
        reply = await self._page(responder, period, page, day)
        await (responder.send if opening else responder.edit)(reply)

    async def _show_channel(self, responder: Responder, pressed: ButtonId) -> None:
        period, page = pressed.one_of(_PERIODS), pressed.number()
        day = pressed.number() if pressed.has_more else None
        board = await self.feature.dailies.leaderboard(responder.caller, period, page, day)
        # It takes the place of the private one, so that one look is shown only once.
        sent = await responder.publish(public_leaderboard(board), responder.replace)
        sent = replace(sent, detail=f"{period}:{board.page}:{board.day.number}")
        await self.service.messages.record(Topic(Kind.LEADERBOARD, sent.message_id), sent)

    async def _as_it_stands(self, sent: SentMessage) -> Reply:
        period, page, day = sent.detail.split(":")
        reader = replace(ONLOOKER, server_id=sent.server_id)
        board = await self.feature.dailies.leaderboard(reader, Period(period), int(page), int(day))
        return public_leaderboard(board)

    async def _strike(self, responder: Responder, pressed: ButtonId) -> None:
        """Show a day's ranked or struck results, after moving one to the others if it is named."""
        day, struck, game_id = pressed.number(), pressed.flag(), pressed.optional_number()
        page, strikes = pressed.number(), self.feature.strikes
        server_id = managed_server(responder)
        if server_id is None:
            raise Refusal("Striking a result, or putting one back, needs Manage Server.")
        done = ""
        if game_id:
            await strikes.set_struck(server_id, day, game_id, not struck)
            done = "That result is ranked again." if struck else "That result is struck."
        await responder.edit(
            strike_reply(await strikes.results(server_id, day, struck, page), done)
        )
