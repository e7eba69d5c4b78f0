"""A server with players in it, and short ways to act as them."""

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
        return await (who or self.ann).slash(where or self.channel, name, **options)

    async def press(self, message, label, who=None):
        """Press the one button whose label begins so."""
        (button,) = [b for text, b in buttons(message).items() if text.startswith(label)]
        return await (who or self.ann).click(message, custom_id=button["custom_id"])

    async def stored(self, who=None):
        return await self.service.moves.look(Caller((who or self.ann).id, ""))

    async def win(self, who=None):
        line = winning_line((await self.stored(who)).position)
        return await self.slash("move", who, move=write_moves(line))

    async def next_day(self):
        """Jumps the bot's clock, since simcord would step through every look for posts."""
        self._days_ahead.advance(days=1)
        await self.env.advance_time(20)

    def public(self, where=None):
        return [m for m in (where or self.channel).history() if not m.flags.ephemeral]


def buttons(message):
    return {button["label"]: button for row in message.components for button in row["components"]}


def labels(message):
    return [[button["label"] for button in row["components"]] for row in message.components]
