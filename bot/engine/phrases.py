"""The grammar of typed moves: every way to cut a text into moves, whatever the table holds."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from bot.engine.cards import RANK_LETTERS, RANK_NAMES, Card, Suit, card_named
from bot.engine.errors import NotUnderstood, OverLimit, quoted
from bot.engine.fc_solve import advice_on_moves
from bot.engine.keyboards import advice_on_letters, plain
from bot.engine.position import HOME, PLACE_BY_TEXT, ROWS, Place
from bot.engine.typed_words import typed_words
from bot.i18n import N_, Nn_, number

MOST_CHARACTERS = 6000
_FORMS = N_(
    "Write where from, then where to: 3 f sends row 3's card home, 2 7 moves row 2's card onto "
    "row 7, and 6h 7c names the cards. Put commas between several moves."
)


class Vacancy(Enum):
    """A target that leaves the choice to the game."""

    ROW = "row"
    CELL = "cell"


Term = Place | Card | Vacancy


class Phrase(NamedTuple):
    """One way to read the words from some point up to `end` as a move."""

    source: Place | Card
    target: Term | None
    text: str
    end: int


class _Gap(Enum):
    """What stands between two words."""

    SPACE = auto()
    LINK = auto()  # "to": the words on both sides belong to one move
    COMMA = auto()  # "3,f": inside a move, or between two
    LIST = auto()  # "3, 4 f": between two moves, unless only one makes sense
    BREAK = auto()


_BOUNDARIES = (_Gap.COMMA, _Gap.LIST, _Gap.BREAK)
_TERMS: dict[str, Term] = {
    **PLACE_BY_TEXT,
    **dict.fromkeys(("h", "home", "foundation", "foundations"), HOME),
    **dict.fromkeys(("e", "empty"), Vacancy.ROW),
    **dict.fromkeys(("c", "cell", "freecell"), Vacancy.CELL),
    **{f"cell{slot}": PLACE_BY_TEXT[f"c{slot}"] for slot in range(1, 9)},
    **{f"row{slot}": PLACE_BY_TEXT[f"{slot}"] for slot in range(1, 9)},
}
_LONGEST_WORD = 2 * max(map(len, _TERMS))
_FILLERS = frozenset(("from", "row", "the", "an", "any", "free", "move"))
_GAP_WORDS = {
    **dict.fromkeys(("to", "on", "onto", "in", "into", ">"), _Gap.LINK),
    **dict.fromkeys(("then", "and", ";", "\n"), _Gap.BREAK),
    ",": _Gap.COMMA,
}
_DEBRIS = str.maketrans("-=!♡❤♧♢♤", "  ;♥♥♣♦♠", "`'\"")
_RANK_BY_NAME = dict(zip(RANK_NAMES, RANK_LETTERS.lower(), strict=True))
_SUIT_BY_NAME = {suit.name.lower()[:-1]: suit.symbol for suit in Suit}
_CARD_IN_WORDS = re.compile(
    rf"\b({'|'.join(RANK_NAMES)}|10|[2-9atjqk]) ?(?:of )?"
    rf"(?:([♥♣♦♠])|:?({'|'.join(_SUIT_BY_NAME)})s?\b:?)"
)
# Not "5 h" or "5 c", which are a row and its target.
_SPACED_CARD = re.compile(r"\b(?:(?:10|[9atjqk]) [hcds]|[2-8] [ds])\b")
_LABEL = re.compile(r"(?<![^\s;,])([0-9]{1,5})[.)] (?=\S)")
_NUMBERED = re.compile(r"[;\s]*[0-9]+(?:\)|\.(?! ?(?:f|h|home)\b))")  # "4. f" is a move
_MOVE_OR_LABEL = re.compile(r"[;\s]*([2-8]|[1-8]{2})\.")  # a phone's double space types the stop
_FULL_STOP = re.compile(r"(?![0-9]\.[0-9] ?(?:[,;.\n]|$))([^.])\.+")  # not the point of "1.5"
_IN_A_WORD = r"[^\W\d_]"
_TOKEN = re.compile(r", ?|[;>\n]|[^\s,;>]+")


def read_phrases(text: str) -> list[list[Phrase]]:
    """For each word, the phrases that start there and lead on to the end of the text."""
    if len(text) > MOST_CHARACTERS:
        raise OverLimit(
            Nn_(
                "One command holds {count} character, not {length}.",
                "One command holds {count} characters, not {length}.",
            ),
            count=MOST_CHARACTERS,
            length=number(len(text)),
        )
    words, gaps = _words_of(text)
    phrases: list[list[Phrase]] = [[] for _ in words]
    for start in reversed(range(len(words))):
        phrases[start] = [
            phrase
            for phrase in _phrases_at(words, gaps, start)
            if gaps[phrase.end] is not _Gap.LINK
            and (phrase.end == len(words) or phrases[phrase.end])
        ]
    if not words or not phrases[0] or gaps[0] is _Gap.LINK:
        strange = [word for word in words if not (_term(word) or _pairs(word))]
        unread = strange[0] if strange else text.strip()
        raise advice_on_moves(text, strange) or _unreadable(unread, text)
    return phrases


def split_moves(text: str) -> list[str]:
    """The text tidied and cut into moves, wherever all its readings agree on the cut."""
    phrases = read_phrases(text)
    words, gaps = _words_of(text)
    pieces, start, reached = [], 0, {0}
    for index in range(len(words)):
        if index in reached:
            reached.update(phrase.end for phrase in phrases[index])
        if max(reached) == index + 1:
            pieces.append(_written(words, gaps, start, index + 1))
            start = index + 1
    return pieces


def is_list(text: str) -> bool:
    """Whether the text is meant as several moves, even if some of it cannot be read."""
    try:
        phrases = read_phrases(text)
    except NotUnderstood:
        words, gaps = _words_of(text)
        return len(words) > 2 or any(gap in _BOUNDARIES for gap in gaps[1:-1])
    return all(phrase.end < len(phrases) for phrase in phrases[0])


def _unreadable(part: str, text: str) -> NotUnderstood:
    refusal = NotUnderstood(N_("I can't read {text} as a move."), text=quoted(part))
    if part.isdecimal() and not set(part) <= set(map(str, ROWS)):
        return refusal.followed_by(NotUnderstood(N_("The rows are 1 to {last}."), last=len(ROWS)))
    return refusal.followed_by(advice_on_letters(text), NotUnderstood(_FORMS))


def _words_of(text: str) -> tuple[list[str], list[_Gap]]:
    """Split a text. Other languages get a say only where it has a word that is not understood."""
    words, gaps = _split(tidied := _tidy(text))
    if all(_term(word) or _pairs(word) for word in words):
        return words, gaps
    pattern, english = _foreign()
    return _split(pattern.sub(lambda match: f" {english[match[0]]} ", tidied))


@cache
def _foreign() -> tuple[re.Pattern[str], dict[str, str]]:
    """Return a pattern of other languages' words, and their English."""
    english = {_tidy(word): meaning for word, meaning in typed_words().items()}
    longest_first = sorted(english, key=len, reverse=True)
    # A script that has no case, such as Japanese, has no spaces between its words either.
    whole = rf"(?<!{_IN_A_WORD})%s(?!{_IN_A_WORD}|[♥♣♦♠])"
    patterns = ((whole if word.islower() else "%s") % re.escape(word) for word in longest_first)
    return re.compile("|".join(patterns)), english


