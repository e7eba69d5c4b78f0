"""What each line typed in the terminal does."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace
from functools import partial

from rich.console import Console
from rich.text import Text

from bot.engine.deals import read_deal_number
from bot.engine.errors import Refusal, quoted
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.model.findings import Difficulty
from bot.model.players import Caller
from bot.model.tables import Hinted, NoWin, Table
from bot.presentation import rules
from bot.presentation.scene import table_scene
from bot.presentation.table import narration, status
from bot.service import Service
from bot.service.dealer import Order
from bot.service.errors import NoGame, Unfinished
from bot.terminal.afterwards import Afterwards
from bot.terminal.screen import print_scene

PLAYER = Caller(1, "You")  # no Discord user has so small an id
_HOW_TO_PLAN = "Moves that you type go on a list: undo drops the last, and go plays it once."
_COMMANDS = """\
new [variant] [easy|medium|hard|any|NUMBER] [plan]   deal a game
undo  redo  retry  resign  table                     at the table
hint, then go                                        a hint, and acting on it
edit MOVES, go                                       rewrite a plan, play it
review [N], then next, back, line, again             the move that decided a game
replay FILE [N]  export [N]  history  stats          N is a number from history
settings [NAME on|off]  help  quit"""
Begin = Callable[[int | None], Awaitable[Table]]


class Session:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._console.soft_wrap = not self._console.is_terminal  # a pipe gets whole lines
        self._afterwards = afterwards = Afterwards(service, PLAYER, self._console)
        self._table: Table | None = None
        self._if_agreed: Callable[[], Awaitable[Table]] | None = None
        moves = service.moves
        self._at_the_table: dict[str, Callable[[Caller], Awaitable[Table]]] = {
            "table": moves.look,
            "undo": moves.undo,
            "redo": moves.redo,
            "retry": moves.retry,
            "resign": moves.resign,
            "hint": service.hints.hint,
            "go": self._go,
        }
        self._with_words: dict[str, Callable[[str], Awaitable[None]]] = {
            "new": lambda words: self._deal(_read_order(words)),
            "edit": self._edit,
            "again": self._again,
            "settings": self._settings,
            "help": self._help,
            **afterwards.commands(),
        }

    async def begin(self, variant: Variant | None, deal: int | None) -> None:
        """Take up the saved game, unless another is asked for."""
        order = Order(variant or DEFAULT_VARIANT, deal)
        try:
            table = await self._service.moves.look(PLAYER)
        except NoGame:
            return await self._deal(order)
        record = table.record
        if deal is None:
            wanted = variant in (None, record.variant)
        else:
            wanted = (order.variant, deal) == (record.variant, record.deal) and not table.ending
        return self._show(table) if wanted else await self._deal(order)

    async def obey(self, line: str) -> bool:
        """Act on one line. False once the player is leaving."""
        first, _, rest = line.strip().lstrip("\ufeff/").partition(" ")
        word, if_agreed = first.casefold(), self._if_agreed
        if word in ("quit", "exit", "q") and not rest:
            return False
        self._if_agreed = None
        try:
            if if_agreed and word in ("y", "yes"):
                self._show(await if_agreed())
            elif if_agreed and word in ("n", "no", ""):
                self._show(await self._service.moves.look(PLAYER))
            elif if_agreed:
                # A move that was meant for the new deal must not be played on the old one.
                self._if_agreed = if_agreed
                raise Refusal("Give up the unfinished game? Please answer yes or no.")
            elif word in self._with_words:
                await self._with_words[word](rest.strip())
            elif word in self._at_the_table and not rest:
                self._show(await self._at_the_table[word](PLAYER))
            elif word:
                self._show(await self._service.moves.play(PLAYER, line))
        except Refusal as refusal:
            self._console.print(Text(str(refusal), "yellow"))
        return True

    def _show(self, table: Table) -> None:
        self._table, record = table, table.record
        self._console.print()
        print_scene(self._console, table_scene(table), table.record.preferences)
        for line in narration(table):
            self._console.print(line)
        if record.planning and record.plan:
            self._console.print(f"Plan: {', '.join(record.planned_moves)}")
        for line in filter(None, (status(table), _what_next(table))):
            self._console.print(Text(line, "dim"))

    async def _deal(self, order: Order) -> None:
        await self._begin_game(partial(self._service.dealer.new, PLAYER, order))

    async def _again(self, _: str) -> None:
        game_id = self._afterwards.reviewed().record.id
        await self._begin_game(partial(self._service.dealer.try_again, PLAYER, game_id))

    async def _begin_game(self, begin: Begin) -> None:
        try:
            self._show(await begin(None))
        except Unfinished as asked:
            self._if_agreed = partial(begin, asked.game_id)
            self._console.print(f"{asked} (yes/no)")

    async def _go(self, player: Caller) -> Table:
        match self._table:
            case Table(news=Hinted(move, _), seen=seen):
                return await self._service.moves.play(player, str(move), seen)
            case Table(news=NoWin(point, _), seen=seen) if point.last_winnable is not None:
                return await self._service.moves.rewind(player, point.last_winnable, seen)
            case Table(record=record) if record.planning:
                return await self._service.plans.run(player)
        raise Refusal("There is nothing to go on with: go acts on a hint, or plays a plan.")

    async def _edit(self, moves: str) -> None:
        if not moves:
            raise Refusal("Write the whole plan after it: edit 3 f, 2 7")
        self._show(await self._service.plans.rewrite(PLAYER, moves))

    async def _settings(self, words: str) -> None:
        preferences = await self._service.players.preferences(PLAYER)
        if words:
            name, _, value = words.casefold().partition(" ")
            if name not in asdict(preferences) or value not in ("on", "off"):
                raise Refusal(f"Name one of {', '.join(asdict(preferences))}, then on or off.")
            preferences, _ = await self._service.players.prefer(PLAYER, **{name: value == "on"})
        for name, chosen in asdict(preferences).items():
            self._console.print(f"{name} {'on' if chosen else 'off'}")

    async def _help(self, _: str) -> None:
        notation = "\n".join(f"{typed:10}{meaning}" for typed, meaning in rules.NOTATION)
        parts = (rules.RULES, rules.ADVICE, "\n".join(rules.VARIANT_RULES), notation, _COMMANDS)
        self._console.print("\n\n".join(parts))


def _read_order(words: str) -> Order:
    order = Order()
    words = words.casefold()
    for variant in VARIANTS.values():
        words = words.replace(variant.name.casefold(), variant.key)
    for word in words.split():
        if word in VARIANTS:
            order = replace(order, variant=VARIANTS[word])
        elif word in tuple(Difficulty):
            order = replace(order, difficulty=Difficulty(word))
        elif word == "plan":
            order = replace(order, plan=True)
        elif word.lstrip("#")[:1].isdigit():
            order = replace(order, deal=read_deal_number(word))
        else:
            choices = ", ".join([*VARIANTS, *Difficulty, "plan"])
            raise Refusal(f"{quoted(word)} is not a deal number or one of {choices}.")
    return order


def _what_next(table: Table) -> str:
    match table.news:
        case Hinted():
            return "Type go to play it."
        case NoWin(point, _) if point.last_winnable is not None:
            return "Type go to return there."
    if table.ending:
        return "Type review to look back, or new for another game."
    if table.record.planning:
        return _HOW_TO_PLAN
    if table.record.result:
        return ""
    typed, meaning = rules.example(table.position)
    how = f"Type where from and where to: {typed} plays {meaning}."
    return f"{how} {rules.in_a_line(table.record.variant)} Type help for more."
