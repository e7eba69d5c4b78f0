"""The words that go with a table: what just happened, where the game stands, how it ended."""

from typing import Generic

from bot.engine.cards import Card
from bot.engine.game import Turn
from bot.engine.play_words import play_words
from bot.engine.plays import all_plays
from bot.engine.position import HOME, Move, Place
from bot.i18n import N_, Nn_, gettext, ngettext, number, pgettext
from bot.model.analysis import DealAnalysis
from bot.model.events import (
    Blunder,
    Dealt,
    Event,
    Hinted,
    NoWin,
    OutOfDate,
    Played,
    Redone,
    Rewound,
    Selected,
    Undecided,
    Undone,
)
from bot.model.findings import Difficulty
from bot.model.games import Status
from bot.model.levels import LADDER
from bot.model.views import Action, Rival, Shown, Summary, TableView
from bot.presentation import words
from bot.presentation.explanations import hint_words, losing_move
from bot.presentation.scene import Scene, table_marks

ASSISTED_STATUS = N_("assisted (you have had help with this deal)")
_NAMED = 12  # cards of auto-play; more are only counted
_ECHO_ROOM = 700
_BANNERS = {
    Status.STUCK: N_("No useful move"),
    Status.RESIGNED: N_("Resigned"),
    Status.REPLACED: N_("Left unfinished"),
}
_ENDINGS = {
    Status.STUCK: Nn_(
        "No useful move is left, with {count} card home.",
        "No useful move is left, with {count} cards home.",
    ),
    Status.RESIGNED: Nn_("Resigned with {count} card home.", "Resigned with {count} cards home."),
    Status.REPLACED: Nn_(
        "This game was left with {count} card home.", "This game was left with {count} cards home."
    ),
}