def _tidy(text: str) -> str:
    text = re.sub(r"```(?:text|txt)\b", "", plain(text).casefold()).translate(_DEBRIS)
    text = re.sub(r"[^\S\n]+", " ", text).strip().rstrip(".;")
    text = re.sub(r"/move\b(?: move:)?", ";", re.sub(r"\.+ ?\n", "\n", text))
    # Where a full stop follows the number of a move, it cannot also end one: "51. 27. 3 f".
    text = _unnumbered(text) if _NUMBERED.match(text) else _FULL_STOP.sub(r"\1, ", text)
    text = re.sub(r"\bempty (?=cell)|\ba (?=cell|free|foundation)", "", text)
    text = _SPACED_CARD.sub(lambda match: match[0].replace(" ", ""), text)
    return _CARD_IN_WORDS.sub(_card_symbol, text)


def _unnumbered(text: str) -> str:
    """A numbered list, `1. 4 f, 3 f`, without its numbers.

    A command's box joins pasted lines. So within a line a number goes too, but only if it carries
    on the count: the 7 of `1. 2 7. 3 f` is a row.
    """
    head, *rest = _LABEL.split(text)
    if head.strip("; \n") or not rest:
        return text
    count, items = int(rest[0]), [rest[1]]
    for label, item in zip(rest[2::2], rest[3::2], strict=True):
        most_moves = len(re.split(r"[,;]", items[-1]))
        if items[-1].rstrip(" ").endswith("\n") or count < int(label) <= count + most_moves:
            count = int(label)
            items.append(item)
        else:
            items[-1] += f"{label}. {item}"
    if len(items) == 1 and (move := _MOVE_OR_LABEL.match(text)):
        raise NotUnderstood(
            N_(
                "{text} could be a move or the number of a line. Put a comma after a move, and "
                "leave a number out."
            ),
            text=quoted(move[1] + "."),
        )
    return ";".join(item.rstrip("., \n") for item in items)


