"""Freecell Solver's move notations, which are recognised but never played.

Many of its moves read as other moves here: its `4f` puts a card in the sixth cell.
"""

import re
from collections.abc import Iterable

from bot.engine.errors import NotUnderstood, quoted
from bot.engine.position import CELLS, HOME, ROWS
from bot.i18n import N_

_PLACES = {
    **{str(row): row for row in ROWS},
    **dict(zip("abcdefgk", CELLS, strict=True)),
    "h": HOME,
}
_STANDARD = re.compile(r"([1-8][a-gk]|[a-gk][1-8h])|([1-8]{2})v[0-9a-f]+")
_SENTENCE = re.compile(
    r"from (stack|freecell) ([0-7]) to (?:(stack|freecell) ([0-7])|the foundations)", re.IGNORECASE
)


def advice_on_moves(text: str, strange_words: Iterable[str]) -> NotUnderstood | None:
    """What to write instead, if a text that cannot be read is in one of these notations."""
    if match := _SENTENCE.search(text):
        source, target = (
            (ROWS if kind.lower() == "stack" else CELLS)[int(slot)] if kind else HOME
            for kind, slot in (match.group(1, 2), match.group(3, 4))
        )
        return NotUnderstood(
            N_(
                "That is Freecell Solver's wording, which counts stacks and freecells from 0. Here "
                "rows and cells count from 1: write {move} for “{text}”."
            ),
            move=f"{source} {target}",
            text=match[0],
        )
    for word in strange_words:
        if match := _STANDARD.fullmatch(word):
            source, target = (_PLACES[letter] for letter in word[:2])
            advice = NotUnderstood(
                N_("Its cells are letters, and here they are c1 to c8, with f for home.")
                if match[1]
                else N_("To take a run into an empty row, name its highest card: 9h 3.")
            )
            return NotUnderstood(
                N_("{text} is Freecell Solver's standard notation. Write {move} instead."),
                text=quoted(word),
                move=f"{source} {target}",
            ).followed_by(advice)
    return None