class Wording(Generic[Shown]):
    """The text and the scene of one table, for every front end. A mode overrides what differs.

    Its labels are marked by `N_`, and its sentences by `Nn_`, with the cards home as `{count}`.
    """

    history_label = ""
    """What sets the mode's games apart in a player's history."""
    failed_banner = N_("Game over")
    failed_sentence = Nn_(
        "The game ended with {count} card home.", "The game ended with {count} cards home."
    )
    expired_banner = N_("Out of time")
    expired_sentence = Nn_(
        "Time ran out on this game with {count} card home.",
        "Time ran out on this game with {count} cards home.",
    )

    def __init__(self, view: TableView[Shown]) -> None:
        self.view = view
        self.room = _ECHO_ROOM
        """How many characters a list of moves or of names may take. A front end may lower it."""

    def owner(self) -> str:
        """Return whose table it is."""
        return self.view.seat.name or gettext("Another player")

    def for_outsider(self) -> str:
        """Return what to tell someone who acts on this table and has no seat at it."""
        if name := self.view.seat.name:
            return gettext("This is {name}'s game.", name=words.isolated(name))
        return gettext("This is another player's game.")

    def title(self) -> str:
        return words.deal_title(self.view.record.variant, self.view.record.deal)

    def scene(self) -> Scene:
        return Scene(self.view.position, table_marks(self.view), self.title(), self.banner())

    def banner(self) -> str:
        """Return the notice under the picture of a game that is over."""
        banners = {Status.FAILED: self.failed_banner, Status.EXPIRED: self.expired_banner}
        banner = (_BANNERS | banners).get(self.view.record.status)
        return gettext(banner) if banner else ""

    def status(self) -> str:
        """Return the line of counts under the table."""
        record = self.view.record
        # Help that came after a win does not touch that win.
        best = record.result if self._shows_best_win else None
        assisted = best.assisted if best else self.view.seat.helped
        return words.joined(
            words.home_count(self.view.position.cards_home),
            words.move_count(record.game.move_count),
            words.level(record.origin),
            gettext(ASSISTED_STATUS) if assisted else "",
        )

    def listing(self) -> str:
        """Return any lines to show in fixed-width type."""
        return ""

    def what_to_type(self) -> str | None:
        """Return what the terminal advises typing next, or None for an ordinary game's advice."""
        return None

    def afterthought(self) -> str:
        """Return what there is to learn from the game, for showing with its solution."""
        return ""

    def narration(self) -> list[str]:
        """Return what has just happened and, if the game is over, how it went."""
        lines = [self.event(), self.advice(self.view.advice)]
        # Where the coach has spoken, the way back is all that matters.
        if (summary := self.view.summary) and not isinstance(self.view.advice, Blunder):
            lines += [*self.ending(summary), self._rivals(summary)]
        return [line for line in lines if line]

    def event(self) -> str:
        """Return what has just happened."""
        game = self.view.record.game
        match self.view.event:
            case Played(plays, automatic):
                played = words.listed([play_words(play) for play in plays], self.room)
                # Translators: the moves that were just played, standing as a sentence.
                return words.prose(gettext("{plays}.", plays=played), _auto_play(automatic))
            case Undone(turn):
                return gettext("Undone: {moves}.", moves=net_effect(turn))
            case Redone(turn):
                return gettext("Redone: {moves}.", moves=net_effect(turn))
            case Rewound() if game.move_count:
                return gettext("Back to the table after move {move}.", move=number(game.move_count))
            case Rewound():
                return gettext("Back to the deal.")
            case OutOfDate():
                return gettext(
                    "That table was out of date, so nothing was played. "
                    "This is the game as it stands."
                )
            case Selected(source, _) if source.kind == "cell":
                return gettext("Where to, from cell {cell}?", cell=source.slot + 1)
            case Selected(source, _):
                return gettext("Where to, from row {row}?", row=source.slot + 1)
            case Dealt(earlier_level=earlier) if earlier:
                return self._new_level(earlier)
            case Hinted() as hint:
                return self.advice(hint)
            case NoWin() as no_win:
                return self._no_win(no_win)
            case Undecided(starting=True):
                return gettext("The solver is still starting. Ask again in a few seconds.")
            case Undecided():
                return gettext(
                    "The solver could not decide this position in time: it may still be winnable."
                )
        return ""

    def ending(self, summary: Summary) -> list[str]:
        """Return the lines that say how the game ended."""
        record, analysis = self.view.record, summary.analysis
        home = self.view.position.cards_home
        if record.status is Status.WON:
            won = [_you_won(record.game.move_count, analysis)]
            if record.result and not self._shows_best_win:
                earlier = words.result_words(record.result)
                won.append(gettext("Your earlier result stands: {result}.", result=earlier))
            return won
        sentences = {Status.FAILED: self.failed_sentence, Status.EXPIRED: self.expired_sentence}
        ended = words.prose(
            ngettext(*(_ENDINGS | sentences)[record.status], home),
            # Translators: {home} is a number of cards brought home.
            gettext("Your best on this deal is {home}.", home=summary.best_on_deal),
            _prospects(home, analysis) if analysis else "",
        )
        return [self._why_stuck(), ended] if record.status is Status.STUCK else [ended]

    @property
    def _shows_best_win(self) -> bool:
        return self.view.record.won and self.view.record.game.done == self.view.record.best_line

    def advice(self, advice: Event | None) -> str:
        """Return a hint, or the coach's warning, in words."""
        match advice:
            case Hinted():
                return hint_words(self.view.position, advice)
            case Blunder(move, play, harm, _):
                return gettext("Coach: {warning}", warning=losing_move(move, harm, play))
        return ""

    def _new_level(self, earlier: Difficulty) -> str:
        level = Difficulty(self.view.record.origin)
        if LADDER.index(level) > LADDER.index(earlier):
            moved = N_("After your wins without help, you move up from {old} deals to {new} ones.")
        else:
            moved = N_("After a few losses, you move down from {old} deals to {new} ones.")
        return gettext(moved, old=words.level_name(earlier), new=words.level_name(level))

    def _why_stuck(self) -> str:
        if all_plays(self.view.position):
            why = gettext("Cards can still move, but from this position none can ever reach home.")
        else:
            why = gettext("No card can move in this position.")
        if self.view.record.game.done and Action.UNDO in self.view.allowed:
            return words.prose(why, gettext("You can undo, and try another way."))
        return why

    def _no_win(self, no_win: NoWin) -> str:
        point, analysis, summary = no_win.point, no_win.analysis, self.view.summary
        if point.last_winnable is not None:
            lost = gettext("This position is no longer winnable.")
            return words.prose(lost, _last_winnable(point.last_winnable, point.exact))
        never = gettext("This deal was never winnable, so it is no loss.")
        if analysis and analysis.par is None:
            if summary and summary.analysis:
                return ""  # the ending says it
            so_far = words.against_possible(
                self.view.position.cards_home,
                analysis,
                exact=N_("You have {home} of a possible {most} cards home."),
                at_least=N_("You have {home} of a possible {most} or more cards home."),
            )
            return words.prose(never, so_far)
        if point.first_lost == 0:
            return never
        return gettext(
            "This position cannot be won. The solver could not decide whether the deal can."
        )

    def _rivals(self, summary: Summary) -> str:
        result = self.view.record.result
        if not (summary.rivals and result):
            return ""
        results = map(_rival, (Rival(self.owner(), result, True), *summary.rivals))
        return gettext("On this deal: {results}", results=words.joined(*results))