def _card_symbol(match: re.Match[str]) -> str:
    rank, symbol, suit = match.groups()
    return _RANK_BY_NAME.get(rank, rank) + (symbol or _SUIT_BY_NAME[suit])


def _split(text: str) -> tuple[list[str], list[_Gap]]:
    """The words, and the gap before each of them and after the last."""
    words: list[str] = []
    gaps = [_Gap.BREAK]
    for token in _TOKEN.findall(text):
        if gap := _Gap.LIST if token == ", " else _GAP_WORDS.get(token):
            gaps[-1] = gap if gaps[-1] is _Gap.SPACE or gap is _Gap.LINK else gaps[-1]
        elif token not in _FILLERS:
            words.append(token)
            gaps.append(_Gap.SPACE)
    if gaps[-1] is not _Gap.LINK:
        gaps[-1] = _Gap.BREAK
    return words, gaps


def _term(word: str) -> Term | None:
    return _TERMS.get(word) or card_named(word)


def _pairs(word: str) -> list[tuple[Term, Term]]:
    """The ways in which one word, such as `3f`, is a source and a target."""
    cuts = range(1, len(word)) if len(word) <= _LONGEST_WORD else ()
    return [(a, b) for cut in cuts if (a := _term(word[:cut])) and (b := _term(word[cut:]))]


def _terms_at(words: list[str], gaps: list[_Gap], start: int) -> Iterator[tuple[Term, int]]:
    if start < len(words) and (term := _term(words[start])):
        yield term, start + 1
        if term is Vacancy.CELL and gaps[start + 1] is _Gap.SPACE:
            cell = _TERMS.get("c" + words[start + 1])
            if isinstance(cell, Place):
                yield cell, start + 2


def _phrases_at(words: list[str], gaps: list[_Gap], start: int) -> Iterator[Phrase]:
    found: list[tuple[Term, Term | None, int]] = []
    for source, middle in _terms_at(words, gaps, start):
        joined = False
        for target, end in _terms_at(words, gaps, middle):
            two_rows = source in ROWS and target in ROWS
            gap = gaps[middle]
            if gap is not _Gap.BREAK and (gap is not _Gap.LIST or two_rows or _only_target(target)):
                found.append((source, target, end))
                joined |= two_rows and gaps[end] in _BOUNDARIES
        if gaps[start] in _BOUNDARIES and gaps[middle] in _BOUNDARIES:
            found += [] if joined or source == HOME else [(source, None, middle)]
    found += [(source, target, start + 1) for source, target in _pairs(words[start])]
    for source, maybe_target, end in found:
        if not isinstance(source, Vacancy):
            yield Phrase(source, maybe_target, _written(words, gaps, start, end), end)


def _only_target(term: Term) -> bool:
    return term == HOME or isinstance(term, Vacancy)


def _written(words: list[str], gaps: list[_Gap], start: int, end: int) -> str:
    marks = {_Gap.SPACE: " ", _Gap.LINK: " to ", _Gap.COMMA: ",", _Gap.LIST: ", ", _Gap.BREAK: "; "}
    return words[start] + "".join(marks[gaps[at]] + words[at] for at in range(start + 1, end))
