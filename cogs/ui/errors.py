"""The one mapping from errors to replies. Each is private."""

import logging

from bot.engine.errors import Refusal
from bot.model.advice import Step
from bot.model.views import Action
from bot.presentation.advice import explain
from bot.service.errors import FinishFirst, NoGame, NotYours, WouldName
from bot.service.feature import Features
from bot.store.database import StoreError
from cogs.ui.buttons import BLUE, LONGEST_ID, RED, Button, Verb, button_id, wrapped
from cogs.ui.presses import ByName
from cogs.ui.reply import LONGEST_CONTENT, Attachment, Reply, lines
from cogs.ui.requests import RequestFailed
from cogs.ui.responder import Responder
from cogs.ui.table_buttons import new_game_button
from cogs.ui.text import code_block, plain

log = logging.getLogger(__name__)

_COMMANDS = {step: f"/{step.name.lower()}" for step in Step} | {Step.NEW_PLAN: "/new plan:true"}


def reply_to(error: Exception, responder: Responder, features: Features) -> Reply:
    """Return what to tell the player about an error, and log it if it is not theirs."""
    match error:
        case WouldName():
            again = responder.repeat_id and wrapped(Verb.BY_NAME, responder.repeat_id)  # LEGACY
            again = ByName(responder.repeat).id if responder.repeat else again
            if again and len(again) <= LONGEST_ID:
                return question(f"{error} Go ahead?", "Show my name", again, "Stay private")
            return Reply(f"{error} Nothing was played. To go ahead, tap a card under the table.")
        case NotYours(view=view) if Action.COPY_DEAL in view.allowed:
            same_deal = as_public(responder, button_id(Verb.SAME_DEAL, view.record.id, None))
            whose = plain(features.wording(view).for_outsider())
            text = f"{whose} You can play the same deal yourself."
            return Reply(text, [[Button("Play this deal", same_deal, BLUE)]])
        case NotYours(view=view):
            return Reply(plain(features.wording(view).for_outsider()))
        case NoGame():
            new = new_game_button()
            new = new._replace(custom_id=as_public(responder, new.custom_id))
            return Reply(explain(error, _COMMANDS), [[new]])
        case FinishFirst(game_id=game_id):
            back = Button("Go to that game", button_id(Verb.RESUME, game_id), BLUE)
            return Reply(plain(str(error)), [[back]])
        case StoreError():
            log.error("the database failed: %s", error)
            return Reply(
                f"{error} Your game is as it was. Please try again, or tell the bot's host."
            )
        case Refusal():
            return Reply(plain(explain(error, _COMMANDS)))
        case RequestFailed():
            log.warning("Discord did not take an answer: %s", error)
            return Reply("Discord did not take my answer. Your game is saved: /table shows it.")
    log.error("an interaction failed", exc_info=error)
    return Reply("Something went wrong on my side. Your game is saved: /table shows it.")


def as_public(responder: Responder, custom_id: str) -> str:
    """Return an id for a button of a private answer, whose game is as public as the request was."""
    return custom_id if responder.caller.in_private else wrapped(Verb.IN_PUBLIC, custom_id)


def question(text: object, yes: str, yes_id: str, no: str = "Cancel") -> Reply:
    """Return a reply that asks before something that cannot be taken back."""
    buttons = [Button(yes, yes_id, RED), Button(no, button_id(Verb.CANCEL))]
    return Reply(plain(str(text)), [buttons])


def handing_back(reply: Reply, typed: str) -> Reply:
    """Add to a refusal what was typed into a modal, which Discord would otherwise throw away."""
    text = lines(reply.text, "You wrote:", code_block(typed))
    if len(text) <= LONGEST_CONTENT:
        return Reply(text, reply.buttons)
    file = Attachment("moves.txt", typed.encode(), "What you wrote")
    return Reply(reply.text, reply.buttons, file, in_text=lambda: Reply(text, reply.buttons))