def net_effect(turn: Turn, room: int = _ECHO_ROOM // 3) -> str:
    """Return a list of where each card of a turn ended up, without the steps of a run."""
    places = {move.card: move.target for move in turn.moves}
    return words.listed([_card_moved(card, place) for card, place in places.items()], room)


def _card_moved(card: Card, place: Place) -> str:
    if place == HOME:
        return pgettext("play", "{cards} home", cards=card)
    if place.kind == "cell":
        return pgettext("play", "{card} to cell {cell}", card=card, cell=place.slot + 1)
    return pgettext("play", "{card} to row {row}", card=card, row=place.slot + 1)


def _auto_play(moves: tuple[Move, ...]) -> str:
    if len(moves) > _NAMED:
        return ngettext(
            "Auto-play: {count} card home.", "Auto-play: {count} cards home.", len(moves)
        )
    cards = " ".join(str(move.card) for move in moves)
    return gettext("Auto-play: {cards} home.", cards=cards) if moves else ""


def _last_winnable(move: int, exact: bool) -> str:
    if move == 0 and exact:
        return gettext("The last winnable position is the deal.")
    if move == 0:
        return gettext("The last position known to be winnable is the deal.")
    if exact:
        message = N_("The last winnable position is the table after move {move}.")
    else:
        message = N_("The last position known to be winnable is the table after move {move}.")
    return gettext(message, move=number(move))


def _you_won(moves: int, analysis: DealAnalysis | None) -> str:
    if not (analysis and analysis.par):
        return ngettext("You won in {count} move.", "You won in {count} moves.", moves)
    won = ngettext(
        "You won in {count} move, {against_par}.",
        "You won in {count} moves, {against_par}.",
        moves,
        against_par=words.against_par(moves - analysis.par),
    )
    return words.prose(won, words.par_sentence(analysis))


def _prospects(cards_home: int, analysis: DealAnalysis) -> str:
    if analysis.par:
        winnable = gettext("The deal itself can be won from the start.")
        return words.prose(winnable, words.par_sentence(analysis))
    return words.against_possible(
        cards_home,
        analysis,
        exact=N_("The deal was never winnable, so it is no loss: {home} of a possible {most}."),
        at_least=N_(
            "The deal was never winnable, so it is no loss: {home} of a possible {most} or more."
        ),
    )


def _rival(rival: Rival) -> str:
    name = words.isolated(rival.name or gettext("Another player"))
    result = words.result_words(rival.result)
    if rival.finished:
        return gettext("{name}: {result}", name=name, result=result)
    return gettext("{name}: {result} so far", name=name, result=result)
