"""The words that go with a table: what just happened, where the game stands, how it ended."""

from dataclasses import replace
from typing import Generic

from bot.engine.cards import Card
from bot.engine.game import Game, Turn
from bot.engine.play_words import choice_label, play_words
from bot.engine.position import HOME, Move, Place
from bot.engine.shortcuts import Shortcut, ShortcutKind
from bot.i18n import N_, Nn_, gettext, ngettext, pgettext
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
    Undecided,
    Undone,
)
from bot.model.findings import Difficulty
from bot.model.games import Status
from bot.model.labels import level_name, toward_next_level
from bot.model.levels import COACHED_GAMES, LADDER
from bot.model.views import Rival, Shown, Summary, TableView
from bot.presentation import rules, words
from bot.presentation.explanations import hint_words, losing_move
from bot.presentation.scene import Scene, table_marks
from bot.presentation.wins import Win

_NAMED = 12  # cards of auto-play; more are only counted
_ECHO_ROOM = 700
_BANNERS = {
    Status.STUCK: N_("No useful move"),
    Status.RESIGNED: N_("Resigned"),
    Status.REPLACED: N_("Left unfinished"),
}
_ENDINGS = {
    Status.STUCK: Nn_(
        "No more cards can ever reach home. The game ends with {count} card there.",
        "No more cards can ever reach home. The game ends with {count} cards there.",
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
        victory = win.victory() if (win := self._win) else None
        return Scene(
            self.view.position, table_marks(self.view), self.title(), self.banner(), victory
        )

    def banner(self) -> str:
        """Return the notice under the picture of a game that is over."""
        banners = {Status.FAILED: self.failed_banner, Status.EXPIRED: self.expired_banner}
        banner = (_BANNERS | banners).get(self.view.record.status)
        return gettext(banner) if banner else ""

    def status(self) -> str:
        """Return the line of counts under the table."""
        record = self.view.record
        assisted = gettext(words.ASSISTED) if self._is_assisted else ""
        progress = toward_next_level(self.view.summary.progress) if self.view.summary else ""
        if record.status is Status.WON:  # the ending has the counts
            return words.joined(assisted, progress)
        return words.joined(*self.counts(), words.level(record.origin), assisted, progress)

    def counts(self) -> list[str]:
        """Return the cards home and the moves made, once there are any moves."""
        game = self.view.record.game
        if not game.done:
            return []
        return [words.home_count(game.position.cards_home), words.move_count(game.move_count)]

    def guide(self) -> str:
        """Return what a player is told at the start of their first few games of a kind."""
        return words.prose(
            rules.in_brief(self.view.record.variant),
            gettext("The coach warns of losing moves.") if self.view.coached else "",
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
        succeeded = self.view.record.status.succeeded and isinstance(self.view.event, Played)
        lines = ["" if succeeded else self.event(), self.advice(self.view.advice)]
        if self.view.too_soon and not self.view.summary:
            lines.append(gettext("Your next press came too soon, and did nothing."))
        # Where the coach has spoken, the way back is all that matters.
        if (summary := self.view.summary) and not isinstance(self.view.advice, Blunder):
            lines += [*self.ending(summary), self._rivals(summary)]
        return [line for line in lines if line]

    def event(self) -> str:
        """Return what has just happened."""
        match self.view.event:
            case Played(plays, automatic, shortcut):
                each = [_sent_home(shortcut)] if shortcut else [play_words(p) for p in plays]
                played = words.listed(each, self.room)
                # Translators: the moves that were just played, standing as a sentence.
                return words.prose(gettext("{plays}.", plays=played), _auto_play(automatic))
            case Undone(turn):
                return gettext("Undone: {moves}.", moves=net_effect(turn))
            case Redone(turn):
                return gettext("Redone: {moves}.", moves=net_effect(turn))
            case Rewound() if self.view.record.game.done:
                return gettext("Taken back.")
            case Rewound():
                return gettext("Back to the deal.")
            case OutOfDate():
                return gettext("That table was out of date, so nothing was played.")
            case Dealt(_, earlier) if earlier:
                return self._new_level(earlier)
            case Dealt(coach_left=True):
                return gettext("The coach leaves you to it at this level.")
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
        home, best = self.view.position.cards_home, summary.best_on_deal
        if win := self._win:
            won = [win.sentences()]
            if record.result and not self._shows_best_win:
                earlier = words.result_words(record.result)
                won.append(gettext("Your earlier result stands: {result}.", result=earlier))
            return won
        sentences = {Status.FAILED: self.failed_sentence, Status.EXPIRED: self.expired_sentence}
        ended = words.prose(
            ngettext(*(_ENDINGS | sentences)[record.status], home),
            # Translators: {home} is a number of cards brought home.
            gettext("Your best on this deal is {home}.", home=best) if best > home else "",
            _prospects(home, analysis) if analysis else "",
        )
        return [ended]

    @property
    def _win(self) -> Win | None:
        record, summary = self.view.record, self.view.summary
        if not (summary and record.status is Status.WON):
            return None
        if not self._shows_best_win:  # the feats are the earlier line's
            summary = replace(summary, first_win=False, personal_best=False)
        return Win(record.game.move_count, self._is_assisted, summary)

    @property
    def _is_assisted(self) -> bool:
        # Help that came after a win does not touch that win.
        best = self.view.record.result if self._shows_best_win else None
        return best.assisted if best else self.view.seat.helped

    @property
    def _shows_best_win(self) -> bool:
        return self.view.record.won and self.view.record.game.done == self.view.record.best_line

    def advice(self, advice: Event | None) -> str:
        """Return a hint, or the coach's warning, in words."""
        match advice:
            case Hinted():
                return hint_words(self.view.position, advice)
            case Blunder(play=play, harm=harm, first=first):
                cost = gettext(
                    "You can still win. That win is assisted: no loss, but no step to the next "
                    "level."
                )
                warning = gettext("Coach: {warning}", warning=losing_move(play, harm))
                return words.prose(warning, cost if first else "")
        return ""

    def _new_level(self, earlier: Difficulty) -> str:
        level = Difficulty(self.view.record.origin)
        rose = LADDER.index(level) > LADDER.index(earlier)
        moved = N_("You move up to {level}!") if rose else N_("You move down to {level}.")
        stays = self.view.coached and self.view.seat.preferences.coach is None
        coach = ngettext(
            "The coach stays for {count} game.", "The coach stays for {count} games.", COACHED_GAMES
        )
        return words.prose(
            gettext(moved, level=level_name(level)),
            coach if stays and level is not Difficulty.GENTLE else "",
        )

    def _no_win(self, no_win: NoWin) -> str:
        point, analysis, summary = no_win.point, no_win.analysis, self.view.summary
        if point.last_winnable is not None:
            lost = gettext("This position is no longer winnable.")
            return words.prose(lost, _last_winnable(self.view.record.game, point.last_winnable))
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


def _sent_home(shortcut: Shortcut) -> str:
    if shortcut.kind is not ShortcutKind.ALL_HOME:
        return choice_label(shortcut)
    return pgettext("play", "{cards} home", cards=" ".join(str(m.card) for m in shortcut.moves))


def _auto_play(moves: tuple[Move, ...]) -> str:
    if len(moves) > _NAMED:
        return ngettext(
            "Auto-play: {count} card home.", "Auto-play: {count} cards home.", len(moves)
        )
    cards = " ".join(str(move.card) for move in moves)
    return gettext("Auto-play: {cards} home.", cards=cards) if moves else ""


def _last_winnable(game: Game, moves: int) -> str:
    """Return how far back a win is known, in turns, which unlike moves are what a player made."""
    if not moves:
        return gettext("The deal can be won from the start.")
    turns = len(game.turns) - len(game.rewind(game.turn_start(moves + 1)).turns)
    return ngettext(
        "It could be won {count} turn ago.", "It could be won {count} turns ago.", turns
    )


def _prospects(cards_home: int, analysis: DealAnalysis) -> str:
    if analysis.par:
        return gettext("The deal can be won.")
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
