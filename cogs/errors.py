"""The one mapping from errors to replies. Each is private."""

import logging

import aiohttp
import discord

from bot.engine.errors import Refusal
from bot.service.errors import NoGame, NotYours
from bot.store.database import StoreError
from cogs.buttons import BLUE, RED, Button, Verb, button_id
from cogs.reply import LONGEST_CONTENT, Attachment, Reply, lines
from cogs.table_buttons import new_game_button
from cogs.text import code_block, plain

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a request to Discord can fail with. A dropped connection is not always an `OSError`."""


def reply_to(error: Exception) -> Reply:
    match error:
        case NotYours(game_id=int(game_id)):
            offer = Button("Play this deal", button_id(Verb.SAME_DEAL, game_id, None), BLUE)
            return Reply(plain(f"{error} You can play the same deal yourself."), [[offer]])
        case NoGame():
            return Reply(str(error), [[new_game_button()]])
        case StoreError():
            log.error("the database failed: %s", error)
            return Reply(
                f"{error} Your game is as it was. Please try again, or tell the bot's host."
            )
        case Refusal():
            return Reply(plain(str(error)))
        case _ if isinstance(error, UNDELIVERED):
            log.warning("Discord did not take an answer: %s", error)
            return Reply("Discord did not take my answer. Your game is saved: /table shows it.")
    log.error("an interaction failed", exc_info=error)
    return Reply("Something went wrong on my side. Your game is saved: /table shows it.")


def question(text: str, yes: str, yes_id: str, no: str) -> Reply:
    """Ask before something that cannot be taken back."""
    return Reply(plain(text), [[Button(yes, yes_id, RED), Button(no, button_id(Verb.CANCEL))]])


def handing_back(reply: Reply, typed: str) -> Reply:
    """A refusal with what was typed into a box, which Discord would otherwise throw away."""
    text = lines(reply.text, "You wrote:", code_block(typed))
    if len(text) <= LONGEST_CONTENT:
        return Reply(text, reply.buttons)
    return Reply(
        reply.text, reply.buttons, Attachment("moves.txt", typed.encode(), "What you wrote")
    )
