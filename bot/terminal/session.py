"""What each line typed in the terminal does."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from rich.text import Text

from bot.engine.choices import FINISH_KEY, key_of
from bot.engine.deals import read_deal_number
from bot.engine.errors import Refusal, quoted
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.i18n import N_, gettext, listing
from bot.model.events import Blunder, Hinted, NoWin
from bot.model.findings import Difficulty
from bot.model.players import Caller
from bot.model.steps import Step
from bot.model.views import TableView
from bot.presentation.advice import explain
from bot.presentation.words import SETTING_STATES
from bot.service import Service
from bot.service.dealer import DealRequest
from bot.service.errors import NeedsConsent, NoGame
from bot.terminal.afterwards import Afterwards
from bot.terminal.conversation import PLAYER, Conversation, Question
from bot.terminal.extension import Command, Extension
from bot.terminal.manual import help_text, rules_text

_IN_DISCORD = ("daily", "leaderboard", "race", "together")
_SETTINGS = ("autoplay", "four_colour", "text_table", "private", "coach")


class Session:
    """One player's time at the terminal: it obeys each line, and prints the answer."""

    def __init__(self, service: Service, extensions: Iterable[type[Extension[Any]]]) -> None:
        self._service, self._conversation = service, Conversation(service)
        self._screen, self._show = self._conversation.screen, self._conversation.show
        self._extensions = [extension(self._conversation) for extension in extensions]
        moves = service.moves
        self._at_the_table: dict[str, Callable[[Caller], Awaitable[TableView]]] = {
            "table": moves.look,
            "undo": moves.undo,
            "redo": moves.redo,
            "retry": moves.retry,
            "resign": moves.resign,
            "resume": moves.resume,
        }
        self._with_words: dict[str, Command] = {
            "new": self._new,
            "hint": self._hint,
            "go": self._go,
            "settings": self._settings,
            "rules": self._rules,
            "help": self._help,
            **Afterwards(self._conversation).commands(),
        }
        for extension in self._extensions:
            self._with_words |= extension.commands()

    async def begin(self, variant: Variant | None, deal: int | None) -> None:
        """Take up the saved game, unless another is asked for."""
        request, moves = DealRequest(variant, deal), self._service.moves
        try:
            table = await (moves.look if request == DealRequest() else moves.resume)(PLAYER)
        except NoGame:
            return await self._conversation.deal(request)
        record = table.record
        if deal is None:
            wanted = variant in (None, record.variant)
        else:
            same = (variant or DEFAULT_VARIANT, deal) == (record.variant, record.deal)
            wanted = same and not record.status.over
        return self._show(table) if wanted else await self._conversation.deal(request)

    async def obey(self, line: str) -> bool:
        """Act on one line. Returns False once the player is leaving."""
        first, _, rest = line.strip().lstrip("\ufeff/").partition(" ")
        word = first.casefold()
        if word in ("quit", "exit", "q") and not rest:
            return False
        try:
            if question := self._conversation.question:
                await self._answer(word, question)
            elif word in self._with_words:
                await self._with_words[word](rest.strip())
            elif word in self._at_the_table and not rest:
                self._show(await self._at_the_table[word](PLAYER))
            elif word == "move" and rest.strip().casefold() in (*self._at_the_table, "go", "hint"):
                await self.obey(rest)
            elif word in _IN_DISCORD:
                raise Refusal(N_("That is played in Discord, as /{command}."), command=word)
            elif word:
                await (self._conversation.takes_moves or self._move)(line)
        except Refusal as refusal:
            self._screen.print(Text(explain(refusal, self._as_typed), "yellow"))
        return True

    def _as_typed(self, step: Step) -> str | None:
        if step.command not in self._with_words | self._at_the_table:
            return None
        return f"“{step.command} {step.flag}”" if step.flag else f"“{step.command}”"

    async def _answer(self, word: str, question: Question) -> None:
        # A move that was meant for a new deal must not be played on the old one.
        if word not in ("y", "yes", "n", "no", ""):
            # Translators: "yes" and "no" are typed, and stay in English.
            raise Refusal(N_("{question} Please answer yes or no."), question=question.asked)
        self._conversation.question = None
        if word.startswith("y"):
            await question.if_agreed()
        else:
            self._show(await self._service.moves.look(PLAYER))

    async def _move(self, line: str) -> None:
        self._show(await self._service.moves.play(PLAYER, line))

    async def _hint(self, words: str, agreed: bool = False) -> None:
        try:
            self._show(await self._service.hints.hint(PLAYER, agreed=agreed))
        except NeedsConsent as asked:
            self._conversation.ask(asked, partial(self._hint, words, agreed=True))

    async def _new(self, words: str) -> None:
        modes = [mode.name for extension in self._extensions for mode in extension.dealt_modes]
        await self._conversation.deal(_read_request(words, modes))

    async def _go(self, words: str) -> None:
        if words:
            # Translators: "go" is typed, and stays in English.
            raise Refusal(N_("Type go with nothing after it."))
        table = self._conversation.table
        match await self._go_on(table) if table else None:
            case DealRequest() as request:
                await self._conversation.deal(request)
            case TableView() as following:
                self._show(following)
            case None:
                # Translators: the second "go" is typed, and stays in English.
                message = N_("There is nothing to go on with: go acts on a hint, or plays a plan.")
                raise Refusal(message)

    async def _go_on(self, table: TableView) -> TableView | DealRequest | None:
        """Do what the table's advice says or, if it has none, what its mode leads to."""
        moves, seen = self._service.moves, table.version
        match table.remark:
            case Hinted(move):
                return await moves.play(PLAYER, str(move), seen)
            case Blunder(back_to=back_to):
                return await moves.rewind(PLAYER, back_to, seen)
            case NoWin(point, _) if point.last_winnable is not None:
                return await moves.rewind(PLAYER, point.last_winnable, seen)
        if FINISH_KEY in map(key_of, table.choices):
            return await moves.choose(PLAYER, FINISH_KEY, seen)
        return await self._service.features.go_on(PLAYER, table)

    async def _settings(self, words: str) -> None:
        if words:
            name, _, value = words.casefold().partition(" ")
            values = {"on": True, "off": False} | ({"gentle": None} if name == "coach" else {})
            if name not in _SETTINGS or value not in values:
                # Translators: "on", "off" and the words in quotes are typed, and stay in English.
                message = N_(
                    "Name one of {settings}, then on or off. "
                    "“settings coach gentle” keeps the coach to gentle games and new levels."
                )
                raise Refusal(message, settings=listing(_SETTINGS, "unit"))
            await self._service.players.prefer(PLAYER, **{name: values[value]})
        chosen = asdict(await self._service.players.preferences(PLAYER))
        for name in _SETTINGS:
            self._screen.print(name, gettext(SETTING_STATES[chosen[name]]))

    async def _rules(self, _: str) -> None:
        self._screen.print(rules_text())

    async def _help(self, _: str) -> None:
        self._screen.print(help_text(self._extensions))


def _read_request(words: str, modes: Sequence[str]) -> DealRequest:
    request = DealRequest()
    words = words.casefold()
    for variant in VARIANTS.values():
        words = words.replace(variant.label.casefold(), variant.key)
    for word in words.split():
        if word in VARIANTS:
            request = replace(request, variant=VARIANTS[word])
        elif word in tuple(Difficulty):
            request = replace(request, difficulty=Difficulty(word))
        elif word == "follow":
            request = replace(request, follow=True)
        elif word in modes:
            request = replace(request, mode=word)
        elif any(map(str.isdigit, word)):
            request = replace(request, deal=read_deal_number(word))
        else:
            choices = listing([*VARIANTS, *Difficulty, "follow", *modes], "unit")
            message = N_("{typed} is not a deal number or one of {choices}.")
            raise Refusal(message, typed=quoted(word), choices=choices)
    return request
