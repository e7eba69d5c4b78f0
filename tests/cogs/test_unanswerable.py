"""A command that the bot cannot see through still gets an answer."""

import asyncio

from discord.app_commands import CommandNotFound


async def test_a_command_that_no_cog_takes_is_to_be_typed_afresh(club, monkeypatch):
    async def not_found(interaction):  # simcord fails any test in which the tree itself raises
        await club.env.bot._unhandled(interaction, CommandNotFound("table", []))
        return False

    monkeypatch.setattr(club.env.bot.tree, "interaction_check", not_found)
    answer = await club.slash("table")
    assert answer.ephemeral
    assert "type it afresh" in answer.response.content


async def test_a_command_that_a_shutdown_cuts_short_says_so(club, monkeypatch):
    async def cut_short(*_):
        club.env.bot.interrupt_answers()
        await asyncio.Event().wait()

    monkeypatch.setattr(type(club.service.moves), "look", cut_short)
    answer = await club.slash("table")
    assert answer.ephemeral
    assert "is restarting" in answer.response.content
