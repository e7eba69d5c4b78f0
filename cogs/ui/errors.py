"""The one mapping from errors to replies. Each is private."""

import logging

from bot.engine.errors import Refusal
from bot.i18n import gettext
from bot.model.steps import Step
from bot.model.views import Action
from bot.presentation import words
from bot.presentation.advice import explain
from bot.service.errors import FinishFirst, NoGame, NotYours, WouldName
from bot.service.feature import Features
from bot.store.database import StoreError
from cogs.ui.buttons import GREEN, RED, Button
from cogs.ui.press import LONGEST_ID, Press
from cogs.ui.presses import ByName, Cancel, InPublic, NewGame, Replay, Resume, SameDeal
from cogs.ui.reply import LONGEST_CONTENT, Attachment, Reply, lines
from cogs.ui.requests import RequestFailed
from cogs.ui.responder import NotHere, Responder
from cogs.ui.start_buttons import new_game_button
from cogs.ui.text import code_block, plain

log = logging.getLogger(__name__)


def reply_to(error: Exception, responder: Responder, features: Features) -> Reply:
    """Return what to tell the player about an error, and log it if it is not theirs."""
    match error:
        case WouldName():
            again = ByName(responder.repeat).id if responder.repeat else ""
            if again and len(again) <= LONGEST_ID:
                text = words.prose(str(error), gettext("Go ahead?"))
                return question(text, gettext("Show my name"), again, gettext("Stay private"))
            how = gettext("Nothing was played. To go ahead, tap a move under the table.")
            return Reply(words.prose(str(error), how))
        case NotYours(view=view) if Action.COPY_DEAL in view.allowed:
            same_deal = as_public(responder, SameDeal(view.record.id))
            whose = plain(features.wording(view).for_outsider())
            text = words.prose(whose, gettext("You can play the same deal yourself."))
            buttons = [Button(gettext("Play this deal"), same_deal.id, GREEN)]
            if view.record.status.over and view.record.game.done and not view.private:
                buttons.append(Button(gettext("Replay"), Replay(view.record.id).id))
            return Reply(text, [buttons])
        case NotYours(view=view):
            return Reply(plain(features.wording(view).for_outsider()))
        case NoGame():
            new = new_game_button()._replace(
                custom_id=as_public(responder, NewGame()).id, style=GREEN
            )
            return Reply(explain(error, _as_typed), [[new]])
        case FinishFirst(game_id=game_id):
            back = Button(gettext("Go to that game"), Resume(game_id).id, GREEN)
            return Reply(plain(str(error)), [[back]])
        case NotHere():
            return Reply(str(error))
        case StoreError():
            log.error("the database failed: %s", error)
            return Reply(
                gettext(
                    # Translators: the cause is a sentence in English, for the bot's host.
                    "{cause} Your game is as it was. Please try again, or tell the bot's host.",
                    cause=error,
                )
            )
        case Refusal():
            return Reply(plain(explain(error, _as_typed)))
        case RequestFailed():
            log.warning("Discord did not take an answer: %s", error)
            return Reply(
                gettext("Discord did not take my answer. Your game is saved: /table shows it.")
            )
    log.error("an interaction failed", exc_info=error)
    return Reply(gettext("Something went wrong on my side. Your game is saved: /table shows it."))


def as_public(responder: Responder, press: Press) -> Press:
    """Return the press for a button of a private answer, whose game is as public as the request."""
    return press if responder.caller.in_private else InPublic(press)


def question(text: object, yes: str, yes_id: str, no: str = "") -> Reply:
    """Return a reply that asks before something that cannot be taken back."""
    buttons = [Button(yes, yes_id, RED), Button(no or gettext("Cancel"), Cancel().id)]
    return Reply(plain(str(text)), [buttons])


def handing_back(reply: Reply, typed: str) -> Reply:
    """Add to a refusal what was typed into a modal, which Discord would otherwise throw away."""
    text = lines(reply.text, gettext("You wrote:"), code_block(typed))
    if len(text) <= LONGEST_CONTENT:
        return Reply(text, reply.buttons)
    file = Attachment("moves.txt", typed.encode(), gettext("What you wrote"))
    return Reply(reply.text, reply.buttons, file, in_text=lambda: Reply(text, reply.buttons))


def _as_typed(step: Step) -> str:
    return f"/{step.command} {step.flag}:true" if step.flag else f"/{step.command}"
