"""The buttons under a table: its choices, and what else a player can do there."""

from dataclasses import dataclass
from typing import ClassVar, Generic

import discord

from bot.engine.choices import key_of
from bot.engine.plays import play_of
from bot.i18n import gettext
from bot.model.events import Blunder, Dealt, Event, Hinted, NoWin
from bot.model.findings import Difficulty
from bot.model.games import Origin, Status
from bot.model.views import Action, Shown, TableView
from bot.service.mode import Mode
from bot.service.solo import SoloMode
from cogs.ui.buttons import ACROSS_A_PHONE, GREEN, GREY, Button, Rows, leading
from cogs.ui.choice_buttons import choice_rows
from cogs.ui.presses import (
    AtTable,
    Back,
    Choose,
    Hint,
    More,
    Redo,
    Replay,
    Resign,
    Retry,
    Review,
    Rewind,
    SameDeal,
    Type,
    Undo,
    Unhide,
)
from cogs.ui.start_buttons import learn_button, new_game_button

_MOST_CONTROLS, _MOST_AFTERWARDS = 4, 3  # besides More


@dataclass(frozen=True)
class MoreWanted(Event):
    """The player has asked for the buttons for which a table has no room."""


class TableButtons(Generic[Shown]):
    """Chooses and orders the buttons of one table. A mode overrides what differs."""

    shared: ClassVar[bool] = False
    """Whether several players act on the one message."""
    next_mode: ClassVar[type[Mode]] = SoloMode
    """What its New game button deals."""

    def __init__(self, view: TableView[Shown]) -> None:
        self.view = view

    def rows(self) -> Rows:
        over = self.view.record.status.over
        shown, hidden = self._split_afterwards() if over else self._split_controls()
        if isinstance(self.view.event, MoreWanted) and hidden:
            buttons = [*hidden, self.action(gettext("Back"), Back)]
            return [
                buttons[at : at + ACROSS_A_PHONE] for at in range(0, len(buttons), ACROSS_A_PHONE)
            ]
        last = [*shown, self.action(gettext("More…"), More)] if hidden else shown
        return [last] if over else [*self.choice_rows(), last]

    def _split_controls(self) -> tuple[list[Button], list[Button]]:
        controls = self.controls()
        return controls[:_MOST_CONTROLS], [*controls[_MOST_CONTROLS:], *self.more()]

    def _split_afterwards(self) -> tuple[list[Button], list[Button]]:
        buttons = self.after_the_game()
        if len(buttons) <= _MOST_AFTERWARDS + 1:  # More would take the room that it saves
            return buttons, []
        return buttons[:_MOST_AFTERWARDS], buttons[_MOST_AFTERWARDS:]

    def choice_rows(self) -> Rows:
        view, hinted = self.view, ""
        if isinstance(view.remark, Hinted):
            hinted = key_of(play_of(view.position, view.remark.move))
        return choice_rows(view.choices, lambda key: Choose(view.version, key).id, hinted)

    def controls(self) -> list[Button]:
        """Return the last row while the game is being played, the most useful buttons first."""
        game, buttons = self.view.record.game, []
        if Action.UNDO in self.view.allowed:
            buttons.append(self.action(gettext("Undo"), Undo)._replace(disabled=not game.done))
            if game.undone:
                buttons.append(self.action(gettext("Redo"), Redo))
        return [*buttons, *self.advice(), *self.offers(), self.action(gettext("Type…"), Type)]

    def offers(self) -> list[Button]:
        """Return any button that only this answer has reason to show."""
        event = self.view.event
        if isinstance(event, Dealt) and event.lesson:
            return [learn_button(event.lesson)._replace(style=GREEN)]
        return []

    def more(self) -> list[Button]:
        """Return the buttons that a game which is being played keeps behind More."""
        allowed, buttons = self.view.allowed, []
        if Action.RETRY in allowed and self.view.record.game.done:
            buttons.append(self.action(gettext("Retry"), Retry))
        if Action.RESIGN in allowed:
            buttons.append(self.action(gettext("Give up"), Resign))
        return [*buttons, *self.way_to_show()]

    def after_the_game(self) -> list[Button]:
        """Return the buttons of a game that is over, the next thing to do first."""
        record = self.view.record
        on, look, back = self.ways_on(), self.ways_to_look_back(), self.ways_back()
        if record.status is Status.STUCK and record.game.done and back:
            return leading([*back[:1], *look[:1], *on[:1], *back[1:], *on[1:], *look[1:]])
        if not on:
            return [*look, *back]
        if record.won:
            return leading([*on[:1], *look[:1], *on[1:], *look[1:], *back])
        return leading([*on[:1], *look[:1], *back, *on[1:], *look[1:]])

    def ways_back(self) -> list[Button]:
        """Return the buttons that take up a game that is over."""
        record, allowed = self.view.record, self.view.allowed
        back = []
        if record.game.done and Action.UNDO in allowed:
            back.append(self.action(gettext("Undo"), Undo))
        if record.game.done and record.status is Status.STUCK:
            back = sorted([*back, *self.advice()], key=lambda button: button.style is not GREEN)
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
        """Return the button that asks for a hint, or that takes a lost game back."""
        seen = self.view.version
        match self.view.remark:
            case Blunder(back_to=back_to):
                return [Button(gettext("Take it back"), Rewind(seen, back_to).id, GREEN)]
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
