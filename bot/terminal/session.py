"""What each line typed in the terminal does."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

from rich.text import Text

from bot.engine.deals import read_deal_number
from bot.engine.errors import Refusal, quoted
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant, variant_named
from bot.model.advice import Step
from bot.model.events import Blunder, Hinted, NoWin
from bot.model.findings import Difficulty
from bot.model.players import Caller
from bot.model.views import TableView
from bot.modes.learn.feature import LearnFeature
from bot.modes.learn.syllabus import LESSONS
from bot.modes.learn.values import LessonDetails, PuzzleDetails
from bot.modes.learn.words import solution_steps
from bot.modes.plan.feature import PlanFeature
from bot.modes.plan.mode import NotAPlan
from bot.presentation import rules
from bot.presentation.advice import explain
from bot.presentation.scene import Scene
from bot.presentation.words import SETTING_STATES
from bot.render.marks import Marks
from bot.service import Service
from bot.service.dealer import DealRequest
from bot.service.errors import NeedsConsent, NoGame, Unfinished
from bot.terminal.afterwards import Afterwards
from bot.terminal.guides import what_next
from bot.terminal.screen import Screen

PLAYER = Caller(1, "You")  # no Discord user has so small an id
_STEPS = {
    step: f"“{step.name.lower()}”" for step in Step if step not in (Step.DAILY, Step.TOGETHER)
} | {Step.NEW_PLAN: "“new plan”"}
_COMMANDS = """\
learn [N]  puzzle [variant]  solution  go  resume    lessons and short puzzles
new [variant] [gentle|easy|medium|hard|any|follow|NUMBER] [plan]
undo  redo  retry  resign  table                     at the table
hint, then go                                        a hint, and acting on it
edit MOVES, go                                       rewrite a plan, play it
review [N], then next, back, line, again             the move that decided it
replay FILE [N]  export [N]  history  stats          N is a number from history
settings [NAME on|off]  rules  help  quit"""
_SETTINGS = ("autoplay", "four_colour", "text_table", "private", "coach")
Command = Callable[[str], Awaitable[None]]


class Session:
    """One player's conversation with the game: it obeys each line, and prints the answer."""

    def __init__(self, service: Service) -> None:
        self._service, self._screen = service, Screen()
        self._afterwards = Afterwards(service, PLAYER, self._screen)
        self._table: TableView | None = None
        self._question: tuple[str, Callable[[], Awaitable[None]]] | None = None
        """What the player has been asked, and what to do if they say yes."""
        moves = service.moves
        self._at_the_table: dict[str, Callable[[Caller], Awaitable[TableView]]] = {
            "table": moves.look,
            "undo": moves.undo,
            "redo": moves.redo,
            "retry": moves.retry,
            "resign": moves.resign,
            "resume": moves.resume,
            "hint": service.hints.hint,
        }
        self._with_words: dict[str, Command] = {
            "new": lambda words: self._deal(_read_request(words)),
            "go": self._go,
            "learn": self._learn,
            "puzzle": self._puzzle,
            "solution": self._solution,
            "edit": self._edit,
            "review": self._review,
            "again": self._again,
            "settings": self._settings,
            "rules": self._rules,
            "help": self._help,
            **self._afterwards.commands(),
        }

    async def begin(self, variant: Variant | None, deal: int | None) -> None:
        """Take up the saved game, unless another is asked for."""
        request, moves = DealRequest(variant, deal), self._service.moves
        try:
            table = await (moves.look if request == DealRequest() else moves.resume)(PLAYER)
        except NoGame:
            return await self._deal(request)
        record = table.record
        if deal is None:
            wanted = variant in (None, record.variant)
        else:
            same = (variant or DEFAULT_VARIANT, deal) == (record.variant, record.deal)
            wanted = same and not record.status.over
        return self._show(table) if wanted else await self._deal(request)

    async def obey(self, line: str) -> bool:
        """Act on one line. Returns False once the player is leaving."""
        first, _, rest = line.strip().lstrip("\ufeff/").partition(" ")
        word = first.casefold()
        if word in ("quit", "exit", "q") and not rest:
            return False
        try:
            if self._question:
                await self._answer(word, *self._question)
            elif word in self._with_words:
                await self._with_words[word](rest.strip())
            elif word in self._at_the_table and not rest:
                self._show(await self._at_the_table[word](PLAYER))
            elif word == "move" and rest.strip().casefold() in (*self._at_the_table, "go"):
                await self.obey(rest)
            elif word:
                self._show(await self._service.moves.play(PLAYER, line))
        except Refusal as refusal:
            self._screen.print(Text(explain(refusal, _STEPS), "yellow"))
        return True

    def _ask(self, question: Refusal, if_agreed: Callable[[], Awaitable[None]]) -> None:
        self._question = str(question), if_agreed
        self._screen.print(f"{question} (yes/no)")

    async def _answer(
        self, word: str, question: str, if_agreed: Callable[[], Awaitable[None]]
    ) -> None:
        if word not in ("y", "yes", "n", "no", ""):
            # A move that was meant for a new deal must not be played on the old one.
            raise Refusal(f"{question} Please answer yes or no.")
        self._question = None
        if word.startswith("y"):
            await if_agreed()
        else:
            self._show(await self._service.moves.look(PLAYER))

    def _show(self, table: TableView) -> None:
        self._table, words = table, self._service.features.wording(table)
        self._screen.print_scene(words.scene(), table.seat.preferences)
        for line in filter(None, (*words.narration(), words.listing())):
            self._screen.print(line)
        for line in filter(None, (words.status(), what_next(table))):
            self._screen.print(Text(line, "dim"))

    async def _deal(self, request: DealRequest) -> None:
        await self._start(partial(self._service.dealer.new, PLAYER, request))

    async def _again(self, _: str) -> None:
        game_id = self._afterwards.reviewed().view.record.id
        await self._start(partial(self._service.dealer.try_again, PLAYER, game_id))

    async def _start(
        self, start: Callable[[int | None], Awaitable[TableView]], replacing: int | None = None
    ) -> None:
        try:
            self._show(await start(replacing))
        except Unfinished as asked:
            self._ask(asked, partial(self._start, start, asked.game_id))

    async def _review(self, which: str) -> None:
        try:
            await self._afterwards.review(which)
        except NeedsConsent as asked:
            self._ask(asked, partial(self._afterwards.review, which, agreed=True))

    async def _go(self, words: str) -> None:
        """Do what the table leads to: the next lesson or puzzle, or what its advice says."""
        if words:
            raise Refusal("Type go with nothing after it.")
        table = self._table
        match table.details if table and table.record.status.over else None:
            case PuzzleDetails(puzzle):
                self._show(
                    await self._service.features[LearnFeature].puzzles.open(
                        PLAYER, puzzle.start.variant
                    )
                )
            case LessonDetails(following=None):
                await self._deal(DealRequest(DEFAULT_VARIANT, None, Difficulty.GENTLE, once=True))
            case LessonDetails(following=following):
                self._show(
                    await self._service.features[LearnFeature].lessons.open(PLAYER, following)
                )
            case _:
                self._show(await self._follow_advice(PLAYER))

    async def _follow_advice(self, player: Caller) -> TableView:
        moves = self._service.moves
        match self._table:
            case TableView(remark=Hinted(move), version=seen):
                return await moves.play(player, str(move), seen)
            case TableView(remark=Blunder(back_to=back_to), version=seen):
                return await moves.rewind(player, back_to, seen)
            case TableView(remark=NoWin(point, _), version=seen) if point.last_winnable is not None:
                return await moves.rewind(player, point.last_winnable, seen)
        with suppress(NotAPlan):
            return await self._service.features[PlanFeature].plans.run(player)
        raise Refusal("There is nothing to go on with: go acts on a hint, or plays a plan.")

    async def _learn(self, which: str) -> None:
        by_number = {str(number): lesson for number, lesson in enumerate(LESSONS, 1)}
        if which and which not in by_number:
            raise Refusal(f"The lessons run from 1 to {len(LESSONS)}, not {quoted(which)}.")
        self._show(
            await self._service.features[LearnFeature].lessons.open(PLAYER, by_number.get(which))
        )

    async def _puzzle(self, words: str, after: int | None = None) -> None:
        variant = variant_named(words) if words else None
        try:
            self._show(
                await self._service.features[LearnFeature].puzzles.open(PLAYER, variant, after)
            )
        except NeedsConsent as asked:
            self._ask(asked, partial(self._puzzle, words, asked.seen.game_id))

    async def _solution(self, _: str) -> None:
        replay = await self._service.features[LearnFeature].solutions.reveal(PLAYER, None)
        self._table = replay.view
        words, position = self._service.features.wording(replay.view), replay.view.record.game.start
        steps = zip(replay.moves, solution_steps(position, replay.moves), strict=True)
        for number, (move, step) in enumerate(steps, 1):
            position = position.after(move)
            scene = Scene(position, Marks(last=(move,)), f"{number}. {step} ({move})")
            self._screen.print_scene(scene, replay.view.seat.preferences)
        for line in filter(None, (words.afterthought(), words.status())):
            self._screen.print(line)
        self._screen.print(Text("Type retry to play it yourself, or go to move on.", "dim"))

    async def _edit(self, moves: str) -> None:
        if not moves:
            raise Refusal("Write the whole plan after it: edit 3 f, 2 7")
        self._show(await self._service.features[PlanFeature].plans.rewrite(PLAYER, moves))

    async def _settings(self, words: str) -> None:
        if words:
            name, _, value = words.casefold().partition(" ")
            values = {"on": True, "off": False} | ({"gentle": None} if name == "coach" else {})
            if name not in _SETTINGS or value not in values:
                raise Refusal(
                    f"Name one of {', '.join(_SETTINGS)}, then on or off. "
                    "“settings coach gentle” keeps the coach to gentle games."
                )
            await self._service.players.prefer(PLAYER, **{name: values[value]})
        chosen = asdict(await self._service.players.preferences(PLAYER))
        for name in _SETTINGS:
            self._screen.print(f"{name} {SETTING_STATES[chosen[name]]}")

    async def _rules(self, _: str) -> None:
        parts = (rules.RULES, rules.ADVICE, "\n".join(rules.VARIANT_RULES), rules.TERMS)
        self._screen.print("\n\n".join(parts))

    async def _help(self, _: str) -> None:
        notation = "\n".join(f"{typed:10}{meaning}" for typed, meaning in rules.NOTATION)
        self._screen.print("\n\n".join((rules.RULES, notation, _COMMANDS)))


def _read_request(words: str) -> DealRequest:
    request = DealRequest()
    words = words.casefold()
    for variant in VARIANTS.values():
        words = words.replace(variant.name.casefold(), variant.key)
    for word in words.split():
        if word in VARIANTS:
            request = replace(request, variant=VARIANTS[word])
        elif word in tuple(Difficulty):
            request = replace(request, difficulty=Difficulty(word))
        elif word == "follow":
            request = replace(request, follow=True)
        elif word == "plan":
            request = replace(request, mode=word)
        elif any(map(str.isdigit, word)):
            request = replace(request, deal=read_deal_number(word))
        else:
            choices = ", ".join([*VARIANTS, *Difficulty, "follow", "plan"])
            raise Refusal(f"{quoted(word)} is not a deal number or one of {choices}.")
    return request
