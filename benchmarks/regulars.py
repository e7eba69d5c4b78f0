"""Players for the benchmarks, who play real games to the end against the real process."""

from collections.abc import Iterator
from itertools import count, cycle, islice

from bot.engine.choices import distinct_plays
from bot.engine.deals import deal
from bot.engine.game import Game
from bot.engine.plays import plays_from
from bot.engine.position import HOME, Move
from bot.engine.variants import DEFAULT_VARIANT
from bot.i18n import speaking
from bot.languages import language
from bot.solver.search import solve
from tests.cogs.tapping import label_of
from tests.e2e.host import Host, shows
from tests.standin import Message, Reply, User

_AGREE = "Take the hint"
Win = tuple[int, list[tuple[Move, Game]]]
"""A deal's number, and each decision of a win with the game after it and its auto-play."""


def wins(how_many: int) -> Iterator[Win]:
    """Wins on that many different deals, over and over. All are worked out before the first."""
    return cycle(list(islice(filter(None, map(_win, count(200_001))), how_many)))


def _win(number: int) -> Win | None:
    game = Game.from_history(planned := deal(DEFAULT_VARIANT, number))
    decisions = []
    for move in solve(planned, 0.02, short=True).moves:
        base = None if move.target == HOME else planned.outer(move.target)
        planned = planned.after(move)
        if (source := game.position.place_of(move.card)) != HOME:
            # Cards are followed by name, since one tap takes the first empty row.
            play = next(
                play
                for play in plays_from(game.position, move.card)
                if (play.target == HOME, play.onto) == (move.target == HOME, base)
            )
            if play not in distinct_plays(game.position):  # auto-play has left it alone in its row
                continue
            chosen = Move(move.card, source, play.target)
            game = game.play((chosen,), autoplay=True)
            decisions.append((chosen, game))
    return (number, decisions) if decisions else None


class Regular:
    def __init__(self, host: Host, name: str | User, games: Iterator[Win]) -> None:
        self._host, self._user, self._games = host, host.user(name), games
        self._ahead: list[tuple[Move, Game]] = []
        self._table: Message | None = None

    @property
    def has_won(self) -> bool:
        return not self._ahead

    async def deal(self) -> Reply:
        number, decisions = next(self._games)
        self._ahead = decisions[::-1]
        return await self.command("new", deal=str(number))

    async def command(self, name: str, *text: str, **options: object) -> Reply:
        reply = await self._host.slash(self._user, name, *text, **options)
        assert reply.done_ms is not None, f"/{name} went unanswered"
        return self._following(reply)

    async def hint(self) -> Reply:
        """Take a hint, agreeing to it where that is asked."""
        reply = await self.command("hint")
        if any(each.get("label") == _AGREE for each in self._table.controls.values()):
            return self._following(await self._host.tap(self._user, self._table, _AGREE))
        return reply

    def _following(self, reply: Reply) -> Reply:
        for message in (reply.original, *reply.followups):
            if message and message.controls:
                self._table = message
        return reply

    async def type_move(self) -> list[Reply]:
        """Each of these deals first if it has to, and returns the replies to the move alone."""
        move, game = await self._next()
        reply = await self.command("move", str(move))
        with speaking(language(self._user.locale)):
            assert reply.kind != 4 or shows(reply.message, game.position), reply.text
        return [reply]

    async def tap_move(self) -> list[Reply]:
        """A move that a crowded table keeps in its menu is typed."""
        move, game = await self._next()
        label = label_of(game.undo().position, move)
        on_offer = [each.get("label", "") for each in self._table.controls.values()]
        if shown := [each for each in on_offer if each.removeprefix("✓ ") == label]:
            reply = await self._host.tap(self._user, self._table, shown[0])
        else:
            reply = await self.command("move", str(move))
        assert shows(self._table, game.position), self._table.content
        return [reply]

    async def _next(self) -> tuple[Move, Game]:
        if self.has_won:
            await self.deal()
        return self._ahead.pop()
