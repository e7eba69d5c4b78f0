"""The base of every cog, and the decorator that makes its methods slash commands."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping
from functools import wraps
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.variants import VARIANTS
from bot.i18n import N_, Language
from bot.model.findings import Difficulty
from bot.model.levels import LADDER
from bot.model.views import Shown, TableView
from bot.service.feature import Feature
from bot.service.mode import Mode
from cogs.ui.bot import AlleysBot
from cogs.ui.languages import language_choices
from cogs.ui.outbox import Courier
from cogs.ui.responder import Responder
from cogs.ui.router import Route
from cogs.ui.table_message import TableMessage

Layouts = dict[type[Mode], type[TableMessage[Any]]]


def laid_out(mode: type[Mode[Shown]], layout: type[TableMessage[Shown]]) -> Layouts:
    """Pair a mode with a layout that reads its details. Join several pairs with `|`."""
    return {mode: layout}


class Cog(commands.Cog):
    """A group of slash commands, with the handlers of their buttons."""

    layouts: ClassVar[Layouts] = {}
    """How the tables of this cog's modes are laid out."""

    def __init__(self, bot: AlleysBot) -> None:
        self.bot, self.service = bot, bot.service

    def routes(self) -> list[Route]:
        """Return the handler of each kind of button and modal that this cog answers."""
        return []

    def couriers(self) -> Mapping[str, Courier]:
        """Return the courier of each kind of item in the outbox that this cog delivers."""
        return {}

    async def cog_load(self) -> None:
        self.bot.router.routes.update(self.routes())
        self.bot.outbox.couriers.update(self.couriers())
        self.bot.tables.layouts |= {mode.name: layout for mode, layout in self.layouts.items()}

    async def channel_language(self, responder: Responder) -> Language:
        """Return the language of a message that the caller starts, and that is the channel's."""
        interaction, server_id = responder.interaction, responder.caller.server_id
        return await self.bot.languages.of_channel(interaction, server_id)

    async def show(self, responder: Responder, view: TableView) -> None:
        """Show a table in the message that was pressed or, after a command, in a new one."""
        await self.bot.tables.show(responder, view, responder.edit)

    async def show_anew(self, responder: Responder, view: TableView) -> None:
        """Show a table in a new message, and leave the one that was pressed as it is."""
        await self.bot.tables.show(responder, view, responder.send)

    async def show_instead(self, responder: Responder, view: TableView) -> None:
        """Show a table in place of the question whose button was pressed."""
        await self.bot.tables.show(responder, view, responder.replace)


F = TypeVar("F", bound=Feature)


class FeatureCog(Cog, Generic[F]):
    """A cog of one way of playing, whose calls are its `feature`."""

    kind: type[F]

    def __init__(self, bot: AlleysBot) -> None:
        super().__init__(bot)
        self.feature = bot.service.features[self.kind]


C = TypeVar("C", bound=Cog)
P = ParamSpec("P")


Method = Callable[Concatenate[C, Responder, P], Awaitable[None]]
SlashCommand = app_commands.Command[Any, ..., None]


def slash_command(description: str) -> Callable[[Method[C, P]], SlashCommand]:
    """Make a method a slash command that is given a `Responder`, and whose errors are answered."""

    def decorate(method: Method[C, P]) -> SlashCommand:
        @wraps(method)
        async def callback(
            cog: C, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
        ) -> None:
            async with cog.bot.responding(interaction, f"/{method.__name__}") as responder:
                await method(cog, responder, *args, **options)

        command: Callable[..., Coroutine[Any, Any, None]] = callback
        return app_commands.command(description=description)(command)

    return decorate


def choices(values: Mapping[str, str]) -> list[app_commands.Choice[str]]:
    """Return an option's choices, from the value of each to its name, marked by `N_`."""
    return [app_commands.Choice(name=name, value=value) for value, name in values.items()]


VARIANT_CHOICES = choices({variant.key: variant.label for variant in VARIANTS.values()})
LANGUAGE_CHOICES = choices(language_choices())
LEVELS = {level.value: level for level in LADDER}
DIFFICULTY_NAMES: Mapping[str, str] = {
    Difficulty.GENTLE.value: N_("gentle"),
    Difficulty.EASY.value: N_("easy"),
    Difficulty.MEDIUM.value: N_("medium"),
    Difficulty.HARD.value: N_("hard"),
    Difficulty.EXPERT.value: N_("expert"),
    # Translators: a choice of difficulty: one plain shuffle, which may not be winnable.
    Difficulty.ANY.value: N_("any"),
}
LEVEL_CHOICES = choices({level: DIFFICULTY_NAMES[level] for level in LEVELS})
