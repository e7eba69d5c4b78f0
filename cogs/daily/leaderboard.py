"""/leaderboard: turning its pages, and showing it to the channel."""

from dataclasses import replace

from discord import app_commands

from bot.i18n import N_, speaking
from bot.model.outbox import SentMessage, Topic
from bot.model.players import ONLOOKER
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.values import DailyKind
from cogs.daily.channels import moderated_server
from cogs.daily.leaderboard_messages import leaderboard_reply, public_leaderboard
from cogs.daily.presses import PublishPage, ShowPage, ShowPeriod
from cogs.ui.cog import FeatureCog, choices, slash_command
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on

_CHOICES = {
    Period.TODAY: N_("today"),
    Period.YESTERDAY: N_("yesterday"),
    Period.WEEK: N_("week"),
    Period.MONTH: N_("month"),
    Period.ALL_TIME: N_("all time"),
    Period.LAST_WEEK: N_("last week"),
    Period.LAST_MONTH: N_("last month"),
}


class LeaderboardCog(FeatureCog[DailyFeature]):
    """The command and the buttons of a server's leaderboards."""

    kind = DailyFeature

    def routes(self) -> list[Route]:
        return [
            on(ShowPeriod, self._show_period),
            on(ShowPage, self._show_page),
            on(PublishPage, self._publish),
        ]

    def couriers(self) -> dict[str, Courier]:
        return {
            DailyKind.LEADERBOARD: lambda topic: self.bot.kept.update(topic, self._as_it_stands)
        }

    @slash_command(N_("This server's daily rankings and streaks"))
    @app_commands.describe(period=N_("Today unless you say"))
    @app_commands.choices(period=choices({period.value: name for period, name in _CHOICES.items()}))
    async def leaderboard(self, responder: Responder, period: str = "today") -> None:
        await responder.send(await self._page(responder, Period(period), 0))

    async def _page(
        self, responder: Responder, period: Period, page: int, day: int | None = None
    ) -> Reply:
        board = await self.feature.leaderboards.page(responder.caller, period, page, day)
        return leaderboard_reply(board, can_moderate=moderated_server(responder) is not None)

    async def _show_period(self, responder: Responder, press: ShowPeriod) -> None:
        await responder.edit(await self._page(responder, press.period, 0))

    async def _show_page(self, responder: Responder, press: ShowPage) -> None:
        show = responder.send if press.way == "open" else responder.edit
        await show(await self._page(responder, press.period, press.page, press.day))

    async def _publish(self, responder: Responder, press: PublishPage) -> None:
        caller, period = responder.caller, press.period
        board = await self.feature.leaderboards.page(caller, period, press.page, press.day)
        # It takes the place of the private one, so that one look is shown only once.
        with speaking(await self.channel_language(responder)):
            sent = await responder.publish(public_leaderboard(board), responder.replace)
        sent = replace(sent, detail=f"{period}:{board.page}:{board.day.number}:{board.key}")
        await self.service.messages.record(Topic(DailyKind.LEADERBOARD, sent.message_id), sent)
        await self.feature.leaderboards.replace_earlier(board, sent)

    async def _as_it_stands(self, sent: SentMessage) -> Reply:
        period, page, day, *_ = sent.detail.split(":")
        reader = replace(ONLOOKER, server_id=sent.server_id)
        board = await self.feature.leaderboards.page(reader, Period(period), int(page), int(day))
        return public_leaderboard(board)
