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
from bot.i18n import N_, gettext, speaking
from bot.model.findings import Difficulty
from bot.model.games import Status
from bot.model.outbox import Topic
from bot.model.views import Action
from bot.modes.race.delays import read_delay
from bot.modes.race.feature import RaceFeature
from bot.modes.race.mode import RaceMode
from bot.modes.race.refusals import (
    CannotClose,
    NoRoom,
    NotAnOpponent,
    NotInRace,
    NotStarted,
    RaceOver,
)
from bot.modes.race.values import (
    LONGEST_MINUTES,
    MOST_DEALS,
    SHORTEST_MINUTES,
    USUAL_MINUTES,
    RaceEntry,
    RaceKind,
    Scoreboard,
)
from cogs.race.couriers import ANNOUNCEMENT, RaceCouriers
from cogs.race.messages import result_reply, scoreboard_reply
from cogs.race.presses import (
    CallOff,
    CloseRace,
    JoinRace,
    NextDeal,
    OwnRaceTable,
    Rematch,
    StartRace,
)
from cogs.ui import errors
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import Button, leading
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
        if self.view.record.status.over and 1 < len(race.deals) == self.view.details.number:
            return gettext("your last deal: the result comes {when}", when=from_now(race.ends_at))
        # Translators: a label in the line of counts. {when} is such as "in 5 minutes".
        return gettext("the race ends {when}", when=from_now(race.ends_at))

    def ways_back(self) -> list[Button]:
        give_up = self.action(gettext("Give up"), Resign)
        return [*super().ways_back(), *([give_up] if Action.RESIGN in self.view.allowed else [])]

    def ways_on(self) -> list[Button]:
        return super().ways_on() if Action.COPY_DEAL in self.view.allowed else []

    def after_the_game(self) -> list[Button]:
        onward, buttons = self._next_deal(), super().after_the_game()
        return leading([*onward, *buttons]) if onward else buttons

    def offers(self) -> list[Button]:
        return self._next_deal()  # for a win that has been undone

    def _next_deal(self) -> list[Button]:
        entry, record = self.view.details, self.view.record
        done = record.won or record.status is Status.RESIGNED
        to_come = entry.number < len(entry.race.deals) and not entry.race.is_over(self.view.now)
        if entry.is_left or (done and to_come):
            return [Button(gettext("Next deal"), NextDeal(entry.race.id, entry.number + 1).id)]
        return []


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
            on(NextDeal, self._next_deal),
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
        minutes=N_("How long it is open: 15 for each deal unless you say. A day is 1440"),
        deals=N_("More than one makes a tournament"),
        starts_in=N_("Announce it ahead: such as 45m, 2h or 1d 6h"),
    )
    @app_commands.choices(variant=VARIANT_CHOICES, difficulty=LEVEL_CHOICES)
    async def race(
        self,
        responder: Responder,
        opponent: discord.User | None = None,
        variant: str = DEFAULT_VARIANT.key,
        difficulty: str = Difficulty.GENTLE.value,
        minutes: app_commands.Range[int, SHORTEST_MINUTES, LONGEST_MINUTES] | None = None,
        deals: app_commands.Range[int, 1, MOST_DEALS] = 1,
        starts_in: app_commands.Range[str, 1, 40] | None = None,
    ) -> None:
        if opponent and (opponent.bot or opponent.id == responder.caller.id):
            raise NotAnOpponent
        opponent_id = opponent.id if opponent else None
        minutes, delay = minutes or deals * USUAL_MINUTES, read_delay(starts_in) if starts_in else 0
        asked = StartRace(VARIANTS[variant], LEVELS[difficulty], minutes, opponent_id, deals, delay)
        responder.repeat = asked
        await self._start(responder, asked)

    async def _start(self, responder: Responder, asked: StartRace) -> None:
        start = partial(
            self.feature.races.start,
            responder.caller,
            asked.variant,
            asked.level,
            asked.minutes,
            deals=asked.deals,
            starts_in=asked.starts_in,
            opponent_id=asked.opponent_id,
        )
        await self._post(responder, start)

    async def _rematch(self, responder: Responder, pressed: Rematch) -> None:
        await self._post(
            responder, partial(self.feature.races.rematch, responder.caller, pressed.race_id)
        )

    async def _post(self, responder: Responder, start: Callable[[], Awaitable[Scoreboard]]) -> None:
        responder.require_public()
        board = await self._making_room(start)
        race = board.race
        try:
            with speaking(await self.channel_language(responder)):
                reply = scoreboard_reply(board, responder.can_attach, responder.can_reach_channel)
                sent = await responder.publish(
                    replace(reply, pings=[race.opponent_id] if race.opponent_id else ())
                )
        except (RequestFailed, ForcedPrivate):
            await self.feature.races.withdraw(race.id)
            raise
        if race.is_upcoming(self.service.now()):
            sent = replace(sent, detail=ANNOUNCEMENT)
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

    async def _join(self, responder: Responder, pressed: JoinRace | NextDeal) -> None:
        race_id = pressed.race_id
        try:
            view = await self._making_room(
                partial(self.feature.races.join, responder.caller, race_id)
            )
        except RaceOver:
            await self._end(responder, race_id)
        except NotStarted as early:
            await self._keep_in_reach(responder, race_id)
            again = gettext("It starts {when}. Press Join then.", when=from_now(early.starts_at))
            await responder.send(Reply(again))
        else:
            await self._keep_in_reach(responder, race_id)
            await self.show_anew(responder, view)

    async def _next_deal(self, responder: Responder, pressed: NextDeal) -> None:
        races = self.feature.races
        try:
            view = await races.table_of(responder.caller, pressed.race_id, pressed.number)
        except NotInRace:
            await self._join(responder, pressed)
        else:
            await self.show_anew(responder, view)

    async def _keep_in_reach(self, responder: Responder, race_id: int) -> None:
        # Without the channel only a fresh token reaches the scoreboard. A crash can leave none.
        known = await self.service.messages.load(Topic(RaceKind.SCOREBOARD, race_id))
        if not (responder.can_reach_channel and known and known.can_reach):
            await self._adopt(responder, race_id)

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
            await responder.send(replace(result_reply(board, responder.can_attach), private=True))

    async def _adopt(self, responder: Responder, race_id: int) -> None:
        if not responder.pressed_in_private:  # then it is the scoreboard, and not a question
            with speaking(await self.channel_language(responder)):  # if its record is lost
                await self.bot.kept.adopt(Topic(RaceKind.SCOREBOARD, race_id), responder)
