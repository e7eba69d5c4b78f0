"""A player in two servers, and a message that is redrawn from somewhere else."""

import discord
import pytest

from tests.players import STUCK


@pytest.fixture
def abroad(club):
    """Ann as a member of a second server, and its channel."""
    server = club.env.create_guild("Card Club")
    return server.add_member(club.ann.user), server.create_text_channel("there")


async def test_a_typed_command_reaches_the_daily_of_the_server_where_it_is_typed(club, abroad):
    await club.slash("daily")
    await club.slash("daily", *abroad)

    told = (await club.slash("resign")).response.content

    assert " · from " not in told
    assert "Resigned" in (await club.slash("table")).response.content
    assert "Resigned" not in (await club.slash("table", *abroad)).response.content


@pytest.mark.parametrize("where", ["another server", "a direct message"])
async def test_a_servers_very_first_daily_names_it_when_shown_elsewhere(club, abroad, where):
    assert "Card Club" not in (await club.slash("daily", *abroad)).response.content
    shown = await (club.slash if where == "another server" else club.ann.user.slash)("table")
    assert "from Card Club" in shown.response.content


async def test_a_first_setup_acts_at_once_and_one_after_the_deal_waits(club):
    first = (await club.slash("setup", club.admin, variant="citadel")).response.content
    assert ("Game: Citadel" in first, "begins with the next" in first) == (True, False)
    assert "Citadel" in (await club.slash("daily")).response.content
    later = (await club.slash("setup", club.admin, variant="eight-off")).response.content
    assert ("Game: Eight Off" in later, "begins with the next" in later) == (True, True)
    assert (await club.slash("setup", club.admin)).response.content == later
    assert "Citadel" in (await club.slash("daily", club.bob)).response.content


@pytest.fixture
def bare(club):
    barred = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    return club.guild.create_text_channel("bare", overwrites=barred)


async def finish(club, where=None):
    await club.slash("new", where=where, deal="100024")
    return (await club.slash("move", where=where, move=STUCK)).response


async def rival_finishes(club, table, where=None):
    await club.take_deal(table, club.bob)
    await club.slash("resign", club.bob, where)
    assert "bob: 0 home" in table.content


@pytest.mark.parametrize("as_text", [True, False])
async def test_a_rivals_finish_redraws_a_table_for_the_channel_that_it_is_in(club, bare, as_text):
    table = await finish(club, bare if as_text else None)
    await rival_finishes(club, table, None if as_text else bare)
    assert ("[6♥]" in table.content, bool(table.attachments)) == (as_text, not as_text)


async def test_a_rivals_finish_keeps_a_text_table_whose_setting_has_since_changed(club):
    await club.slash("settings", text_table=True)
    table = await finish(club)
    await club.slash("settings", text_table=False)
    await rival_finishes(club, table)
    assert "[6♥]" in table.content or table.attachments
