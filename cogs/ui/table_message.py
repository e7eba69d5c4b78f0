"""A table as a Discord message."""

from typing import ClassVar, Generic

import discord

from bot.engine.position import HOME
from bot.i18n import gettext
from bot.model.events import Blunder, Dealt, Hinted, NoWin, Selected
from bot.model.findings import Difficulty
from bot.model.games import Origin, Status
from bot.model.players import Preferences
from bot.model.views import Action, Shown, TableView
from bot.presentation import rules, words
from bot.presentation.table import Wording
from bot.presentation.words import joined
from bot.service.mode import Mode
from bot.service.solo import SoloMode
from cogs.ui import table_buttons
from cogs.ui.buttons import BLUE, GREEN, GREY, Button
from cogs.ui.presses import (
    AtTable,
    Hint,
    PlayHint,
    Redo,
    Replay,
    Retry,
    Review,
    Rewind,
    SameDeal,
    Type,
    Undo,
    Unhide,
)
from cogs.ui.reply import LONGEST_CONTENT, Reply, as_text, lines, picture
from cogs.ui.table_buttons import Rows, learn_button, new_game_button
from cogs.ui.text import bold, code_block, name, plain, small

_LISTING_ROOM = 1000


class TableMessage(Generic[Shown]):
    """Lays out one table: its text, picture and buttons. A mode overrides what differs."""

    shared: ClassVar[bool] = False
    """Whether several players act on the one message."""
    next_mode: ClassVar[type[Mode]] = SoloMode
    """What its New game button deals."""

    def __init__(self, wording: Wording[Shown], can_attach: bool, server_id: int | None) -> None:
        """The last two are about the place where the message stands."""
        self.wording, self.server_id = wording, server_id
        self.view: TableView[Shown] = (view := wording.view)
        self.has_picture = can_attach and not self.preferences.text_table
        newcomer = isinstance(view.event, Dealt) and view.event.newcomer
        self._newcomer = newcomer and not self.way_to_show()  # the two buttons have one place

    @property
    def preferences(self) -> Preferences:
        return self.view.seat.preferences

    @property
    def has_text_table(self) -> bool:
        return not self.has_picture

    def reply(self) -> Reply:
        image = picture(self.wording.scene(), self.preferences) if self.has_picture else None
        return Reply(self.text(), self.rows(), image, self.view.private, in_text=self._in_text)

    def _in_text(self) -> Reply:
        return type(self)(self.wording, False, self.server_id).reply()

    def aside(self) -> Reply | None:
        """Return any private answer that is to be given in place of a change to a shared table."""
        return None

    def text(self) -> str:
        """Return the text, with its lists of moves and names as long as one message allows."""
        while len(text := self._text()) > LONGEST_CONTENT and self.wording.room:
            self.wording.room = self.wording.room * 3 // 4
        return text

    def _text(self) -> str:
        counts = joined(self.wording.status(), self.footnote())
        return lines(
            self.heading(),
            *map(plain, self.wording.narration()),
            as_text(self.view.position) if self.has_text_table else "",
            _end_of(self.wording.listing()),
            small(counts),
            small(self.guide()),
        )

    def heading(self) -> str:
        return joined(bold(name(self.wording.owner())), self.wording.title())

    def footnote(self) -> str:
        """Return what the mode adds to the line of counts."""
        return ""

    def guide(self) -> str:
        """Return how to go on, where a player may not know."""
        record = self.view.record
        if isinstance(self.view.event, Selected):
            return gettext("Tap a green button.")
        return "" if record.result or record.status.over else self.first_steps()

    def first_steps(self) -> str:
        """Return the guide for a table on which no move has been made."""
        return words.prose(
            gettext(
                # Translators: the example is a sentence that begins with a command.
                "Tap a blue button, or type where from and where to: {example}",
                example=rules.example(self.view.position, "`/move {}`"),
            ),
            rules.in_a_line(self.view.record.variant),
            gettext(rules.COACH) if self.view.coached else "",
            gettext("New to it? **Learn** takes five minutes.")
            if self._newcomer
            else gettext("`/help` has more."),
        )

    def rows(self) -> Rows:
        if self.view.record.status.over:
            return self.after_the_game()
        if isinstance(self.view.event, Selected):
            return table_buttons.destinations(self.view, self.view.event)
        return [*table_buttons.sources(self.view), self.controls()]

    def controls(self) -> list[Button]:
        """Return the last row of buttons while the game is being played."""
        game = self.view.record.game
        back_and_forth = [
            self.action(gettext("Undo"), Undo)._replace(disabled=not game.done),
            self.action(gettext("Redo"), Redo)._replace(disabled=not game.undone),
        ]
        return [
            *(back_and_forth if Action.UNDO in self.view.allowed else []),
            *self.advice(),
            self.action(gettext("Type…"), Type),
            *([learn_button()] if self._newcomer else self.way_to_show()),
        ]

    def after_the_game(self) -> Rows:
        if isinstance(self.view.advice, Blunder):
            return [[*self.advice(), self.another_game()._replace(style=GREY)]]
        return [self.ways_back(), self.ways_to_look_back(), self.ways_on()]

    def ways_back(self) -> list[Button]:
        """Return the buttons that take up a game that is over."""
        record, allowed = self.view.record, self.view.allowed
        back = []
        if record.game.done and Action.UNDO in allowed:
            back.append(self.action(gettext("Undo"), Undo))
        if record.game.done and record.status is Status.STUCK:
            back = [*(button._replace(style=BLUE) for button in back), *self.advice()]
            back.sort(key=lambda button: button.style is not GREEN)
        if Action.RETRY in allowed and (back or record.status is Status.RESIGNED):
            back.append(self.action(gettext("Retry"), Retry))
        return back

    def ways_to_look_back(self) -> list[Button]:
        record = self.view.record
        if Action.LOOK_BACK not in self.view.allowed:
            return []
        review = Button(gettext("Review"), Review(record.id).id)
        replay = Button(gettext("Replay"), Replay(record.id).id)
        return [review, replay] if record.game.done else [review]

    def ways_on(self) -> list[Button]:
        """Return the buttons that lead from a game that is over to another."""
        same = Button(gettext("Play this deal"), SameDeal(self.view.record.id).id)
        return [self.another_game(), same, *self.way_to_show()]

    def way_to_show(self) -> list[Button]:
        """Return the button that makes a game public which was begun on a private page."""
        seat = self.view.seat
        if not seat.hidden or seat.preferences.private:
            return []
        return [Button(gettext("Show the channel"), Unhide(self.view.record.id).id)]

    def another_game(self) -> Button:
        record = self.view.record
        shuffle = Difficulty.ANY if record.origin is Origin.ANY else None  # a level is remembered
        return new_game_button(record.variant, shuffle, self.next_mode.name)

    def advice(self) -> list[Button]:
        """Return the button that asks for a hint or, once one is given, acts on it."""
        seen = self.view.version
        match self.view.remark:
            case Blunder(back_to=back_to):
                return [Button(gettext("Take it back"), Rewind(seen, back_to).id, GREEN)]
            case Hinted(move):
                label = (
                    gettext("Play {card} home", card=move.card)
                    if move.target == HOME
                    else gettext("Play {card} to {place}", card=move.card, place=move.target)
                )
                return [Button(label, PlayHint(seen, str(move)).id, GREEN)]
            case NoWin(point, _) if (
                point.last_winnable is not None and Action.UNDO in self.view.allowed
            ):
                back = Rewind(seen, point.last_winnable)
                return [Button(gettext("Back to winnable"), back.id, GREEN)]
            case NoWin() if not (self.view.record.status.over or self.shared):
                return [self.another_game()]
        return [self.action(gettext("Hint"), Hint)] if Action.HINT in self.view.allowed else []

    def action(self, label: str, kind: type[AtTable], style: discord.ButtonStyle = GREY) -> Button:
        """Return a button whose press holds nothing but this version of the game."""
        return Button(label, kind(self.view.version).id, style)


def _end_of(listing: str) -> str:
    if len(listing) > _LISTING_ROOM:
        listing = "…\n" + listing[-_LISTING_ROOM:].partition("\n")[2]
    return listing and code_block(listing)
