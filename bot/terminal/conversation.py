"""What every command in the terminal shares: the table on show, and any question that is open."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from rich.text import Text

from bot.engine.errors import Refusal
from bot.i18n import gettext
from bot.model.players import Caller
from bot.model.views import TableView
from bot.service import Service
from bot.service.dealer import DealRequest
from bot.service.errors import Unfinished
from bot.terminal.guides import what_next
from bot.terminal.screen import Screen

PLAYER = Caller(1, "")  # no Discord user has so small an id, and nobody else is there to name them


class Question(NamedTuple):
    """What the player has been asked, and what to do if they say yes."""

    asked: Refusal
    if_agreed: Callable[[], Awaitable[None]]


class Conversation:
    """Shows tables and asks questions, and remembers the last of each."""

    def __init__(self, service: Service) -> None:
        self.service, self.screen = service, Screen()
        self.table: TableView | None = None
        self.question: Question | None = None
        self.takes_moves: Callable[[str], Awaitable[None]] | None = None
        """What typed moves go to in place of the game, until a table is shown again."""

    def show(self, table: TableView) -> None:
        self.table, words = table, self.service.features.wording(table)
        self.takes_moves = None
        self.screen.print_scene(words.scene(), table.seat.preferences)
        for line in filter(None, (*words.narration(), words.listing())):
            self.screen.print(line)
        for line in filter(None, (words.status(), what_next(words))):
            self.screen.print(Text(line, "dim"))

    def ask(self, question: Refusal, if_agreed: Callable[[], Awaitable[None]]) -> None:
        self.question = Question(question, if_agreed)
        # Translators: "yes" and "no" are typed, and stay in English.
        self.screen.print(gettext("{question} (yes/no)", question=question))

    async def deal(self, request: DealRequest) -> None:
        await self.start(partial(self.service.dealer.new, PLAYER, request))

    async def start(
        self, start: Callable[[int | None], Awaitable[TableView]], replacing: int | None = None
    ) -> None:
        """Start a game, and ask first if it would replace an unfinished one."""
        try:
            self.show(await start(replacing))
        except Unfinished as asked:
            self.ask(asked, partial(self.start, start, asked.game_id))
