"""The wording of a table that a channel plays together."""

from collections import Counter

from bot.engine.plays import play_of
from bot.engine.position import HOME
from bot.model.events import Hinted, NoWin, Undecided
from bot.model.games import Status
from bot.model.views import Summary
from bot.modes.together.values import TableScore, TogetherDetails
from bot.presentation import words
from bot.presentation.table import Wording, net_effect
from bot.presentation.words import count

_RECENT_TURNS, _TURN_ROOM = 3, 90


class TogetherWording(Wording[TogetherDetails]):
    """Says who played what, counts the slips, and at the end credits everyone."""

    def owner(self) -> str:
        return "Together"

    def for_outsider(self) -> str:
        return "That shared table has ended."

    def banner(self) -> str:
        return "Ended" if self.view.record.status is Status.RESIGNED else ""

    def status(self) -> str:
        record = self.view.record
        return words.joined(
            f"{self.view.position.cards_home} home",
            count(record.game.move_count, "move"),
            count(self.view.details.table.slips, "slip"),
            words.level(record.origin),
        )

    def narration(self) -> list[str]:
        """Tell the game from its history, since everyone reads this and not only who just acted."""
        if self.view.summary:
            return self.ending(self.view.summary)
        asked = isinstance(self.view.event, Hinted | NoWin | Undecided)
        advice = self.event() if asked else self.advice(self.view.advice)
        return [
            line for line in (*self._recent(), self.view.details.table.last_slip, advice) if line
        ]

    def ending(self, summary: Summary) -> list[str]:
        game, slips = self.view.record.game, self.view.details.table.slips
        if self.view.record.status is not Status.WON:
            ended = f"The table was ended with {count(game.position.cards_home, 'card')} home."
            return [ended, *self._credits()]
        won = f"The channel won with {count(slips, 'slip')}, in "
        lines = [won + words.win_words(game.move_count, summary.analysis), *self._credits()]
        if self.view.details.score:
            lines.append(self._against_best(self.view.details.score))
        return lines

    def _name(self, author: int) -> str:
        member = self.view.details.members.get(author)
        return words.isolated(member.name) if member and member.name else "Someone"

    def _recent(self) -> list[str]:
        game = self.view.record.game
        lines: list[str] = []
        while (turn := game.last_turn) and len(lines) < _RECENT_TURNS:
            game = game.undo()
            if len(turn.moves) == 1:
                played = play_of(game.position, turn.moves[0]).words
            else:
                played = net_effect(turn, _TURN_ROOM)
            lines.append(f"{self._name(turn.author)}: {played}.")
        return lines[::-1]

    def _credits(self) -> list[str]:
        moves: Counter[int] = Counter()
        home: Counter[int] = Counter()
        for turn in self.view.record.game.turns:
            moves[turn.author] += len(turn.moves)
            home[turn.author] += sum(move.target == HOME for move in turn.moves)
        credits = [
            f"{self._name(author)} ({count(made, 'move')}, {home[author]} home)"
            for author, made in moves.most_common()
        ]
        return [f"Played by {words.listed(credits, self.room)}."] if credits else []

    def _against_best(self, score: TableScore) -> str:
        best = self.view.details.best
        if best is None:
            return "That is the channel's first win in this variant, and the score to beat."
        earlier = f"{count(best.slips, 'slip')}, {words.against_par(best.over_par)}"
        if score < best:
            return f"That is a new best for the channel, which was {earlier}."
        return (
            "That equals the channel's best."
            if score == best
            else f"The channel's best is {earlier}."
        )
