"""The words that go with a table: what just happened, where the game stands, how it ended."""

from typing import Generic

from bot.engine.game import Turn
from bot.engine.plays import all_plays, play_of
from bot.engine.position import HOME, Move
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
from bot.model.views import Action, Details, Rival, Summary, TableView
from bot.presentation import words
from bot.presentation.scene import Scene, table_marks
from bot.presentation.words import count

ASSISTED_STATUS = "assisted (you have had help with this deal)"
_NAMED = 12  # cards of auto-play; more are only counted
_ECHO_ROOM = 700
_BANNERS = {
    Status.STUCK: "No useful move",
    Status.RESIGNED: "Resigned",
    Status.REPLACED: "Left unfinished",
}
_ENDINGS = {
    Status.STUCK: "No useful move is left, with {cards} home.",
    Status.RESIGNED: "Resigned with {cards} home.",
    Status.REPLACED: "This game was left with {cards} home.",
}


class Wording(Generic[Details]):
    """The text and the scene of one table, for every front end. A mode overrides what differs."""

    failed_banner = "Game over"
    failed_sentence = "The game ended with {cards} home."
    expired_banner = "Out of time"
    expired_sentence = "Time ran out on this game with {cards} home."

    def __init__(self, view: TableView[Details]) -> None:
        self.view = view
        self.room = _ECHO_ROOM
        """How many characters a list of moves or of names may take. A front end may lower it."""

    def owner(self) -> str:
        """Return whose table it is."""
        return self.view.seat.name or "Another player"

    def for_outsider(self) -> str:
        """Return what to tell someone who acts on this table and has no seat at it."""
        return f"This is {words.isolated(self.view.seat.name or 'another player')}'s game."

    def title(self) -> str:
        return words.deal_title(self.view.record.variant, self.view.record.deal)

    def scene(self) -> Scene:
        return Scene(self.view.position, table_marks(self.view), self.title(), self.banner())

    def banner(self) -> str:
        """Return the notice under the picture of a game that is over."""
        banners = {Status.FAILED: self.failed_banner, Status.EXPIRED: self.expired_banner}
        return (_BANNERS | banners).get(self.view.record.status, "")

    def status(self) -> str:
        """Return the line of counts under the table."""
        record = self.view.record
        # Help that came after a win does not touch that win.
        best = record.result if self._shows_best_win else None
        assisted = best.assisted if best else self.view.seat.helped
        return words.joined(
            f"{self.view.position.cards_home} home",
            count(record.game.move_count, "move"),
            words.level(record.origin),
            ASSISTED_STATUS if assisted else "",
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
                played = words.listed([play.words for play in plays], self.room)
                return f"{played}. {_auto_play(automatic)}".strip()
            case Undone(turn):
                return f"Undone: {net_effect(turn)}."
            case Redone(turn):
                return f"Redone: {net_effect(turn)}."
            case Rewound():
                return f"Back to {_after_move(game.move_count)}."
            case OutOfDate():
                return (
                    "That table was out of date, so nothing was played. "
                    "This is the game as it stands."
                )
            case Selected(source, _):
                return f"Where to, from {source.name}?"
            case Dealt(earlier_level=earlier) if earlier:
                return self._new_level(earlier)
            case Hinted() as hint:
                return self.advice(hint)
            case NoWin() as no_win:
                return self._no_win(no_win)
            case Undecided(starting=True):
                return "The solver is still starting. Ask again in a few seconds."
            case Undecided():
                return (
                    "The solver could not decide this position in time: it may still be winnable."
                )
        return ""

    def ending(self, summary: Summary) -> list[str]:
        """Return the lines that say how the game ended."""
        record, analysis = self.view.record, summary.analysis
        home = self.view.position.cards_home
        if record.status is Status.WON:
            won = [f"You won in {words.win_words(record.game.move_count, analysis)}"]
            if record.result and not self._shows_best_win:
                won.append(f"Your earlier result stands: {words.result_words(record.result)}.")
            return won
        sentences = {Status.FAILED: self.failed_sentence, Status.EXPIRED: self.expired_sentence}
        ended = (_ENDINGS | sentences)[record.status].format(cards=count(home, "card"))
        best = f"Your best on this deal is {summary.best_on_deal}."
        lines = [f"{ended} {best} {_prospects(home, analysis)}".strip()]
        return [self._why_stuck(), *lines] if record.status is Status.STUCK else lines

    @property
    def _shows_best_win(self) -> bool:
        return self.view.record.won and self.view.record.game.done == self.view.record.best_line

    def advice(self, advice: Event | None) -> str:
        """Return a hint, or the coach's warning, in words."""
        match advice:
            case Hinted(move, purpose, aim):
                hint = f"Hint: {play_of(self.view.position, move).words} ({move})."
                plan = f"The plan is to {aim.words}: {words.spelled(aim.moves, 'move')}."
                return f"{hint} {plan}" if aim.moves == 1 else f"{hint} It {purpose}. {plan}"
            case Blunder(number, play, harm, _):
                return f"Coach: {words.losing_move(number, harm, play)}"
        return ""

    def _new_level(self, earlier: Difficulty) -> str:
        level = Difficulty(self.view.record.origin)
        if LADDER.index(level) > LADDER.index(earlier):
            return (
                f"After your wins without help, you move up from {earlier} deals to {level} ones."
            )
        return f"After a few losses, you move down from {earlier} deals to {level} ones."

    def _why_stuck(self) -> str:
        why = "No card can move in this position."
        if all_plays(self.view.position):
            why = "Cards can still move, but from this position none can ever reach home."
        can_go_back = self.view.record.game.done and Action.UNDO in self.view.allowed
        return f"{why} You can undo, and try another way." if can_go_back else why

    def _no_win(self, no_win: NoWin) -> str:
        point, analysis, summary = no_win.point, no_win.analysis, self.view.summary
        if point.last_winnable is not None:
            known = "winnable position" if point.exact else "position known to be winnable"
            there = _after_move(point.last_winnable)
            return f"This position is no longer winnable. The last {known} is {there}."
        if analysis and analysis.par is None:
            if summary and summary.analysis:
                return ""  # the ending says it
            so_far = words.of_possible(self.view.position.cards_home, analysis)
            return f"This deal was never winnable, so it is no loss. You have {so_far} cards home."
        if point.first_lost == 0:
            return "This deal was never winnable, so it is no loss."
        return "This position cannot be won. The solver could not decide whether the deal can."

    def _rivals(self, summary: Summary) -> str:
        result = self.view.record.result
        if not (summary.rivals and result):
            return ""
        results = (
            f"{words.isolated(name or 'Another player')}: {words.result_words(best)}"
            f"{'' if finished else ' so far'}"
            for name, best, finished in (Rival(self.owner(), result, True), *summary.rivals)
        )
        return f"On this deal: {words.joined(*results)}"


def _auto_play(moves: tuple[Move, ...]) -> str:
    cards = " ".join(str(move.card) for move in moves)
    named = cards if len(moves) <= _NAMED else count(len(moves), "card")
    return f"Auto-play: {named} home." if moves else ""


def net_effect(turn: Turn, room: int = _ECHO_ROOM // 3) -> str:
    """Say where each card of a turn ended up, without the steps of a run."""
    places = {move.card: move.target for move in turn.moves}
    moved = [f"{card} {'home' if to == HOME else f'to {to.name}'}" for card, to in places.items()]
    return words.listed(moved, room)


def _after_move(number: int) -> str:
    return f"the table after move {number:,}" if number else "the deal"


def _prospects(cards_home: int, analysis: DealAnalysis | None) -> str:
    if analysis is None:
        return ""
    if analysis.par:
        return f"The deal itself can be won from the start. {words.par_of(analysis)}."
    possible = words.of_possible(cards_home, analysis)
    return f"The deal was never winnable, so it is no loss: {possible}."
