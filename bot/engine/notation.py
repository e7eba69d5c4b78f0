"""The move reader: which of a text's readings the table allows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.errors import Ambiguous, Illegal, NotUnderstood, OverLimit, Refusal, quoted
from bot.engine.phrases import Phrase, Term, Vacancy, is_list, read_phrases
from bot.engine.play_words import Alternatives
from bot.engine.plays import Play, play_of, play_to, plays_from, why_stuck, write_plays
from bot.engine.position import CELLS, HOME, Move, Place, Position
from bot.engine.rules import automatic_moves, require_place
from bot.i18n import N_, Nn_

MOST_MOVES = 10_000
_MOST_DETOURS = 500  # bounds the work on a long text whose readings never come together
_AUTOPLAY_WAITS = N_("Auto-play waits for the end of a list, so end the list before this move.")


class Reading(NamedTuple):
    """What a text plays, and the position that it leaves."""

    position: Position
    plays: tuple[Play, ...] = ()
    moves: tuple[Move, ...] = ()
    guess: int | None = None
    """The first play whose destination the text left open."""

    def then(self, play: Play, *, guessed: bool = False) -> "Reading":
        moves = play.moves(self.position)
        require_room(len(self.moves) + len(moves))
        guess = len(self.plays) if guessed and self.guess is None else self.guess
        return Reading(self.position.after(*moves), (*self.plays, play), self.moves + moves, guess)


def require_room(moves: int) -> None:
    if moves > MOST_MOVES:
        raise OverLimit(
            Nn_(
                "A game holds {count} move. Undo some, or retry the deal.",
                "A game holds {count} moves. Undo some, or retry the deal.",
            ),
            count=MOST_MOVES,
        )


def read_moves(position: Position, text: str, autoplay: bool = False) -> Reading:
    """Read one move or several. All of them are legal, or a `Refusal` says which is not.

    `autoplay` says that the player has auto-play on. It changes only what a refusal says.
    """
    try:
        reading, refusal = _read(position, text, autoplay)
    except NotUnderstood as unread:
        reading, refusal = Reading(position), unread
    if refusal is None:
        return reading
    if reading.plays or is_list(text):
        raise refusal.followed_by(Refusal(N_("Nothing was played.")))
    raise refusal


def read_while_legal(position: Position, text: str) -> tuple[Reading, Refusal | None]:
    """As much of the text as is legal and certain, and what stopped it there."""
    return _read(position, text, autoplay=False)


def _read(position: Position, text: str, autoplay: bool) -> tuple[Reading, Refusal | None]:
    phrases = read_phrases(text)
    # Readings that reach one position at one word are as good as each other from there on.
    reached: dict[int, dict[Position, Reading]] = {0: {position: Reading(position)}}
    detours = 0
    for word, starting in enumerate(phrases):
        readings = list(reached.pop(word, {}).values())
        detours += len(readings[1:])
        if detours > _MOST_DETOURS:
            return _ask(position, readings, whole=False)
        faults: list[tuple[Phrase, Illegal]] = []
        for reading in readings:
            for phrase in starting:
                try:
                    plays = _plays(reading.position, phrase)
                except Illegal as fault:
                    faults.append((phrase, fault))
                    continue
                for play in plays:
                    _keep(reached, phrase.end, reading.then(play, guessed=len(plays) > 1))
        if not reached:
            if not _certain(readings):
                return _ask(position, readings, whole=False)
            refusal = _explain(readings[0], faults, last=len(phrases))
            if autoplay and readings[0].plays and _needs_autoplay(readings[0].position, starting):
                return readings[0], refusal.followed_by(Illegal(_AUTOPLAY_WAITS))
            return readings[0], refusal
    readings = list(reached[len(phrases)].values())
    return (readings[0], None) if _certain(readings) else _ask(position, readings, whole=True)


def _keep(reached: dict[int, dict[Position, Reading]], word: int, reading: Reading) -> None:
    def doubt(reading: Reading) -> tuple[bool, int]:
        return reading.guess is not None, len(reading.moves)

    there = reached.setdefault(word, {})
    rival = there.setdefault(reading.position, reading)
    if doubt(reading) < doubt(rival):
        there[reading.position] = reading


def _certain(readings: Sequence[Reading]) -> bool:
    return len(readings) == 1 and readings[0].guess is None


def _plays(position: Position, phrase: Phrase) -> list[Play]:
    if phrase.target is not None:
        play = play_to(position, phrase.source, _target(position, phrase.target))
        card, base = play.cards[0], phrase.target
        if play.target == HOME and isinstance(base, Card) and base != (card.rank - 1, card.suit):
            raise Illegal(
                N_("{base} is home, and {card} does not follow it."), base=base, card=card
            )
        return [play]
    plays = plays_from(position, phrase.source)
    if isinstance(phrase.source, Place):  # into an empty row, a row's number moves one card
        plays = [play for play in plays if play.onto or len(play.cards) == 1]
    if not plays:
        raise why_stuck(position, phrase.source)
    return [play for play in plays if play.target == HOME] or plays


def _needs_autoplay(position: Position, phrases: Sequence[Phrase]) -> bool:
    """Whether auto-play would have made one of these refused moves legal, or made it itself."""

    def meant(position: Position) -> Iterator[Play]:
        for phrase in phrases:
            with suppress(Illegal):
                yield from _plays(position, phrase)

    for move in automatic_moves(position):
        if play_of(position, move) in meant(position):
            return True
        position = position.after(move)
    return any(meant(position))


def _target(position: Position, term: Term) -> Place:
    if isinstance(term, Place):
        return term
    if isinstance(term, Card):
        place = position.place_of(term)
        if place != HOME and position.outer(place) != term:
            raise Illegal(
                N_("{card} is covered: row {row} ends in {outer}."),
                card=term,
                row=place.slot + 1,
                outer=position.outer(place),
            )
        return place
    if term is Vacancy.CELL:
        require_place(position, CELLS[0])
    for place in position.places:
        if place.kind == term.value and not position.outer(place):
            return place
    raise Illegal(N_("No cell is free.") if term is Vacancy.CELL else N_("No row is empty."))


def _explain(reading: Reading, faults: list[tuple[Phrase, Illegal]], last: int) -> Illegal:
    """Why no reading of the next move is legal. `5h` can fail both as a card and as a row."""
    likely = [
        (phrase, fault)
        for phrase, fault in faults
        if reading.position.cells or phrase.target is not Vacancy.CELL
    ] or faults
    first = likely[0][0]
    reason, *others = {
        str(fault): fault for phrase, fault in likely if phrase.end == first.end
    }.values()
    for other in others:
        reason = reason.followed_by(Illegal(N_("Read another way: {reason}"), reason=other))
    if reading.plays or first.end < last:
        return Illegal(
            # Translators: {text} is what was typed, and {reason} is one or more whole sentences.
            N_("Move {number}, {text}: {reason}"),
            number=len(reading.plays) + 1,
            text=quoted(first.text),
            reason=reason,
        )
    return reason


def _ask(start: Position, readings: Sequence[Reading], whole: bool) -> tuple[Reading, Ambiguous]:
    """What the readings share, and the question that the first difference raises."""
    shared = Reading(start)
    for number, plays in enumerate(zip(*(reading.plays for reading in readings), strict=False)):
        if len(set(plays)) > 1 or any(reading.guess == number for reading in readings):
            break
        shared = shared.then(plays[0])
    at = len(shared.plays)
    choices = dict.fromkeys(reading.plays[at] for reading in readings if reading.plays[at:])
    question = (
        N_("Move {number} can be read in more than one way. Did you mean {choices}?")
        if any(len(reading.plays) > 1 for reading in readings)
        else N_("That can be read in more than one way. Did you mean {choices}?")
    )
    written = [write_plays(reading.plays) for reading in readings] if whole else ()
    return shared, Ambiguous(question, written, number=at + 1, choices=Alternatives(tuple(choices)))
