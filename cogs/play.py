"""Playing a game: /move, /undo and the like, and the buttons under a table."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.engine.errors import Ambiguous
from bot.engine.phrases import MOST_CHARACTERS
from bot.engine.position import CELLS, ROWS
from bot.model.games import GameVersion
from bot.model.players import Caller
from bot.model.views import TableView
from bot.service.errors import NeedsConsent
from bot.service.solo import SoloMode
from cogs.ui import errors
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import ButtonId, Verb, button_id
from cogs.ui.cog import Cog, slash_command
from cogs.ui.modals import moves_modal
from cogs.ui.move_entry import current_view, submit_moves
from cogs.ui.responder import Responder, caller_of
from cogs.ui.router import Handler
from cogs.ui.suggestions import move_choices, offer_readings, typed_part
from cogs.ui.table_message import TableMessage

_SOURCES = {str(place): place for place in ROWS + CELLS}


class PlayCog(Cog):
    """The commands and buttons that show a game, move in it, take moves back and ask for hints."""

    layouts = {SoloMode: TableMessage}

    def buttons(self) -> dict[Verb, Handler]:
        moves = self.service.moves
        return {
            Verb.TAP: self._tap,
            Verb.MOVE: self._move,
            Verb.PICK: self._move,
            Verb.PUT_DOWN: self._in_place(moves.put_down),
            Verb.UNDO: self._in_place(moves.undo),
            Verb.REDO: self._in_place(moves.redo),
            Verb.RETRY: self._in_place(moves.retry),
            Verb.REWIND: self._rewind,
            Verb.RESUME: self._resume,
            Verb.UNHIDE: self._unhide,
            Verb.HINT: lambda responder, pressed: self._hint(responder, pressed.version()),
            Verb.RESIGN: lambda responder, pressed: self._resign(responder, pressed.version()),
            Verb.HINT_ANYWAY: self._agreed,
            Verb.RESIGN_ANYWAY: self._agreed,
            Verb.TYPE: self._open_modal,
            Verb.TYPED: lambda responder, pressed: submit_moves(
                self, responder, pressed.version(), moves.play
            ),
        }

    @slash_command("Play one move or several")
    @app_commands.describe(move="From, then to: 3 f, or 2 7, or 6h 7c")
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
        return move_choices(typed, await self.service.moves.suggest(caller_of(interaction), typed))

    @slash_command("Show your game here")
    async def table(self, responder: Responder) -> None:
        await self.show(responder, await self.service.moves.look(responder.caller))

    @slash_command("Take back your last move")
    async def undo(self, responder: Responder) -> None:
        await self.show(responder, await self.service.moves.undo(responder.caller))

    @slash_command("Play again the move that you took back")
    async def redo(self, responder: Responder) -> None:
        await self.show(responder, await self.service.moves.redo(responder.caller))

    @slash_command("Start the same deal again")
    async def retry(self, responder: Responder) -> None:
        await self.show(responder, await self.service.moves.retry(responder.caller))

    @slash_command("Give up this game")
    async def resign(self, responder: Responder) -> None:
        await self._resign(responder)

    @slash_command("Turn back to your own game")
    async def resume(self, responder: Responder) -> None:
        await self.show(responder, await self.service.moves.resume(responder.caller))

    @slash_command("The next move of a win, or the truth that there is none")
    async def hint(self, responder: Responder) -> None:
        await self._hint(responder, None)

    def _in_place(self, act: Callable[[Caller, GameVersion], Awaitable[TableView]]) -> Handler:
        async def handle(responder: Responder, pressed: ButtonId) -> None:
            await self.show(responder, await act(responder.caller, pressed.version()))

        return handle

    async def _tap(self, responder: Responder, pressed: ButtonId) -> None:
        seen, source = pressed.version(), pressed.one_of(_SOURCES)
        await self.show(responder, await self.service.moves.tap(responder.caller, source, seen))

    async def _move(self, responder: Responder, pressed: ButtonId) -> None:
        seen, text = pressed.version(), pressed.text()
        view = await self.service.moves.play(responder.caller, text, seen)
        await (self.show_instead if pressed.verb is Verb.PICK else self.show)(responder, view)

    async def _rewind(self, responder: Responder, pressed: ButtonId) -> None:
        seen, moves = pressed.version(), pressed.number()
        await self.show(responder, await self.service.moves.rewind(responder.caller, moves, seen))

    async def _resume(self, responder: Responder, pressed: ButtonId) -> None:
        view = await self.service.moves.resume(responder.caller, pressed.game_id())
        await self.show_anew(responder, view)

    async def _unhide(self, responder: Responder, pressed: ButtonId) -> None:
        view = await self.service.moves.unhide(responder.caller, pressed.game_id())
        await self.show_instead(responder, view)

    async def _hint(self, responder: Responder, seen: GameVersion | None) -> None:
        try:
            await self.show(responder, await self.service.hints.hint(responder.caller, seen))
        except NeedsConsent as asked:
            anyway = button_id(Verb.HINT_ANYWAY, *asked.seen)
            await responder.send(errors.question(asked, "Take the hint", anyway, "No thanks"))

    async def _resign(self, responder: Responder, seen: GameVersion | None = None) -> None:
        try:
            await self.show(responder, await self.service.moves.resign(responder.caller, seen))
        except NeedsConsent as asked:
            anyway = button_id(Verb.RESIGN_ANYWAY, *asked.seen)
            await responder.send(errors.question(asked, "End the game", anyway, "Play on"))

    async def _agreed(self, responder: Responder, pressed: ButtonId) -> None:
        service = self.service
        act = service.hints.hint if pressed.verb is Verb.HINT_ANYWAY else service.moves.resign
        view = await act(responder.caller, pressed.version(), agreed=True)
        await self.show_instead(responder, view)

    async def _open_modal(self, responder: Responder, pressed: ButtonId) -> None:
        if view := await current_view(self, responder, pressed.version()):
            modal_id = button_id(Verb.TYPED, *view.version)
            await responder.open_modal(moves_modal(modal_id, "Your moves"))


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(PlayCog(bot))
