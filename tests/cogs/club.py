"""A server with players in it, and short ways to act as them."""

import asyncio

import discord

from bot.engine.position import write_moves
from bot.model.players import Caller
from tests.players import winning_line


class Club:
    def __init__(self, env, service, days_ahead):
        self.env, self.service, self._days_ahead = env, service, days_ahead
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        self.ann, self.bob = self.join("ann"), self.join("bob")
        admins = self.guild.create_role(
            "Admins", permissions=discord.Permissions(manage_guild=True)
        )
        self.admin = self.join("admin", roles=[admins])

    def join(self, name, **member):
        return self.guild.add_member(self.env.create_user(name), **member)

    async def slash(self, name, who=None, where=None, **options):
        answer = await (who or self.ann).slash(where or self.channel, name, **options)
        await self.deliver()
        return answer

    async def press(self, message, label, who=None):
        """Press the button, or pick the option, with that label or else the one that begins so."""
        found = {text.removeprefix("✓ "): each for text, each in buttons(message).items()}
        (button,) = (
            [found[label]]
            if label in found
            else [b for text, b in found.items() if text.startswith(label)]
        )
        if "menu" in button:
            answer = await (who or self.ann).select(
                message, [button["value"]], custom_id=button["menu"]
            )
        else:
            answer = await (who or self.ann).click(message, custom_id=button["custom_id"])
        await self.deliver()
        return answer

    async def press_behind_more(self, table, label, who=None):
        await self.press(table, "More…", who)
        return await self.press(table, label, who)

    async def take_deal(self, table, who):
        """Play the deal of another player's table, whose More offers it in private."""
        offer = (await self.press(table, "More…", who)).response
        return await self.press(offer, "Play this deal", who)

    async def all_labels(self, table):
        """The labels of a table's buttons, with any that are behind More."""
        found = set(buttons(table))
        if "More…" in found:
            await self.press(table, "More…")
            found |= set(buttons(table))
            await self.press(table, "Back")
        return found

    async def hint(self, who=None):
        """Take a hint, and agree to it if that is asked. Returns the message with the table."""
        answer = await self.slash("hint", who)
        if "Take the hint" in buttons(answer.response):
            answer = await self.press(answer.response, "Take the hint", who)
        return answer.followups[-1] if answer.followups else answer.response

    async def deliver(self):
        """Work through all that is due in the outbox, without waiting for its next look."""
        with self.env.time_context():
            while queues := await self.env.bot.outbox.start_what_is_due():
                await asyncio.wait(queues)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)
        await self.deliver()

    async def stored(self, who=None):
        """The game that a member has in play. Unlike a look, this stores nothing."""
        games = self.service.moves.games
        return await games.view(await games.get(Caller((who or self.ann).id, "")))

    async def win(self, who=None):
        line = winning_line((await self.stored(who)).position)
        return await self.slash("move", who, move=write_moves(line))

    async def next_day(self):
        """Jumps the bot's clock alone, since simcord would step through every hour."""
        self._days_ahead.advance(days=1)
        await self.deliver()

    def public(self, where=None):
        return [m for m in (where or self.channel).history() if not m.flags.ephemeral]


def _controls(row):
    first = row["components"][0]
    if "options" in first:
        return [option | {"menu": first["custom_id"]} for option in first["options"]]
    return [each for each in row["components"] if "label" in each]  # a picker has none


def buttons(message):
    return {each["label"]: each for row in message.components for each in _controls(row)}


def labels(message):
    return [[each["label"] for each in _controls(row)] for row in message.components]


def readable(message):
    """All that a screen reader finds in a message."""
    described = [file.description for file in message.attachments]
    return "\n".join([message.content, *described, *buttons(message)])
