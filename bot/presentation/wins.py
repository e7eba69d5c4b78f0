"""A win, in words and on its picture."""

from typing import NamedTuple

from bot.i18n import gettext, ngettext
from bot.model.views import Summary
from bot.presentation import words
from bot.render.labels import Victory


class Win(NamedTuple):
    """A won line, and what its game's summary makes of it."""

    moves: int
    assisted: bool
    summary: Summary

    @property
    def over_par(self) -> int | None:
        analysis = self.summary.analysis
        return self.moves - analysis.par if analysis and analysis.par else None

    def sentences(self) -> str:
        """Return the score, and any feat. A first win is where par is explained."""
        first = self.summary.first_win
        if self.over_par is None:
            score = ngettext("You won in {count} move.", "You won in {count} moves.", self.moves)
        else:
            against_par = words.against_par(self.over_par)
            # Translators: explains par, after a label such as "3 over par".
            explained = gettext("{against_par} (shortest known)", against_par=against_par)
            score = ngettext(
                "You won in {count} move, {against_par}.",
                "You won in {count} moves, {against_par}.",
                self.moves,
                against_par=explained if first else against_par,
            )
        if first:
            return words.prose(gettext("First win!"), score)
        return words.prose(score, gettext("Personal best!") if self.summary.personal_best else "")

    def victory(self) -> Victory:
        """Return one star for a win, two for one without help, and three for that under par."""
        under_par = self.over_par is not None and self.over_par < 0
        if self.assisted:
            # Translators: this and the next three are the large words on the picture of a win.
            headline, stars = gettext("VICTORY!"), 1
        elif under_par:
            headline, stars = gettext("UNDER PAR!"), 3
        else:
            headline, stars = gettext("WITHOUT HELP!"), 2
        score = words.joined(
            words.move_count(self.moves),
            "" if self.over_par is None else words.against_par(self.over_par),
            gettext(words.ASSISTED) if self.assisted else "",
        )
        return Victory(gettext("FIRST WIN!") if self.summary.first_win else headline, score, stars)
