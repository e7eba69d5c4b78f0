"""The daily in Discord: /daily, and the buttons that open its parts."""

from datetime import date

import discord
from discord import app_commands

from bot.i18n import N_, gettext
from bot.modes.daily.catch_up import CatchUpMode
from bot.modes.daily.dates import date_label, read_date, suggest_dates
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.mode import DailyMode
from bot.modes.daily.puzzle_mode import DailyPuzzleMode
from bot.modes.daily.values import Part
from cogs.daily.channels import managed_server
from cogs.daily.presses import NextPuzzle, OpenPart, PostHere, TakeCrown
from cogs.daily.tables import CatchUpMessage, DailyMessage, DailyPuzzleMessage
from cogs.ui import errors
from cogs.ui.buttons import GREEN, Button
from cogs.ui.cog import FeatureCog, choices, laid_out, slash_command
from cogs.ui.presses import PlayDaily
from cogs.ui.reply import Reply
from cogs.ui.responder import Responder, caller_of
from cogs.ui.router import Route, on
from cogs.ui.suggestions import MOST_CHOICES

_PARTS = {Part.PUZZLES.value: N_("puzzles"), Part.DEAL.value: N_("deal")}


class DailyCog(FeatureCog[DailyFeature]):
    """The command and the buttons that open either part of a day."""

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
        ]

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
        await self.bot.languages.speak_to(interaction)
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
        if caller.server_id:
            await self._offer_crown(responder)
        server_id = managed_server(responder)
        if server_id and await self.feature.setup.claim_offer(server_id):
            await responder.send(_offer_to_post())

    async def _next_puzzle(self, responder: Responder, press: NextPuzzle) -> None:
        await self.show(
            responder, await self.feature.puzzles.go_on(responder.caller, press.game_id)
        )

    async def _offer_crown(self, responder: Responder) -> None:
        if (sunday := await self.feature.roles.week_to_ask_about(responder.caller)) is not None:
            question = gettext(
                "You are last week's champion! You play in private, and the champion's role would "
                "show everyone who you are. Take it?"
            )
            yes, no = gettext("Take the role"), gettext("Stay private")
            await responder.send(errors.question(question, yes, TakeCrown(sunday).id, no))


def _offer_to_post() -> Reply:
    text = gettext(
        "This server has no daily post. I can put one here each day, with the deal, the leaders "
        "and yesterday's podium. I offer this only once, and `/setup` does the same."
    )
    return Reply(text, [[Button(gettext("Post it here"), PostHere().id, GREEN)]])
