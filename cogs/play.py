"""Playing the game in hand: /move and its kin, and the buttons under the table."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.engine.errors import Ambiguous, Refusal
from bot.engine.phrases import MOST_CHARACTERS
from bot.engine.position import CELLS, ROWS
from bot.model.players import Caller
from bot.model.tables import OutOfDate, Seen, Table
from bot.service.errors import HintWouldAssist
from cogs import errors
from cogs.answer import Answer
from cogs.boxes import moves_box, typed_in
from cogs.buttons import Press, Verb, button_id
from cogs.front import Cog, Deliver, Handler
from cogs.reply import Reply
from cogs.review import send_replay
from cogs.suggestions import move_choices, offer_readings, typed_part

_SOURCES = {str(place): place for place in ROWS + CELLS}
Act = Callable[[Caller, Seen], Awaitable[Table]]


class Play(Cog):
    def presses(self) -> dict[Verb, Handler]:
        moves = self.service.moves
        return {
            Verb.TAP: self._tap,
            Verb.MOVE: lambda answer, press: self._move(answer, press, answer.edit),
            Verb.PICK: lambda answer, press: self._move(answer, press, answer.replace),
            Verb.PUT_DOWN: self._in_place(moves.put_down),
            Verb.UNDO: self._in_place(moves.undo),
            Verb.REDO: self._in_place(moves.redo),
            Verb.RETRY: self._in_place(moves.retry),
            Verb.REWIND: self._rewind,
            Verb.HINT: lambda answer, press: self._hint(answer, press.seen(), answer.edit),
            Verb.HINT_ANYWAY: self._hint_anyway,
            Verb.TYPE: self._open_box,
            Verb.EDIT_PLAN: self._open_box,
            Verb.TYPED: self._box_filled,
            Verb.PLAN_EDITED: self._box_filled,
            Verb.RUN_PLAN: self._run_plan,
        }

    @app_commands.command(description="Play one move or several")
    @app_commands.describe(move="From, then to: 3 f, or 2 7, or 6h 7c")
    async def move(
        self, interaction: discord.Interaction, move: app_commands.Range[str, 1, MOST_CHARACTERS]
    ) -> None:
        async with self.front.answering(interaction) as answer:
            try:
                table = await self.service.moves.play(answer.caller, typed_part(move))
            except Ambiguous as ambiguous:
                seen = (await self.service.moves.look(answer.caller)).seen
                await answer.send(offer_readings(ambiguous, seen))
            else:
                await self.front.show(answer, table, answer.send)

    @move.autocomplete("move")
    async def _suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        with suppress(Refusal):
            return move_choices(typed, await self.service.moves.suggest(interaction.user.id, typed))
        return []

    @app_commands.command(description="Show your game here")
    async def table(self, interaction: discord.Interaction) -> None:
        await self._command(interaction, self.service.moves.look)

    @app_commands.command(description="Take back your last move")
    async def undo(self, interaction: discord.Interaction) -> None:
        await self._command(interaction, self.service.moves.undo)

    @app_commands.command(description="Play again the move that you took back")
    async def redo(self, interaction: discord.Interaction) -> None:
        await self._command(interaction, self.service.moves.redo)

    @app_commands.command(description="Start the same deal again")
    async def retry(self, interaction: discord.Interaction) -> None:
        await self._command(interaction, self.service.moves.retry)

    @app_commands.command(description="Give up this game")
    async def resign(self, interaction: discord.Interaction) -> None:
        await self._command(interaction, self.service.moves.resign)

    @app_commands.command(description="Turn back from a daily to your own game")
    async def resume(self, interaction: discord.Interaction) -> None:
        await self._command(interaction, self.service.moves.turn_to)

    @app_commands.command(description="The next move of a win, or the truth that there is none")
    async def hint(self, interaction: discord.Interaction) -> None:
        async with self.front.answering(interaction) as answer:
            await self._hint(answer, None, answer.send)

    async def _command(
        self, interaction: discord.Interaction, act: Callable[[Caller], Awaitable[Table]]
    ) -> None:
        async with self.front.answering(interaction) as answer:
            await self.front.show(answer, await act(answer.caller), answer.send)

    def _in_place(self, act: Act) -> Handler:
        async def handle(answer: Answer, press: Press) -> None:
            await self.front.show(answer, await act(answer.caller, press.seen()), answer.edit)

        return handle

    async def _tap(self, answer: Answer, press: Press) -> None:
        seen, source = press.seen(), press.one_of(_SOURCES)
        table = await self.service.moves.tap(answer.caller, source, seen)
        await self.front.show(answer, table, answer.edit)

    async def _move(self, answer: Answer, press: Press, deliver: Deliver) -> None:
        seen, text = press.seen(), press.text()
        await self.front.show(
            answer, await self.service.moves.play(answer.caller, text, seen), deliver
        )

    async def _rewind(self, answer: Answer, press: Press) -> None:
        seen, move_count = press.seen(), press.number()
        table = await self.service.moves.rewind(answer.caller, move_count, seen)
        await self.front.show(answer, table, answer.edit)

    async def _hint(self, answer: Answer, seen: Seen | None, deliver: Deliver) -> None:
        try:
            table = await self.service.hints.hint(answer.caller, seen)
        except HintWouldAssist as warning:
            anyway = button_id(Verb.HINT_ANYWAY, *warning.seen)
            await answer.send(errors.question(str(warning), "Take the hint", anyway, "No thanks"))
        else:
            await self.front.show(answer, table, deliver)

    async def _hint_anyway(self, answer: Answer, press: Press) -> None:
        table = await self.service.hints.hint(answer.caller, press.seen(), warned=True)
        await self.front.show(answer, table, answer.replace)

    async def _open_box(self, answer: Answer, press: Press) -> None:
        seen = press.seen()
        table = await self.service.moves.look(answer.caller, seen.game_id)
        if table.seen != seen:
            await self.front.show(answer, replace(table, news=OutOfDate()), answer.edit)
        elif press.verb is Verb.EDIT_PLAN:
            box_id = button_id(Verb.PLAN_EDITED, *seen)
            await answer.open_box(moves_box(box_id, "Your plan", table.record.plan or ""))
        else:
            await answer.open_box(moves_box(button_id(Verb.TYPED, *seen), "Your moves"))

    async def _box_filled(self, answer: Answer, press: Press) -> None:
        seen, typed = press.seen(), typed_in(answer.interaction)
        act = self.service.moves.play if press.verb is Verb.TYPED else self.service.plans.rewrite
        try:
            table = await act(answer.caller, typed, seen)
        except Refusal as refusal:
            reply = (
                offer_readings(refusal, seen)
                if isinstance(refusal, Ambiguous)
                else errors.reply_to(refusal)
            )
            await answer.send(errors.handing_back(reply, typed))
            return
        await self.front.show(answer, table, answer.edit)
        if isinstance(table.news, OutOfDate):
            notice = Reply("The game moved on while the box was open, so nothing was played.")
            await answer.send(errors.handing_back(notice, typed))

    async def _run_plan(self, answer: Answer, press: Press) -> None:
        table = await self.service.plans.run(answer.caller, press.seen())
        await self.front.show(answer, table, answer.edit)
        if table.record.game.done and answer.can_attach and not isinstance(table.news, OutOfDate):
            replay = await self.service.reviews.replay(answer.caller, table.record.id)
            await send_replay(self.service, answer, replay)
