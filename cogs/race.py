"""Races in Discord: /race, the scoreboard's buttons, and a racer's table."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import tasks

from bot.engine.errors import Refusal
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.model.findings import Difficulty
from bot.model.players import SharedParts
from bot.model.races import LONGEST_MINUTES, SHORTEST_MINUTES, USUAL_MINUTES, Race, Scoreboard
from bot.model.views import Action, TableView
from bot.service.modes.race import RaceOver
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import Button, ButtonId, Verb
from cogs.ui.cog import LEVEL_CHOICES, LEVELS, VARIANT_CHOICES, Cog, slash_command
from cogs.ui.loops import surviving
from cogs.ui.race_boards import RaceBoards
from cogs.ui.race_messages import result_reply, scoreboard_reply
from cogs.ui.reply import lines
from cogs.ui.requests import RequestFailed
from cogs.ui.responder import Responder
from cogs.ui.router import Handler
from cogs.ui.table_message import TableMessage
from cogs.ui.text import name

_LOOK_SECONDS = 15


class RaceMessage(TableMessage):
    """A racer's private table, which says when the race ends."""

    def footnote(self) -> str:
        race: Race = self.view.details
        return "" if race.is_over(self.view.now) else f"the race ends <t:{race.ends_at}:R>"

    def controls(self) -> list[Button]:
        retry = self.button("Retry", Verb.RETRY)._replace(disabled=not self.view.record.game.done)
        return [*super().controls(), retry, self.button("Give up", Verb.RESIGN)]

    def ways_on(self) -> list[Button]:
        if Action.COPY_DEAL in self.view.allowed:
            return super().ways_on()
        return [self.button("Give up", Verb.RESIGN)] if Action.RESIGN in self.view.allowed else []


class RaceCog(Cog):
    """The command that starts a race, its buttons, and the loop that ends races on time."""

    def __init__(self, bot: AlleysBot) -> None:
        super().__init__(bot)
        self.boards = RaceBoards(bot)

    def buttons(self) -> dict[Verb, Handler]:
        return {
            Verb.JOIN_RACE: self._join,
            Verb.CLOSE_RACE: self._close,
            Verb.REMATCH: self._rematch,
            Verb.RACE_TABLE: self._own_table,
        }

    async def cog_load(self) -> None:
        await super().cog_load()
        self.end_what_is_due.start()
        self.boards.tick.start()

    async def cog_unload(self) -> None:
        self.end_what_is_due.cancel()
        await self.boards.close()

    @tasks.loop(seconds=_LOOK_SECONDS)
    async def end_what_is_due(self) -> None:
        with surviving("the ends of races are put off"):
            due = await self.service.races.due(self.bot.own_shards, _LOOK_SECONDS)
            for race_id, ends_at in due.items():
                self.boards.end_at(race_id, ends_at)

    @slash_command("Race on the same deal, each on a private table")
    @app_commands.describe(
        opponent="Someone to challenge. Anyone else can join too",
        variant="Which game. Streets and Alleys unless you say",
        difficulty="Gentle unless you say",
        minutes=f"How long it is open: {USUAL_MINUTES} unless you say",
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
        caller = responder.caller
        if opponent and (opponent.bot or opponent.id == caller.id):
            raise Refusal("Name another person as your opponent, or nobody.")
        named = (opponent.id,) if opponent else ()
        board = await self.service.races.start(
            caller, VARIANTS[variant], LEVELS[difficulty], minutes
        )
        call = f"<@{opponent.id}>, {name(caller.name)} challenges you." if opponent else ""
        await self._post(responder, board, call, named)

    async def update_scoreboard(self, view: TableView) -> None:
        """Have a race's scoreboard catch up, if this table is a racer's."""
        if isinstance(view.details, Race) and not view.details.ended:
            self.boards.touch(view.details.id)

    async def remove_name(self, parts: SharedParts) -> None:
        """Take a forgotten player off the scoreboards of the races that they were in."""
        for race_id in parts.race_ids:
            self.boards.touch(race_id)

    async def _post(
        self, responder: Responder, board: Scoreboard, call: str, pings: tuple[int, ...] = ()
    ) -> None:
        reply = scoreboard_reply(board, responder.can_attach, responder.can_reach_channel)
        reply = replace(reply, text=lines(call, reply.text), pings=pings)
        try:
            sent = await responder.send(reply)
        except RequestFailed:
            await self.service.races.withdraw(board.race.id)
            raise
        await self.bot.notices.save(board.race.id, sent)

    async def _rematch(self, responder: Responder, pressed: ButtonId) -> None:
        board = await self.service.races.rematch(responder.caller, pressed.game_id())
        await self._post(responder, board, f"{name(responder.caller.name)} asks for a rematch.")

    async def _join(self, responder: Responder, pressed: ButtonId) -> None:
        race_id = pressed.game_id()
        try:
            view = await self.service.races.join(responder.caller, race_id)
        except RaceOver:
            return await self._tell_result(responder, await self.service.races.finish(race_id))
        # Without the channel only a fresh token reaches the scoreboard. A crash can leave none.
        if not (responder.can_reach_channel and await self.bot.notices.load(race_id)):
            await self.bot.notices.save(race_id, await responder.adopt_pressed())
        return await self.show_anew(responder, view)

    async def _close(self, responder: Responder, pressed: ButtonId) -> None:
        board = await self.service.races.close(responder.caller, pressed.game_id())
        await self._tell_result(responder, board)

    async def _own_table(self, responder: Responder, pressed: ButtonId) -> None:
        view = await self.service.races.table_of(responder.caller, pressed.game_id())
        await self.show_anew(responder, view)

    async def _tell_result(self, responder: Responder, board: Scoreboard) -> None:
        """Answer with the result: in public if it has not been announced, and else in private."""
        races, race_id = self.service.races, board.race.id
        if not await races.set_announced(race_id):
            await responder.send(replace(result_reply(board), private=True))
            return
        try:
            await self.bot.notices.save(race_id, await responder.adopt_pressed())
            self.boards.touch(race_id)
            await responder.send(await self.boards.result(board, responder.can_attach))
        except BaseException:
            await races.set_announced(race_id, False)
            raise


async def setup(bot: AlleysBot) -> None:
    cog = RaceCog(bot)
    bot.tables.layouts["race"] = RaceMessage
    bot.tables.listeners.append(cog.update_scoreboard)
    bot.after_forget.append(cog.remove_name)
    await bot.add_cog(cog)
