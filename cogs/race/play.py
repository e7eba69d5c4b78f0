"""Races in Discord: /race, the scoreboard's buttons, and a racer's table."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.i18n import N_, gettext
from bot.model.findings import Difficulty
from bot.model.outbox import Topic
from bot.model.views import Action
from bot.modes.race.feature import RaceFeature
from bot.modes.race.mode import RaceMode
from bot.modes.race.refusals import CannotClose, NoRoom, NotAnOpponent, RaceOver
from bot.modes.race.values import (
    LONGEST_MINUTES,
    SHORTEST_MINUTES,
    USUAL_MINUTES,
    RaceEntry,
    RaceKind,
    Scoreboard,
)
from cogs.race.couriers import RaceCouriers
from cogs.race.messages import result_reply, scoreboard_reply
from cogs.race.presses import CallOff, CloseRace, JoinRace, OwnRaceTable, Rematch, StartRace
from cogs.ui import errors
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import Button
from cogs.ui.cog import LEVEL_CHOICES, LEVELS, VARIANT_CHOICES, FeatureCog, laid_out, slash_command
from cogs.ui.outbox import Courier
from cogs.ui.presses import Resign
from cogs.ui.reply import Reply
from cogs.ui.requests import RequestFailed
from cogs.ui.responder import ForcedPrivate, Responder
from cogs.ui.router import Route, on
from cogs.ui.table_message import TableMessage
from cogs.ui.text import from_now

T = TypeVar("T")


class RaceMessage(TableMessage[RaceEntry]):
    """A racer's private table, which says when the race ends."""

    def footnote(self) -> str:
        race = self.view.details.race
        if race.is_over(self.view.now):
            return ""
        # Translators: a label in the line of counts. {when} is such as "in 5 minutes".
        return gettext("the race ends {when}", when=from_now(race.ends_at))

    def ways_back(self) -> list[Button]:
        give_up = self.action(gettext("Give up"), Resign)
        return [*super().ways_back(), *([give_up] if Action.RESIGN in self.view.allowed else [])]

    def ways_on(self) -> list[Button]:
        return super().ways_on() if Action.COPY_DEAL in self.view.allowed else []


class RaceCog(FeatureCog[RaceFeature]):
    """The command that starts a race, and the buttons under its scoreboard and its result."""

    kind = RaceFeature
    layouts = laid_out(RaceMode, RaceMessage)

    def __init__(self, bot: AlleysBot) -> None:
        super().__init__(bot)
        self._couriers = RaceCouriers(bot)

    def routes(self) -> list[Route]:
        return [
            on(StartRace, self._start),
            on(JoinRace, self._join),
            on(CloseRace, self._close),
            on(CallOff, self._call_off),
            on(Rematch, self._rematch),
            on(OwnRaceTable, self._own_table),
        ]

    def couriers(self) -> dict[str, Courier]:
        return {
            RaceKind.SCOREBOARD: self._couriers.scoreboard,
            RaceKind.RESULT: self._couriers.result,
        }

    @slash_command(N_("Race on the same deal, each on a private table"))
    @app_commands.describe(
        opponent=N_("Someone to challenge. Anyone else can join too"),
        variant=N_("Which game. Streets and Alleys unless you say"),
        difficulty=N_("Gentle unless you say"),
        minutes=N_("How long it is open: 15 unless you say"),
    )
    @app_commands.choices(variant=VARIANT_CHOICES, difficulty=LEVEL_CHOICES)
    async def race(
        self,
        responder: Responder,
        opponent: discord.User | None = None,
        variant: str = DEFAULT_VARIANT.key,
        difficulty: str = Difficulty.GENTLE.value,
        minutes: app_commands.Range[int, SHORTEST_MINUTES, LONGEST_MINUTES] = USUAL_MINUTES,
    ) -> None:
        if opponent and (opponent.bot or opponent.id == responder.caller.id):
            raise NotAnOpponent
        opponent_id = opponent.id if opponent else None
        asked = StartRace(VARIANTS[variant], LEVELS[difficulty], minutes, opponent_id)
        responder.repeat = asked
        await self._start(responder, asked)

    async def _start(self, responder: Responder, asked: StartRace) -> None:
        terms = (responder.caller, asked.variant, asked.level, asked.minutes)
        await self._post(
            responder, partial(self.feature.races.start, *terms, opponent_id=asked.opponent_id)
        )

    async def _rematch(self, responder: Responder, pressed: Rematch) -> None:
        await self._post(
            responder, partial(self.feature.races.rematch, responder.caller, pressed.race_id)
        )

    async def _post(self, responder: Responder, start: Callable[[], Awaitable[Scoreboard]]) -> None:
        responder.require_public()
        board = await self._making_room(start)
        race = board.race
        reply = scoreboard_reply(board, responder.can_attach, responder.can_reach_channel)
        try:
            sent = await responder.publish(
                replace(reply, pings=[race.opponent_id] if race.opponent_id else ())
            )
        except (RequestFailed, ForcedPrivate):
            await self.feature.races.withdraw(race.id)
            raise
        await self.service.messages.record(Topic(RaceKind.SCOREBOARD, race.id), sent)

    async def _making_room(self, act: Callable[[], Awaitable[T]]) -> T:
        """Act and, if races are in the way, again once those that are gone have been found out."""
        try:
            return await act()
        except NoRoom as refused:
            for race_id in refused.race_ids:
                with suppress(Refusal):
                    await self._couriers.probe(race_id)
        return await act()

    async def _join(self, responder: Responder, pressed: JoinRace) -> None:
        race_id = pressed.race_id
        try:
            view = await self._making_room(
                partial(self.feature.races.join, responder.caller, race_id)
            )
        except RaceOver:
            return await self._end(responder, race_id)
        # Without the channel only a fresh token reaches the scoreboard. A crash can leave none.
        known = await self.service.messages.load(Topic(RaceKind.SCOREBOARD, race_id))
        if not (responder.can_reach_channel and known and known.can_reach):
            await self._adopt(responder, race_id)
        return await self.show_anew(responder, view)

    async def _close(self, responder: Responder, pressed: CloseRace) -> None:
        race_id = pressed.race_id
        try:
            await self._end(responder, race_id)
        except CannotClose as refused:
            if not responder.caller.moderator:
                raise
            offer = gettext("As a moderator you can call it off, with no result.")
            yes = gettext("Call it off")
            await responder.send(errors.question(f"{refused} {offer}", yes, CallOff(race_id).id))

    async def _call_off(self, responder: Responder, pressed: CallOff) -> None:
        await self.feature.races.call_off(responder.caller, pressed.race_id)
        await responder.edit(Reply(gettext("The race is called off.")))

    async def _own_table(self, responder: Responder, pressed: OwnRaceTable) -> None:
        view = await self.feature.races.table_of(responder.caller, pressed.race_id)
        await self.show_anew(responder, view)

    async def _end(self, responder: Responder, race_id: int) -> None:
        """End a race, for the outbox to announce. One that is announced is told in private."""
        if not (await self.feature.races.scoreboard(race_id)).race.announced:
            await self._adopt(responder, race_id)  # first, since the result may need this token
        board = await self.feature.races.close(responder.caller, race_id)
        if board.race.announced or responder.pressed_in_private:
            await responder.send(replace(result_reply(board), private=True))

    async def _adopt(self, responder: Responder, race_id: int) -> None:
        if not responder.pressed_in_private:  # then it is the scoreboard, and not a question
            await self.bot.kept.adopt(Topic(RaceKind.SCOREBOARD, race_id), responder)
