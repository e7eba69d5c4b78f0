"""A channel's shared table in Discord: /together, and its message."""

from discord import app_commands

from bot.engine.deals import read_deal_number
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.i18n import N_, gettext
from bot.model.events import OutOfDate
from bot.model.findings import Difficulty
from bot.model.games import GameRecord
from bot.model.levels import LADDER
from bot.model.outbox import Topic
from bot.model.players import Preferences
from bot.modes.together.feature import TogetherFeature
from bot.modes.together.mode import TogetherMode
from bot.modes.together.values import TogetherDetails, TogetherKind
from bot.presentation import words
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import Button
from cogs.ui.cog import LEVEL_CHOICES, LEVELS, VARIANT_CHOICES, FeatureCog, laid_out, slash_command
from cogs.ui.outbox import Courier
from cogs.ui.press import DealNumber, Press
from cogs.ui.presses import Resign
from cogs.ui.reply import Reply
from cogs.ui.responder import ForcedPrivate, Responder
from cogs.ui.router import Route, on
from cogs.ui.table_message import TableMessage


class SitDown(Press, verb="together", command="together"):
    """Sits at the channel's table. If it has none, one is dealt at this level."""

    variant: Variant
    level: Difficulty

    def __post_init__(self) -> None:
        if self.level not in LADDER:  # a plain shuffle may not be winnable
            raise ValueError(self.level)


class SitDownToDeal(SitDown, verb="together#"):
    """The same, with a deal that was asked for by its number."""

    deal: DealNumber


class TogetherMessage(TableMessage[TogetherDetails]):
    """A channel's table. What concerns one member alone is said beside it, in private."""

    shared = True

    @property
    def preferences(self) -> Preferences:
        return Preferences()

    @property
    def has_text_table(self) -> bool:
        details = self.view.details
        return not self.has_picture or any(each.text_table for each in details.members.values())

    def aside(self) -> Reply | None:
        if self.view.event != OutOfDate():
            return None
        return Reply(
            gettext("The table changed just before that, so nothing was played. Please look again.")
        )

    def guide(self) -> str:
        record = self.view.record
        if record.game.done or record.status.over:
            return ""
        return words.prose(
            super().guide(), gettext("Anyone can move. Losing moves are taken back.")
        )

    def controls(self) -> list[Button]:
        return [*self.advice(), self.action(gettext("End table"), Resign)]

    def more(self) -> list[Button]:
        return []

    def ways_back(self) -> list[Button]:
        return []

    def another_game(self) -> Button:
        record = self.view.record
        level = record.origin.difficulty or Difficulty.EASY
        return Button(gettext("Another deal"), SitDown(record.variant, level).id)


class TogetherCog(FeatureCog[TogetherFeature]):
    """The command and the button that start a channel's table, or seat a member at it."""

    kind = TogetherFeature
    layouts = laid_out(TogetherMode, TogetherMessage)

    def routes(self) -> list[Route]:
        return [on(SitDown, self._sit), on(SitDownToDeal, self._sit)]

    def couriers(self) -> dict[str, Courier]:
        return {TogetherKind.TURN: self._settle_turn}

    async def cog_load(self) -> None:
        self.bot.tables.shown.assume(*await self.feature.tables.under_way())
        await super().cog_load()

    async def _settle_turn(self, topic: Topic) -> None:
        """Check a table's last turn, and show the table if no answer has."""
        await self.bot.tables.catch_up(topic.subject_id)
        await self.feature.referee.check_at_length(topic.subject_id)

    @slash_command(N_("One table for this channel, on which anyone here can move"))
    @app_commands.describe(
        variant=N_("Which game. Streets and Alleys unless you say"),
        difficulty=N_("Easy unless you say"),
        deal=N_("A deal number. It must be one that can be won"),
    )
    @app_commands.choices(variant=VARIANT_CHOICES, difficulty=LEVEL_CHOICES)
    async def together(
        self,
        responder: Responder,
        variant: str = "",
        difficulty: str = "",
        deal: str | None = None,
    ) -> None:
        number = None if deal is None else read_deal_number(deal)
        wanted = VARIANTS.get(variant, DEFAULT_VARIANT), LEVELS.get(difficulty, Difficulty.EASY)
        asked = SitDown(*wanted) if number is None else SitDownToDeal(*wanted, number)
        responder.repeat = asked
        record = await self._sit(responder, asked)
        as_asked = number == record.deal if number else difficulty in ("", record.origin)
        if not (as_asked and variant in ("", record.variant.key)):
            notice = gettext(
                "This channel has a table under way, so you sit at that. Nothing was dealt."
            )
            await responder.send(Reply(notice))

    async def _sit(self, responder: Responder, asked: SitDown) -> GameRecord:
        number = asked.deal if isinstance(asked, SitDownToDeal) else None
        tables, caller = self.feature.tables, responder.caller
        responder.require_public()
        before = await tables.in_play(caller)
        view = await tables.sit(caller, asked.variant, asked.level, number)
        try:
            await self.show_anew(responder, await self.feature.referee.check(view))
        except ForcedPrivate:
            await tables.withdraw(caller, view.record.id, before)
            raise
        return view.record


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(TogetherCog(bot))
