"""Playing a game: /move, /undo and the like, and the buttons under a table."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot.engine.errors import Ambiguous
from bot.engine.phrases import MOST_CHARACTERS
from bot.i18n import N_, gettext
from bot.model.games import GameVersion
from bot.model.players import Caller
from bot.model.views import TableView
from bot.service.errors import NeedsConsent
from bot.service.solo import SoloMode
from cogs.ui import errors
from cogs.ui.bot import AlleysBot
from cogs.ui.cog import Cog, laid_out, slash_command
from cogs.ui.modals import moves_modal
from cogs.ui.move_entry import current_view, submit_moves
from cogs.ui.presses import (
    AtTable,
    Back,
    Choose,
    Hint,
    More,
    Pick,
    Redo,
    Resign,
    Resume,
    Retry,
    Rewind,
    Type,
    Typed,
    Undo,
    Unhide,
)
from cogs.ui.responder import Responder, caller_of
from cogs.ui.router import Route, on
from cogs.ui.suggestions import move_choices, offer_readings, typed_part
from cogs.ui.table_buttons import MoreWanted
from cogs.ui.table_message import TableMessage

Act = Callable[[Caller, GameVersion], Awaitable[TableView]]


class HintAnyway(AtTable, verb="hint!", command="hint"):
    """Yes, to a hint that has a price."""


class ResignAnyway(AtTable, verb="resign!", command="resign"):
    """Yes, to giving up a game that cannot be taken up again."""


class PlayCog(Cog):
    """The commands and buttons that show a game, move in it, take moves back and ask for hints."""

    layouts = laid_out(SoloMode, TableMessage)

    def __init__(self, bot: AlleysBot) -> None:
        super().__init__(bot)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def routes(self) -> list[Route]:
        moves, hints = self.service.moves, self.service.hints
        return [
            on(Choose, self._choose),
            on(Pick, self._pick),
            on(More, partial(self._in_place, self._with_more)),
            on(Back, partial(self._in_place, moves.look_again)),
            on(Undo, partial(self._in_place, moves.undo)),
            on(Redo, partial(self._in_place, moves.redo)),
            on(Retry, partial(self._in_place, moves.retry)),
            on(Rewind, self._rewind),
            on(Resume, self._resume),
            on(Unhide, self._unhide),
            on(Hint, lambda responder, press: self._hint(responder, press.seen)),
            on(Resign, lambda responder, press: self._resign(responder, press.seen)),
            on(HintAnyway, partial(self._agreed, partial(hints.hint, agreed=True))),
            on(ResignAnyway, partial(self._agreed, partial(moves.resign, agreed=True))),
            on(Type, self._open_modal),
            on(Typed, self._submit),
        ]

    @slash_command(N_("Play one move or several"))
    @app_commands.describe(move=N_("From, then to: 3 f, or 2 7, or 6h 7c"))
    async def move(
        self, responder: Responder, move: app_commands.Range[str, 1, MOST_CHARACTERS]
    ) -> None:
        text, moves = typed_part(move), self.service.moves
        word = text.strip(" /.!`").casefold()
        other: dict[str, Callable[[Caller], Awaitable[TableView]]] = {
            "undo": moves.undo,
            "redo": moves.redo,
            "retry": moves.retry,
            "table": moves.look,
        }
        if word in ("hint", "resign"):
            await (self._hint(responder, None) if word == "hint" else self._resign(responder))
        elif word in other:
            await self.show(responder, await other[word](responder.caller))
        else:
            try:
                await self.show(responder, await moves.play(responder.caller, text))
            except Ambiguous as ambiguous:
                seen = (await moves.look(responder.caller)).version
                await responder.send(offer_readings(ambiguous, seen))

    @move.autocomplete("move")
    async def _suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        await self.bot.languages.speak_to(interaction)
        return move_choices(typed, await self.service.moves.suggest(caller_of(interaction), typed))

    @slash_command(N_("Show your game here"))
    async def table(self, responder: Responder) -> None:
        await self.show(responder, await self.service.moves.look(responder.caller))

    @slash_command(N_("Take back your last move"))
    async def undo(self, responder: Responder) -> None:
        await self.show(responder, await self.service.moves.undo(responder.caller))

    @slash_command(N_("Play again the move that you took back"))
    async def redo(self, responder: Responder) -> None:
        await self.show(responder, await self.service.moves.redo(responder.caller))

    @slash_command(N_("Start the same deal again"))
    async def retry(self, responder: Responder) -> None:
        await self.show(responder, await self.service.moves.retry(responder.caller))

    @slash_command(N_("Give up this game"))
    async def resign(self, responder: Responder) -> None:
        await self._resign(responder)

    @slash_command(N_("Turn back to your own game"))
    async def resume(self, responder: Responder) -> None:
        await self.show(responder, await self.service.moves.resume(responder.caller))

    @slash_command(N_("The next move of a win, or the truth that there is none"))
    async def hint(self, responder: Responder) -> None:
        await self._hint(responder, None)

    async def _in_place(self, act: Act, responder: Responder, press: AtTable) -> None:
        # One at a time for each player, so that a quick second press is also shown second.
        async with self._turns.setdefault(responder.caller.id, asyncio.Lock()):
            await self.show(responder, await act(responder.caller, press.seen))

    async def _agreed(self, act: Act, responder: Responder, press: AtTable) -> None:
        await self.show_instead(responder, await act(responder.caller, press.seen))

    async def _choose(self, responder: Responder, press: Choose) -> None:
        choose = self.service.moves.choose
        await self._in_place(lambda caller, seen: choose(caller, press.key, seen), responder, press)

    async def _with_more(self, caller: Caller, seen: GameVersion) -> TableView:
        return replace(await self.service.moves.look_again(caller, seen), event=MoreWanted())

    async def _pick(self, responder: Responder, press: Pick) -> None:
        view = await self.service.moves.play(responder.caller, press.text, press.seen)
        await self.show_instead(responder, view)

    async def _rewind(self, responder: Responder, press: Rewind) -> None:
        rewind = self.service.moves.rewind
        await self._in_place(
            lambda caller, seen: rewind(caller, press.move_count, seen), responder, press
        )

    async def _resume(self, responder: Responder, press: Resume) -> None:
        view = await self.service.moves.resume(responder.caller, press.game_id)
        await self.show_anew(responder, view)

    async def _unhide(self, responder: Responder, press: Unhide) -> None:
        view = await self.service.moves.unhide(responder.caller, press.game_id)
        await self.show_instead(responder, view)

    async def _hint(self, responder: Responder, seen: GameVersion | None) -> None:
        try:
            await self.show(responder, await self.service.hints.hint(responder.caller, seen))
        except NeedsConsent as asked:
            yes, no = gettext("Take the hint"), gettext("No thanks")
            await responder.send(errors.question(asked, yes, HintAnyway(asked.seen).id, no))

    async def _resign(self, responder: Responder, seen: GameVersion | None = None) -> None:
        try:
            await self.show(responder, await self.service.moves.resign(responder.caller, seen))
        except NeedsConsent as asked:
            yes, no = gettext("End the game"), gettext("Play on")
            await responder.send(errors.question(asked, yes, ResignAnyway(asked.seen).id, no))

    async def _open_modal(self, responder: Responder, press: Type) -> None:
        if view := await current_view(self, responder, press.seen):
            await responder.open_modal(moves_modal(Typed(view.version).id, gettext("Your moves")))

    async def _submit(self, responder: Responder, press: Typed) -> None:
        await submit_moves(self, responder, press.seen, self.service.moves.play)


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(PlayCog(bot))
