"""The wording of a table that a channel plays together."""

from collections import Counter
from dataclasses import replace

from bot.engine.play_words import play_words
from bot.engine.plays import play_of
from bot.engine.position import HOME
from bot.i18n import gettext, ngettext, pgettext
from bot.model.analysis import DealAnalysis
from bot.model.events import Hinted, NoWin, Undecided
from bot.model.games import Status
from bot.model.views import Summary
from bot.modes.together.slip_words import slip_words
from bot.modes.together.values import TableScore, TogetherDetails
from bot.presentation import words
from bot.presentation.scene import Scene
from bot.presentation.table import Wording, net_effect

_RECENT_TURNS, _TURN_ROOM = 3, 90


class TogetherWording(Wording[TogetherDetails]):
    """Says who played what, counts the slips, and at the end credits everyone."""

    def owner(self) -> str:
        return pgettext("title", "Together")

    def for_outsider(self) -> str:
        return gettext("That shared table has ended.")

    def banner(self) -> str:
        return pgettext("banner", "Ended") if self.view.record.status is Status.RESIGNED else ""

    def status(self) -> str:
        record, slips = self.view.record, self.view.details.table.slips
        if record.status is Status.WON:  # the ending has the counts
            return ""
        mistakes = _slip_count(slips) if slips else ""
        return words.joined(*self.counts(), mistakes, words.level(record.origin))

    def scene(self) -> Scene:
        """Leave out the score of a win, whose stars are for one player's."""
        return replace(super().scene(), victory=None)

    def narration(self) -> list[str]:
        """Tell the game from its history, since everyone reads this and not only who just acted."""
        if self.view.summary:
            return self.ending(self.view.summary)
        asked = isinstance(self.view.event, Hinted | NoWin | Undecided)
        advice = self.event() if asked else self.advice(self.view.advice)
        slip = self.view.details.table.last_slip
        taken_back = slip_words(slip) if slip else ""
        return [line for line in (*self._recent(), taken_back, advice) if line]

    def ending(self, summary: Summary) -> list[str]:
        if self.view.record.status is not Status.WON:
            ended = ngettext(
                "The table was ended with {count} card home.",
                "The table was ended with {count} cards home.",
                self.view.position.cards_home,
            )
            return [ended, *self._credits()]
        lines = [self._score(summary.analysis), *self._credits()]
        if self.view.details.score:
            lines.append(self._against_best(self.view.details.score))
        return lines

    def _score(self, analysis: DealAnalysis | None) -> str:
        moves, slips = self.view.record.game.move_count, self.view.details.table.slips
        if not (analysis and analysis.par):
            # Translators: {moves} is a label such as "87 moves".
            return ngettext(
                "The channel won with {count} mistake, in {moves}.",
                "The channel won with {count} mistakes, in {moves}.",
                slips,
                moves=words.move_count(moves),
            )
        # Translators: {moves} and {against_par} are labels such as "87 moves" and "3 over par".
        return ngettext(
            "The channel won with {count} mistake, in {moves}, {against_par}.",
            "The channel won with {count} mistakes, in {moves}, {against_par}.",
            slips,
            moves=words.move_count(moves),
            against_par=words.against_par(moves - analysis.par),
        )

    def _name(self, author: int) -> str:
        member = self.view.details.members.get(author)
        return words.isolated(member.name) if member and member.name else gettext("Someone")

    def _recent(self) -> list[str]:
        game = self.view.record.game
        lines: list[str] = []
        while (turn := game.last_turn) and len(lines) < _RECENT_TURNS:
            game = game.undo()
            if len(turn.moves) == 1:
                played = play_words(play_of(game.position, turn.moves[0]))
            else:
                played = net_effect(turn, _TURN_ROOM)
            lines.append(gettext("{name}: {played}.", name=self._name(turn.author), played=played))
        return lines[::-1]

    def _credits(self) -> list[str]:
        moves: Counter[int] = Counter()
        home: Counter[int] = Counter()
        for turn in self.view.record.game.turns:
            moves[turn.author] += len(turn.moves)
            home[turn.author] += sum(move.target == HOME for move in turn.moves)
        credits = [
            ngettext(
                "{name} ({count} move, {home} home)",
                "{name} ({count} moves, {home} home)",
                made,
                name=self._name(author),
                home=home[author],
            )
            for author, made in moves.most_common()
        ]
        if not credits:
            return []
        return [gettext("Played by {players}.", players=words.listed(credits, self.room))]

    def _against_best(self, score: TableScore) -> str:
        best = self.view.details.best
        if best is None:
            return gettext(
                "That is the channel's first win in this variant, and the score to beat."
            )
        if score == best:
            return gettext("That equals the channel's best.")
        against_par = words.against_par(best.over_par)
        if score < best:
            return ngettext(
                "That is a new best for the channel, which was {count} mistake, {against_par}.",
                "That is a new best for the channel, which was {count} mistakes, {against_par}.",
                best.slips,
                against_par=against_par,
            )
        return ngettext(
            "The channel's best is {count} mistake, {against_par}.",
            "The channel's best is {count} mistakes, {against_par}.",
            best.slips,
            against_par=against_par,
        )


def _slip_count(slips: int) -> str:
    # Translators: a mistake is a hint, or a losing move that was taken back.
    return ngettext("{count} mistake", "{count} mistakes", slips)
