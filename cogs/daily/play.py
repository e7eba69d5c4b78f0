"""The daily in Discord: /daily, and sharing a result."""

from datetime import date
from functools import partial

import discord
from discord import app_commands

from bot.i18n import N_, gettext
from bot.model.outbox import SentMessage, Topic
from bot.modes.daily.catch_up import CatchUpMode
from bot.modes.daily.dates import date_label, read_date, suggest_dates
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.puzzle_mode import DailyPuzzleMode
from bot.modes.daily.values import DailyKind, Part
from cogs.daily.channels import managed_server
from cogs.daily.presses import CopyResult, NextPuzzle, OpenPart, PostHere, ShareResult
from cogs.daily.share_message import result_text, shared_result
from cogs.daily.tables import CatchUpMessage, DailyMessage, DailyPuzzleMessage
from cogs.ui.buttons import GREEN, Button
from cogs.ui.cog import FeatureCog, choices, laid_out, slash_command
from cogs.ui.outbox import Courier
from cogs.ui.presses import PlayDaily
from cogs.ui.reply import Reply
from cogs.ui.responder import Responder, caller_of
from cogs.ui.router import Route, on
from cogs.ui.suggestions import MOST_CHOICES
from cogs.ui.text import channel_link

_PARTS = {Part.PUZZLES.value: N_("puzzles"), Part.DEAL.value: N_("deal")}


class DailyCog(FeatureCog[DailyFeature]):
    """The command and the buttons that open either part of a day, and share its result."""

    kind = DailyFeature
    layouts = (
        laid_out(DailyMode, DailyMessage)
        | laid_out(DailyPuzzleMode, DailyPuzzleMessage)
        | laid_out(CatchUpMode, CatchUpMessage)
    )

    def routes(self) -> list[Route]:
        return [
            on(PlayDaily, lambda responder, _: self._open(responder, None, None)),
            on(OpenPart, self._open_part),
            on(NextPuzzle, self._next_puzzle),
            on(ShareResult, self._share),
            on(CopyResult, self._copy),
        ]

    def couriers(self) -> dict[str, Courier]:
        return {
            DailyKind.SHARE: lambda topic: self.bot.kept.update(topic, partial(self._result, topic))
        }

    @slash_command(N_("Today's three puzzles and deal, the same for everyone here"))
    @app_commands.describe(
        part=N_("The deal unless you say. Outside a server there are only the puzzles"),
        day=N_("A past day to catch up on, off the leaderboard"),
    )
    @app_commands.rename(day="date")
    @app_commands.choices(part=choices(_PARTS))
    async def daily(
        self, responder: Responder, part: str = "", day: app_commands.Range[str, 1, 100] = ""
    ) -> None:
        wanted = None
        if day:
            _, today = await self.feature.days.span(responder.caller)
            wanted = read_date(day, today)
        await self._open(responder, Part(part) if part else None, wanted)

    @daily.autocomplete("day")
    async def _past_days(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        first, today = await self.feature.days.span(caller_of(interaction))
        days = suggest_dates(typed, first, today, MOST_CHOICES)
        return choices({day.isoformat(): date_label(day) for day in days})

    async def _open_part(self, responder: Responder, press: OpenPart) -> None:
        await self._open(responder, press.part, press.on, in_place=responder.pressed_in_private)

    async def _open(
        self, responder: Responder, part: Part | None, day: date | None, *, in_place: bool = False
    ) -> None:
        caller, guild = responder.caller, responder.interaction.guild
        if part is Part.DEAL or (part is None and caller.server_id):
            view = await self.feature.dailies.play(caller, day)
        else:
            view = await self.feature.puzzles.open(caller, day)
        await (self.show if in_place else self.show_anew)(responder, view)
        if guild:  # its first daily is what makes a server's row, so its name had nowhere to go
            await self.service.servers.mark_seen(guild.id, guild.name or None)
        server_id = managed_server(responder)
        if server_id and await self.feature.setup.claim_offer(server_id):
            await responder.send(_offer_to_post())

    async def _next_puzzle(self, responder: Responder, press: NextPuzzle) -> None:
        await self.show(
            responder, await self.feature.puzzles.go_on(responder.caller, press.game_id)
        )

    async def _copy(self, responder: Responder, press: CopyResult) -> None:
        share = await self.feature.dailies.result(responder.caller, press.game_id)
        await responder.send(Reply(result_text(share)))

    async def _share(self, responder: Responder, press: ShareResult) -> None:
        caller = responder.caller
        share = await self.feature.dailies.share(caller, press.game_id)
        topic = Topic(DailyKind.SHARE, share.id)
        if earlier := await self.bot.kept.stands(topic, partial(self._result, topic)):
            text = gettext(
                "Your result is in {channel}, and is kept up to date.",
                channel=channel_link(earlier.channel_id),
            )
            await responder.send(Reply(text))
            return
        sent, record = await responder.publish(shared_result(share)), self.service.messages.record
        if other := await record(topic, sent, game_id=press.game_id, player_id=caller.id):
            responder.superseded.append(other)  # of two presses at once, the later stays

    async def _result(self, topic: Topic, sent: SentMessage) -> Reply | None:
        share = await self.feature.dailies.as_shared(topic.subject_id, sent)
        return shared_result(share) if share else None


def _offer_to_post() -> Reply:
    text = gettext(
        "This server has no daily post. I can put one here each day, with the deal, the leaders "
        "and yesterday's podium. I offer this only once, and `/setup` does the same."
    )
    return Reply(text, [[Button(gettext("Post it here"), PostHere().id, GREEN)]])
