"""Beginning a game: /new, and the buttons that deal one or take one up again."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from bot.engine.deals import LAST_DEAL, read_deal_number
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.model.findings import Difficulty
from bot.model.tables import Table
from bot.service.dealer import Order
from bot.service.errors import Unfinished
from cogs import errors
from cogs.answer import Answer
from cogs.buttons import Press, Verb, button_id
from cogs.front import Cog, Handler

VARIANT_CHOICES = [app_commands.Choice(name=v.name, value=v.key) for v in VARIANTS.values()]
_DIFFICULTIES: dict[str, Difficulty | None] = {"": None, **{d.value: d for d in Difficulty}}


class Dealing(Cog):
    def presses(self) -> dict[Verb, Handler]:
        return {
            Verb.NEW: self._new,
            Verb.SAME_DEAL: self._from_game,
            Verb.TRY_AGAIN: self._from_game,
        }

    @app_commands.command(description="Deal a game")
    @app_commands.describe(
        variant="Which game. Streets and Alleys unless you say",
        deal="A deal number, as in PySolFC. It is dealt as it is, winnable or not",
        difficulty="Easy, medium and hard are proven winnable. Any is a plain shuffle",
        plan="Write the whole game before a card is touched",
    )
    @app_commands.choices(
        variant=VARIANT_CHOICES,
        difficulty=[app_commands.Choice(name=d.value, value=d.value) for d in Difficulty],
    )
    async def new(
        self,
        interaction: discord.Interaction,
        variant: str = DEFAULT_VARIANT.key,
        deal: str | None = None,
        difficulty: str = "",
        plan: bool = False,
    ) -> None:
        async with self.front.answering(interaction) as answer:
            number = None if deal is None else read_deal_number(deal)
            order = Order(VARIANTS[variant], number, _DIFFICULTIES[difficulty], plan)
            await self._order(answer, order, replacing=None)

    async def _new(self, answer: Answer, press: Press) -> None:
        order = Order(
            press.one_of(VARIANTS),
            press.optional_number(LAST_DEAL),
            press.one_of(_DIFFICULTIES),
            press.flag(),
        )
        await self._order(answer, order, press.optional_number())

    async def _order(self, answer: Answer, order: Order, replacing: int | None) -> None:
        request = (Verb.NEW, order.variant.key, order.deal, order.difficulty, order.plan)
        pressed = answer.interaction.message is not None
        begin = partial(self.service.dealer.new, answer.caller, order, pressed=pressed)
        await self._begin(answer, begin, replacing, partial(button_id, *request))

    async def _from_game(self, answer: Answer, press: Press) -> None:
        dealer, game_id = self.service.dealer, press.game_id()
        act = dealer.same_deal if press.verb is Verb.SAME_DEAL else dealer.try_again
        begin = partial(act, answer.caller, game_id)
        await self._begin(
            answer, begin, press.optional_number(), partial(button_id, press.verb, game_id)
        )

    async def _begin(
        self,
        answer: Answer,
        begin: Callable[[int | None], Awaitable[Table]],
        replacing: int | None,
        confirming_id: Callable[[int], str],
    ) -> None:
        """Begin a game, asking first if an unfinished one would be given up for it."""
        try:
            table = await begin(replacing)
        except Unfinished as asked:
            yes_id = confirming_id(asked.game_id)
            await answer.send(errors.question(str(asked), "Give it up", yes_id, "Cancel"))
        else:
            await self.front.show(answer, table, answer.replace if replacing else answer.send)
