"""A channel's shared table in Discord: /together, and its message."""

from discord import app_commands

from bot.engine.deals import LAST_DEAL, read_deal_number
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.model.events import OutOfDate, Selected
from bot.model.findings import Difficulty
from bot.model.games import GameRecord
from bot.model.outbox import Kind, Topic
from bot.model.players import Preferences
from bot.modes.together.feature import TogetherFeature
from bot.modes.together.mode import TogetherMode
from bot.modes.together.values import TogetherDetails
from bot.presentation import rules
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import BLUE, GREEN, PER_ROW, Button, ButtonId, Verb, button_id
from cogs.ui.cog import LEVEL_CHOICES, LEVELS, VARIANT_CHOICES, FeatureCog, slash_command
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply
from cogs.ui.responder import ForcedPrivate, Responder
from cogs.ui.router import Handler
from cogs.ui.table_buttons import Rows, sources
from cogs.ui.table_message import TableMessage

_TYPING = "Once you have, `/move` plays here too, until `/resume` or `/daily`."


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
        match self.view.event:
            case OutOfDate():
                return Reply(
                    "The table changed just before that, so nothing was played. Please look again."
                )
            case Selected(source, plays):
                picks = [self.button(p.words, Verb.PICK, p)._replace(style=GREEN) for p in plays]
                rows = [picks[start : start + PER_ROW] for start in range(0, len(picks), PER_ROW)]
                return Reply(f"Where to, from {source.name}?", rows[:PER_ROW])
        return None

    def guide(self) -> str:
        if self.view.record.status.over:
            return ""
        slips = "A slip is a hint, or a losing move, which is taken back."
        if self.view.record.game.done:
            return f"Anyone can tap a blue button. {_TYPING} {slips}"
        return (
            f"Anyone here can move: tap a blue button. {_TYPING} "
            f"{rules.in_a_line(self.view.record.variant)} {slips}"
        )

    def rows(self) -> Rows:
        if self.view.record.status.over:
            return [self.ways_to_look_back(), self.ways_on()]
        return [*sources(self.view), [*self.advice(), self.button("End table", Verb.RESIGN)]]

    def another_game(self, plan: bool = False) -> Button:
        record = self.view.record
        level = record.origin.difficulty or Difficulty.EASY
        return Button("Another deal", button_id(Verb.TOGETHER, record.variant.key, level), BLUE)


class TogetherCog(FeatureCog[TogetherFeature]):
    """The command and the button that start a channel's table, or seat a member at it."""

    kind = TogetherFeature
    layouts = {TogetherMode: TogetherMessage}

    def buttons(self) -> dict[Verb, Handler]:
        return {Verb.TOGETHER: self._another}

    def couriers(self) -> dict[Kind, Courier]:
        return {Kind.TURN: self._settle_turn}

    async def cog_load(self) -> None:
        self.bot.tables.shown.assume(*await self.feature.tables.under_way())
        await super().cog_load()

    async def _settle_turn(self, topic: Topic) -> None:
        """Check a table's last turn, and show the table if no answer has."""
        await self.bot.tables.catch_up(topic.subject_id)
        await self.feature.referee.check_at_length(topic.subject_id)

    @slash_command("One table for this channel, on which anyone here can move")
    @app_commands.describe(
        variant="Which game. Streets and Alleys unless you say",
        difficulty="Easy unless you say",
        deal="A deal number. It must be one that can be won",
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
        responder.repeat_id = button_id(Verb.TOGETHER, wanted[0].key, wanted[1], number)
        record = await self._sit(responder, *wanted, number)
        as_asked = number == record.deal if number else difficulty in ("", record.origin)
        if not (as_asked and variant in ("", record.variant.key)):
            await responder.send(
                Reply("This channel has a table under way, so you sit at that. Nothing was dealt.")
            )

    async def _another(self, responder: Responder, pressed: ButtonId) -> None:
        variant, level = pressed.one_of(VARIANTS), pressed.one_of(LEVELS)
        number = pressed.optional_number(LAST_DEAL) if pressed.has_more else None
        await self._sit(responder, variant, level, number)

    async def _sit(
        self, responder: Responder, variant: Variant, level: Difficulty, number: int | None
    ) -> GameRecord:
        tables, caller = self.feature.tables, responder.caller
        before = await tables.in_play(caller)
        view = await tables.sit(caller, variant, level, number)
        try:
            await self.show_anew(responder, await self.feature.referee.check(view))
        except ForcedPrivate:
            await tables.withdraw(caller, view.record.id, before)
            raise
        return view.record


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(TogetherCog(bot))
