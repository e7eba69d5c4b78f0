"""The panel of /setup, its options, and keeping the game to one channel."""

from dataclasses import replace

import discord
import pytest

from bot.engine.variants import CITADEL
from bot.model.findings import Difficulty
from bot.model.players import Caller
from bot.modes.daily.values import Server
from tests.dailies import enter

pytestmark = pytest.mark.usefixtures("no_drawing")


@pytest.fixture
def crown(club, host):
    """A new role is the lowest, so this is below the host's."""
    return club.guild.create_role("Champion")


@pytest.fixture
def pinged(club, host):
    return club.guild.create_role("Daily", mentionable=True)


@pytest.fixture
def host(club):
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    return club.join("host", roles=[club.guild.create_role("Hosts", permissions=powers)])


@pytest.fixture
def all_set(club, crown, pinged):
    return Server(
        club.guild.id,
        channel_id=club.channel.id,
        timezone="Europe/Paris",
        hour=23,
        variant=CITADEL,
        post=True,
        level=Difficulty.HARD,
        champion_role_id=crown.id,
        ping_role_id=pinged.id,
        stay_in_channel=True,
        thread=True,
    )


async def stored(club):
    return await club.service.setup.settings(club.guild.id)


async def test_the_panel_changes_every_setting(club, host, crown, pinged, all_set):
    panel = (await club.slash("setup", host)).response
    assert (panel.ephemeral, await stored(club)) == (True, Server(club.guild.id))
    assert "Integrations" in panel.content
    asked = await club.press(panel, "Time zone", host)
    await host.submit_modal(asked, {"line": " paris "})
    for setting, value in (("Hour", "23:00"), ("Game", "Citadel"), ("Level", "hard")):
        await club.press(panel, setting, host)
        await club.press(panel, value, host)
    for setting, picked in (("Channel", club.channel), ("Champion", crown), ("Role to", pinged)):
        await club.press(panel, setting, host)
        await host.select(
            panel, [picked], custom_id=panel.components[0]["components"][0]["custom_id"]
        )
    for switch in ("Stay in channel: off", "Results in a thread: off"):
        await club.press(panel, switch, host)
    assert await stored(club) == all_set
    assert f"Champion's role: {crown.mention}\nRole to ping: {pinged.mention}" in panel.content

    for label in ("Champion", "No role", "Level", "from gentle", "Game", "Back", "Daily post: on"):
        await club.press(panel, label, host)
    server = await stored(club)
    assert (server.champion_role_id, server.level, server.post) == (None, None, False)
    assert "both need the daily post" in panel.content


async def test_the_options_do_the_same(club, host, crown, pinged, all_set):
    roles = {"champion_role": crown, "ping_role": pinged}
    rest = {"timezone": "paris", "hour": 23, "variant": "citadel", "difficulty": "hard"}
    await club.slash("setup", host, stay_in_channel=True, thread=True, **roles, **rest)
    assert await stored(club) == all_set
    await club.slash("setup", host, **dict.fromkeys(roles, club.guild.default_role))
    assert await stored(club) == replace(all_set, champion_role_id=None, ping_role_id=None)


async def test_a_role_is_refused_with_the_cause(club, host, pinged):
    await club.slash("setup", host, ping_role=pinged)
    mighty = club.guild.create_role("Mighty", permissions=discord.Permissions(kick_members=True))
    key = club.guild.create_role("Key")
    club.guild.create_text_channel(
        "vault", overwrites={key: discord.PermissionOverwrite(view_channel=True)}
    )
    owner = club.guild.add_member(club.guild.owner)
    for who, role, cause in (
        (owner, mighty, "permissions of its own"),
        (owner, key, "A channel allows"),
        (host, pinged, "must differ"),
        (club.admin, club.guild.create_role("Plain"), "could not give it yourself"),
    ):
        assert cause in (await club.slash("setup", who, champion_role=role)).response.content
        assert (await stored(club)).champion_role_id is None


async def test_outside_the_games_channel_nothing_is_public(club):
    other = club.guild.create_text_channel("other")
    await club.slash("setup", club.admin, stay_in_channel=True)
    assert (await club.slash("new", where=other, deal="4")).ephemeral
    for command in ("together", "race"):
        refused = await club.slash(command, club.bob, other)
        assert (refused.ephemeral, club.channel.mention in refused.response.content) == (True, True)
    assert club.public(other) == []
    assert not (await club.slash("table")).ephemeral
    await club.slash("setup", club.admin, stay_in_channel=False)
    assert not (await club.slash("table", where=other)).ephemeral


async def test_a_private_champion_has_the_role_only_once_she_agrees(club, host, crown, clock):
    await club.slash("setup", host, champion_role=crown)
    await club.service.players.prefer(
        ann := Caller(club.ann.id, "ann", club.guild.id), private=True
    )
    await enter(club.service, {ann: 9})
    clock.advance(days=7)
    (question,) = (await club.slash("daily")).followups
    held = club.env.backend.get_member(club.guild.id, ann.id)
    assert (question.ephemeral, crown.id in held.role_ids) == (True, False)
    await club.press(question, "Take the role")
    await club.wait(2)
    assert crown.id in held.role_ids
