"""Starting a game: /new, and the buttons that deal one or take one up again."""

from collections.abc import Awaitable
from dataclasses import replace

from discord import app_commands

from bot.engine.deals import read_deal_number
from bot.engine.variants import VARIANTS, Variant
from bot.i18n import N_, gettext
from bot.model.findings import Difficulty
from bot.model.views import TableView
from bot.service.dealer import DealRequest
from bot.service.errors import Unfinished
from bot.service.solo import SoloMode
from cogs.ui import errors
from cogs.ui.bot import AlleysBot
from cogs.ui.cog import DIFFICULTY_NAMES, VARIANT_CHOICES, Cog, choices, slash_command
from cogs.ui.press import DealNumber, Id, ModeName, Press, UnknownButton
from cogs.ui.presses import NewGame, SameDeal, TryAgain
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on

_FOLLOW = "follow my results"
_PLAN = "plan"  # the name of the mode that the option of that name asks for
_DIFFICULTIES = {difficulty.value: difficulty for difficulty in Difficulty}
_DIFFICULTY_CHOICES = choices({**DIFFICULTY_NAMES, _FOLLOW: N_("follow my results")})


class NewAsTyped(Press, verb="new!", command="new"):
    """Yes, to giving a game up for /new. Its level is remembered, as the command's is."""

    variant: Variant | None
    deal: DealNumber | None
    level: Difficulty | None
    follow: bool
    mode: ModeName
    replacing: Id | None


class DealingCog(Cog):
    """The command and the buttons that start a player's own game."""

    def routes(self) -> list[Route]:
        return [
            on(NewAsTyped, self._new_as_typed),
            on(NewGame, self._new_game),
            on(SameDeal, self._same_deal),
            on(TryAgain, self._try_again),
        ]

    @slash_command(N_("Deal a game"))
    @app_commands.describe(
        variant=N_("Which game. The one that you last chose unless you say"),
        deal=N_("A deal number, as in PySolFC. It is dealt as it is, winnable or not"),
        difficulty=N_(
            "Gentle to expert are proven winnable, and remembered. Any is one plain shuffle"
        ),
        plan=N_("Write the whole game before a card is touched"),
    )
    @app_commands.choices(variant=VARIANT_CHOICES, difficulty=_DIFFICULTY_CHOICES)
    async def new(
        self,
        responder: Responder,
        variant: str = "",
        deal: str | None = None,
        difficulty: str = "",
        plan: bool = False,
    ) -> None:
        number = None if deal is None else read_deal_number(deal)
        level, follow = _DIFFICULTIES.get(difficulty), difficulty == _FOLLOW
        mode = _PLAN if plan else SoloMode.name
        typed = NewAsTyped(VARIANTS.get(variant), number, level, follow, mode, replacing=None)
        await self._new_as_typed(responder, typed)

    async def _new_as_typed(self, responder: Responder, press: NewAsTyped) -> None:
        request = replace(self._request(press), follow=press.follow)
        await self._start(responder, press, self._deal(responder, request, press.replacing))

    async def _new_game(self, responder: Responder, press: NewGame) -> None:
        request = replace(self._request(press), once=True)
        await self._start(responder, press, self._deal(responder, request, press.replacing))

    async def _same_deal(self, responder: Responder, press: SameDeal) -> None:
        dealing = self.service.dealer.same_deal(responder.caller, press.game_id, press.replacing)
        await self._start(responder, press, dealing)

    async def _try_again(self, responder: Responder, press: TryAgain) -> None:
        dealing = self.service.dealer.try_again(responder.caller, press.game_id, press.replacing)
        await self._start(responder, press, dealing)

    async def _deal(
        self, responder: Responder, request: DealRequest, replacing: int | None
    ) -> TableView:
        pressed = responder.interaction.message is not None
        return await self.service.dealer.new(responder.caller, request, replacing, pressed=pressed)

    async def _start(
        self,
        responder: Responder,
        press: NewAsTyped | NewGame | SameDeal,
        dealing: Awaitable[TableView],
    ) -> None:
        """Start a game, asking first if an unfinished one would be given up for it."""
        try:
            view = await dealing
        except Unfinished as asked:
            yes = errors.as_public(responder, replace(press, replacing=asked.game_id))
            await responder.send(errors.question(asked, gettext("Give it up"), yes.id))
        else:
            await (self.show_instead if press.replacing else self.show_anew)(responder, view)

    def _request(self, press: NewAsTyped | NewGame) -> DealRequest:
        if not self.service.dealer.deals(press.mode):
            raise UnknownButton(press.id)
        return DealRequest(press.variant, press.deal, press.level, press.mode)


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(DealingCog(bot))
