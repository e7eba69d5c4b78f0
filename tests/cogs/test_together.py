import discord
import pytest

from bot.engine.deals import LAST_DEAL
from bot.engine.variants import CITADEL, VARIANTS
from bot.model.findings import Difficulty
from bot.model.players import Caller
from bot.render.text import alt_text, text_table
from cogs.together import SitDown, SitDownToDeal
from cogs.ui.press import LONGEST_ID, UnknownButton, read_press
from cogs.ui.presses import ByName
from tests.cogs.club import buttons
from tests.e2e.winning import DEAL
from tests.teams import OPENING


def ann(club):
    return Caller(club.ann.id, "ann", channel_id=club.channel.id)


async def stored(club):
    return await club.service.moves.look(ann(club))


async def opened(club):
    await club.slash("together", deal=DEAL)
    return (await club.slash("move", move=OPENING)).response


async def test_any_members_press_moves_on_the_one_message(club):
    table = await opened(club)
    await club.press(table, "5♠ on 6♣", club.bob)
    assert [message.id for message in club.public()] == [table.id]
    assert "bob: 5♠ onto 6♣" in table.content
    assert table.attachments[0].description == alt_text((await stored(club)).position)
    assert len((await stored(club)).record.game.turns) == 2


async def test_a_typed_command_brings_the_one_message_to_the_bottom(club):
    first = await opened(club)
    for command in ("together", "table"):
        latest = (await club.slash(command, club.bob)).response
        assert [message.id for message in club.public()] == [latest.id] != [first.id]


async def test_one_members_text_table_is_shown_beside_the_picture(club):
    assert "```" not in (await opened(club)).content
    await club.slash("settings", club.bob, text_table=True)
    table = (await club.slash("together", club.bob)).response
    assert text_table((await stored(club)).position) in table.content
    assert table.attachments


async def test_it_is_ended_after_a_private_question_and_offers_another_deal(club):
    table = await opened(club)
    assert "Others have a part" in (await club.press(table, "End table", club.bob)).response.content
    question = (await club.press(table, "End table")).response
    assert question.ephemeral
    await club.press(question, "End the game")
    assert "The table was ended with 2 cards home" in table.content
    assert (await club.press(table, "Replay", club.bob)).response.ephemeral
    await club.press(table, "Another deal", club.bob)
    assert len(club.public()) == 2


async def test_a_finished_table_can_be_shown_after_a_later_one(club):
    role = club.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    mod = club.join("mod", roles=[role])

    async def end(table):
        await club.press((await club.press(table, "End table", mod)).response, "End the game", mod)

    await end(await opened(club))
    await end((await club.slash("together", mod)).response)
    shown = (await club.slash("table")).response.content
    assert f"Deal {DEAL}" in shown
    assert "The table was ended" in shown


async def test_a_newcomers_press_that_crosses_the_end_is_told_so(club):
    table = await opened(club)
    await club.service.moves.resign(ann(club), agreed=True)
    answer = (await club.press(table, "5♠ on 6♣", club.bob)).response
    assert "That shared table has ended" in answer.content


async def test_a_member_who_is_forgotten_leaves_the_table_at_once(club):
    await opened(club)
    table = (await club.slash("together", club.bob)).response
    assert "ann: " in table.content
    await club.press((await club.slash("forget")).response, "Delete everything")
    assert "ann" not in table.content
    assert "Someone: " in table.content


async def test_a_private_member_is_asked_at_a_tap_and_leaves_on_going_private(club):
    table = await opened(club)
    await club.slash("settings", club.bob, private=True)
    question = (await club.press(table, "5♠ on 6♣", club.bob)).response
    assert question.ephemeral
    await club.press(question, "Show my name", club.bob)
    assert [message.id for message in club.public()] == [table.id]
    assert "bob: " in table.content
    await club.slash("settings", private=True)
    assert ("ann" in table.content, "Someone: " in table.content) == (False, True)


async def test_a_private_member_deals_a_table_only_after_a_question(club):
    await club.slash("settings", private=True)
    question = (await club.slash("together", deal=DEAL)).response
    assert (question.ephemeral, club.public()) == (True, [])
    await club.press(question, "Show my name")
    (table,) = club.public()
    assert f"Deal {DEAL}" in table.content


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_longest_deal_can_be_asked_for_by_name(variant):
    agreed = ByName(SitDownToDeal(variant, Difficulty.MEDIUM, LAST_DEAL))
    assert len(agreed.id) <= LONGEST_ID
    assert read_press(agreed.id).id == agreed.id


def test_another_deal_under_an_old_table_is_understood_but_never_a_plain_shuffle():
    assert read_press("a1:together:citadel:easy").id == SitDown(CITADEL, Difficulty.EASY).id
    with pytest.raises(UnknownButton):
        read_press("a1:together:citadel:any")


async def test_a_hint_stays_on_show_when_another_member_sits_down(club):
    table = await opened(club)
    await club.press(table, "Hint")
    hinted = table.content, list(buttons(table))
    assert "Hint: " in table.content
    again = (await club.slash("together", club.bob)).response
    assert (again.content, list(buttons(again))) == hinted


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({}, False),
        ({"deal": DEAL}, False),
        ({"deal": "4"}, True),
        ({"difficulty": "hard"}, True),
        ({"variant": "citadel"}, True),
    ],
)
async def test_a_member_who_asks_for_another_deal_is_told_why_not(club, options, told):
    assert not (await club.slash("together", deal=DEAL, difficulty="hard")).followups
    notices = (await club.slash("together", club.bob, **options)).followups
    assert [(n.ephemeral, "under way" in n.content) for n in notices] == [(True, True)] * told
