"""What all the cogs share: the service, and the way in which an interaction is seen through."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import discord
from discord.ext import commands

from bot.engine.errors import Refusal
from bot.model.players import Posted
from bot.model.tables import Dealt, Rewound, Table
from bot.service import Service
from bot.store.database import StoreError
from cogs import errors
from cogs.answer import Answer
from cogs.buttons import Press, Verb
from cogs.daily_messages import shared_result
from cogs.in_hand import InHand
from cogs.old_messages import OldMessages
from cogs.reply import Reply
from cogs.table_message import table_reply

log = logging.getLogger(__name__)

Handler = Callable[[Answer, Press], Awaitable[None]]
Deliver = Callable[[Reply], Awaitable[Posted]]
_SLOW_SECONDS = 1.0


class Front:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self.client, self.service = client, service
        self.old_messages = OldMessages(client, service.now)
        self.work = InHand()
        """Whatever a shutdown waits for."""
        self.answers = InHand()
        """The part of that work for which a player is waiting."""

    @asynccontextmanager
    async def answering(
        self, interaction: discord.Interaction, what: str = ""
    ) -> AsyncIterator[Answer]:
        """Whatever goes wrong inside, the player gets a private answer and the host a line."""
        began, outcome = time.monotonic(), "ok"
        answer = Answer(interaction, self.service.now(), self.old_messages.leaving)
        with self.work.held():
            with self.answers.held():
                try:
                    yield answer
                except Exception as error:
                    outcome = type(error).__name__
                    await _say_if_possible(answer, errors.reply_to(error))
                finally:
                    await answer.settle()
            _log_answer(interaction, what, outcome, time.monotonic() - began)
            for posted in answer.outdated:
                await self.answers.give_way()
                await self.old_messages.remove(posted)
            await self._tell_admin(answer)

    async def show(self, answer: Answer, table: Table, deliver: Deliver) -> None:
        """Show a table, and see to it that it is the game's only one."""
        posted = await deliver(table_reply(table, answer.caller.name, answer.can_attach))
        # The player has their answer. If the note of it is lost, the next press puts that right.
        with suppress(StoreError):
            self._retire(answer, await self.service.players.shown(table, posted))
            if isinstance(table.news, Dealt | Rewound):
                self._retire(answer, table.news.abandoned_table)
            if table.improved and table.share and table.share.posted:
                text = shared_result(table.share).content
                await self.old_messages.rewrite(table.share.posted, text)
            if table.ending and not table.record.private:
                await self._tell_rival(answer, table)

    def _retire(self, answer: Answer, posted: Posted | None) -> None:
        if posted:
            answer.outdated.append(posted)
            self.old_messages.leaving.add(posted.message_id)

    async def _tell_rival(self, answer: Answer, table: Table) -> None:
        """Put a finish beside the result on the table whose deal was taken up."""
        first = await self.service.dealer.challenged(table.record)
        if first and (posted := first.record.live_table) and not posted.private:
            text = table_reply(first, first.record.player_name, answer.can_attach).content
            await self.old_messages.rewrite(posted, text)

    async def _tell_admin(self, answer: Answer) -> None:
        server_id = answer.caller.server_id
        if server_id is None or not answer.interaction.permissions.manage_guild:
            return
        with suppress(Refusal):
            fault = (await self.service.servers.settings(server_id)).fault
            notice = Reply(
                f"The daily post has stopped: {fault}. `/setup channel` starts it again."
            )
            if fault and await _say_if_possible(answer, notice):
                await self.service.servers.fault_told(server_id)


class Cog(commands.Cog):
    def __init__(self, front: Front) -> None:
        self.front, self.service = front, front.service

    def presses(self) -> dict[Verb, Handler]:
        """The buttons and boxes that this cog answers."""
        return {}


def _log_answer(interaction: discord.Interaction, what: str, outcome: str, seconds: float) -> None:
    slow = seconds > _SLOW_SECONDS
    log.log(
        logging.WARNING if slow else logging.INFO,
        "%s user=%d %s %.0f ms%s",
        what or f"/{interaction.command and interaction.command.name}",
        interaction.user.id,
        outcome,
        1000 * seconds,
        " (slow)" * slow,
    )


async def _say_if_possible(answer: Answer, reply: Reply) -> bool:
    try:
        await answer.send(reply)
    except errors.UNDELIVERED as error:
        log.warning("no answer could be sent: %s", error)
        return False
    return True
