"""Starting a game: /new, and the buttons that deal one or take one up again."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import app_commands

from bot.engine.deals import LAST_DEAL, read_deal_number
from bot.engine.variants import VARIANTS, Variant
from bot.model.findings import Difficulty
from bot.model.views import TableView
from bot.service.dealer import DealRequest
from bot.service.errors import Unfinished
from bot.service.solo import SoloMode
from cogs.ui import errors
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import ButtonId, Verb, button_id
from cogs.ui.cog import VARIANT_CHOICES, Cog, choices, slash_command
from cogs.ui.responder import Responder
from cogs.ui.router import Handler

_FOLLOW, _ONCE = "follow my results", "once"
_PLAN = "plan"  # the name of the mode that the option of that name asks for
_LEVELS = {level: level for level in (*map(str, Difficulty), _FOLLOW)}


class DealingCog(Cog):
    """The command and the buttons that start a player's own game."""

    def buttons(self) -> dict[Verb, Handler]:
        return {
            Verb.NEW: self._new,
            Verb.SAME_DEAL: self._from_game,
            Verb.TRY_AGAIN: self._from_game,
        }

    @slash_command("Deal a game")
    @app_commands.describe(
        variant="Which game. The one that you last chose unless you say",
        deal="A deal number, as in PySolFC. It is dealt as it is, winnable or not",
        difficulty="Gentle to hard are proven winnable, and remembered. Any is one plain shuffle",
        plan="Write the whole game before a card is touched",
    )
    @app_commands.choices(variant=VARIANT_CHOICES, difficulty=choices(_LEVELS))
    async def new(
        self,
        responder: Responder,
        variant: str = "",
        deal: str | None = None,
        difficulty: str = "",
        plan: bool = False,
    ) -> None:
        number = None if deal is None else read_deal_number(deal)
        await self._deal(responder, VARIANTS.get(variant), number, difficulty, plan)

    async def _new(self, responder: Responder, pressed: ButtonId) -> None:
        await self._deal(
            responder,
            pressed.one_of({"": None, **VARIANTS}),
            pressed.optional_number(LAST_DEAL),
            pressed.one_of({"": "", **_LEVELS}),
            pressed.flag(),
            replacing := pressed.optional_number(),
            once=replacing is None or pressed.rest() == _ONCE,  # New game chooses no level
        )

    async def _deal(
        self,
        responder: Responder,
        variant: Variant | None,
        deal: int | None,
        level: str,
        plan: bool,
        replacing: int | None = None,
        once: bool = False,
    ) -> None:
        difficulty = None if level in ("", _FOLLOW) else Difficulty(level)
        mode = _PLAN if plan else SoloMode.name
        request = DealRequest(variant, deal, difficulty, mode, follow=level == _FOLLOW, once=once)
        pressed = responder.interaction.message is not None
        start = partial(self.service.dealer.new, responder.caller, request, pressed=pressed)

        def yes_id(game_id: int) -> str:
            asked = (variant and variant.key, deal, level, plan, game_id)
            return button_id(Verb.NEW, *asked, *[_ONCE] * once)

        await self._start(responder, start, replacing, yes_id)

    async def _from_game(self, responder: Responder, pressed: ButtonId) -> None:
        dealer, game_id = self.service.dealer, pressed.game_id()
        act = dealer.same_deal if pressed.verb is Verb.SAME_DEAL else dealer.try_again
        start, yes_id = (
            partial(act, responder.caller, game_id),
            partial(button_id, pressed.verb, game_id),
        )
        await self._start(responder, start, pressed.optional_number(), yes_id)

    async def _start(
        self,
        responder: Responder,
        start: Callable[[int | None], Awaitable[TableView]],
        replacing: int | None,
        yes_id: Callable[[int], str],
    ) -> None:
        """Start a game, asking first if an unfinished one would be given up for it."""
        try:
            view = await start(replacing)
        except Unfinished as asked:
            yes = errors.as_public(responder, yes_id(asked.game_id))
            await responder.send(errors.question(asked, "Give it up", yes))
        else:
            await (self.show_instead if replacing else self.show_anew)(responder, view)


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(DealingCog(bot))
