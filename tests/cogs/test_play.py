import discord
import pytest

from bot import VERSION
from bot.client import Client
from bot.engine.position import HOME, Move, write_moves
from bot.render.text import alt_text
from tests.cogs.club import buttons, labels
from tests.cogs.tapping import tap
from tests.players import LOSING, STUCK, winning_line

GREEN = discord.ButtonStyle.success.value


@pytest.fixture
async def table(club):
    return (await club.slash("new", deal="100024")).response


async def test_the_first_table_shows_the_position_and_says_how_to_move(club, table):
    assert not table.ephemeral
    assert "Outer cards move home, onto a card one higher" in table.content
    assert table.attachments[0].description == alt_text((await club.stored()).position)
    assert labels(table)[0] == ["A♦ home", "A♥ home"]


async def test_a_game_won_by_commands_leaves_one_table_in_the_channel(club, table):
    await club.slash("settings", autoplay=False)
    line = winning_line((await club.stored()).position)
    for move in line:
        await club.slash("move", move=str(move))
    (message,) = club.public()
    assert f"You won in {len(line)} moves" in message.content
    assert "par (shortest known)" in message.content


@pytest.mark.parametrize("variant", ["citadel", "eight-off"])
async def test_a_game_is_won_by_buttons_alone_in_one_message(club, variant):
    await club.slash("settings", autoplay=False)
    table = (await club.slash("new", variant=variant, deal="7")).response
    planned = (await club.stored()).position
    for move in winning_line(planned):
        # A button may pick another empty place than the line did, so cards are followed by name.
        actual = (await club.stored()).position
        target = move.target
        if target != HOME:
            fitting = (place for place in actual.places if place.kind == target.kind)
            target = next(
                place for place in fitting if actual.outer(place) == planned.outer(target)
            )
        await tap(club, table, Move(move.card, actual.place_of(move.card), target))
        planned = planned.after(move)
        (attachment,) = table.attachments
        assert attachment.description == alt_text((await club.stored()).position)
    assert "You won" in table.content
    assert [message.id for message in club.public()] == [table.id]


async def test_a_card_with_two_destinations_has_a_button_for_each(club, table):
    assert [label for label in buttons(table) if "5♠" in label] == ["5♠ on 6♥", "5♠ on 6♣"]
    await club.press(table, "5♠ on 6♣")
    assert "5♠ onto 6♣ in row 7. Auto-play: A♥ A♦ home." in table.content


async def test_refusals_are_private_and_change_nothing(club, table):
    for text, told in (
        ("1 4", "6♥ needs a seven"),
        ("@everyone", "can't read"),
        ("3f 81", "Move 2"),
    ):
        result = await club.slash("move", move=text)
        assert result.ephemeral
        assert told in result.response.content
        assert "@everyone" not in result.response.content
    assert [message.id for message in club.public()] == [table.id]


async def test_an_ambiguous_move_offers_its_readings(club, table):
    asked = (await club.slash("move", move="5s")).response
    assert labels(asked) == [["2 1", "2 7"]]
    await club.press(asked, "2 7")
    (message,) = club.public()
    assert "5♠ onto 6♣" in message.content


async def test_autocomplete_puts_what_was_typed_first(club, table):
    async def suggest(typed):
        return await club.ann.autocomplete(club.channel, "move", "move", typed)

    assert (await suggest(""))[0] == {"name": "3 f ‹A♦ home›", "value": "3 f"}
    for typed in ("2", "2 7", "pear", "3f " * 33):
        assert (await suggest(typed))[0]["value"] == typed
    assert await suggest("3" * 101) == []
    await club.slash("move", move=(await suggest("2 7"))[0]["name"])
    assert "5♠ onto 6♣" in club.public()[0].content


async def test_the_box_plays_several_moves_and_hands_back_what_it_refuses(club, table):
    refused = await club.ann.submit_modal(await club.press(table, "Type"), {"moves": "3 f\n8 1"})
    assert refused.ephemeral
    assert "3 f\n8 1" in refused.response.content
    await club.ann.submit_modal(await club.press(table, "Type"), {"moves": "3 f\n4 f\n2 7"})
    assert "A♦ home, A♥ home, 5♠ onto 6♣ in row 7." in table.content


async def test_undo_redo_retry_resign_and_table(club, table):
    await club.slash("move", move="3 f")
    for command, told in (
        ("undo", "Undone: A♦ home, A♥ home."),
        ("redo", "Redone: A♦ home, A♥ home."),
        ("table", "2 home"),
        ("retry", "Back to the deal."),
        ("resign", "Your best on this deal is 2."),
    ):
        await club.slash(command)
        (message,) = club.public()
        assert told in message.content


async def test_someone_elses_press_gets_a_private_offer_of_the_deal(club, table):
    offer = await club.press(table, "A♦ home", club.bob)
    assert offer.ephemeral
    assert not (await club.stored()).record.result
    await club.press(offer.response, "Play this deal", club.bob)
    assert (await club.stored(club.bob)).record.deal == 100024


async def test_buttons_work_twenty_minutes_later_and_after_a_restart(club, table):
    await club.wait(20 * 60)
    await club.env.restart_bot(Client(club.service))
    await club.press(table, "A♦ home")
    assert "A♦ home" in table.content


async def test_a_table_too_old_to_remove_is_refreshed_at_its_next_press(club):
    await club.slash("settings", private=True)
    old = (await club.slash("new", deal="100024")).response
    await club.wait(20 * 60)
    moved_id = (await club.slash("move", move="2 7")).response.id
    await club.wait(6)  # a quicker press would be taken for a double tap
    await club.press(old, "A♦ home")
    assert "out of date" in old.content
    assert old.attachments[0].description == alt_text((await club.stored()).position)
    assert (await club.stored()).record.game.move_count == 3
    assert moved_id not in [message.id for message in club.channel.history(viewer=club.ann)]


async def test_a_public_table_is_removed_after_its_token_has_expired(club, table):
    await club.wait(20 * 60)
    moved = await club.slash("move", move="2 7")
    assert [message.id for message in club.public()] == [moved.response.id]


async def test_the_old_table_is_removed_only_after_the_answers_in_hand(club, table, monkeypatch):
    answers, tables_meanwhile = club.env.bot.answers, []

    async def give_way():
        await answers.wait_until_idle(10)  # so this answer is not waiting for itself
        tables_meanwhile.append(len(club.public()))

    monkeypatch.setattr(answers, "give_way", give_way)
    await club.slash("move", move="2 7")
    assert (tables_meanwhile, len(club.public())) == ([2], 1)


async def test_new_asks_before_it_gives_up_a_game(club, table):
    await club.press(table, "A♦ home")
    asked = await club.slash("new", deal="7")
    assert asked.ephemeral
    await club.press(asked.response, "Cancel")
    assert (await club.stored()).record.deal == 100024
    await club.press((await club.slash("new", deal="7")).response, "Give it up")
    (message,) = club.public()
    assert "Deal 7" in message.content


async def test_the_private_setting_hides_the_table_at_once(club, table):
    await club.slash("settings", private=True)
    assert (await club.slash("move", move="3 f")).ephemeral
    assert club.public() == []


async def test_a_text_table_by_choice_or_where_files_cannot_be_attached(club, table):
    barred = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    bare = club.guild.create_text_channel("bare", overwrites=barred)
    there = (await club.slash("table", where=bare)).response
    assert (there.attachments, "[6♥]" in there.content) == ([], True)
    await club.slash("settings", text_table=True)
    here = (await club.slash("table")).response
    assert (here.attachments, "[6♥]" in here.content) == ([], True)


async def test_the_game_follows_its_player_into_a_thread_and_a_dm(club, table):
    with club.env.time_context():
        parent = club.env.bot.get_channel(club.channel.id)
        await parent.create_thread(name="cards", type=discord.ChannelType.public_thread)
    await club.slash("move", where=club.channel.threads[0], move="3 f")
    assert "5♠ onto 6♣" in (await club.ann.user.slash("move", move="2 7")).response.content
    assert club.public(club.channel.threads[0]) == []


async def test_a_hint_is_played_with_one_tap(club, table):
    table = await club.hint()
    assert "Hint: " in table.content
    (hinted,) = [label for label, button in buttons(table).items() if button["style"] == GREEN]
    assert (hinted, hinted[0]) == (labels(table)[0][0], "✓")
    await club.press(table, hinted.removeprefix("✓ "))
    assert (await club.stored()).record.game.done
    assert "assisted" in table.content


async def test_a_lost_game_goes_back_with_one_tap(club, table):
    await club.slash("move", move=LOSING)
    hinted = await club.hint()
    assert "no longer winnable" in hinted.content
    await club.press(hinted, "Back to winnable")
    assert write_moves((await club.stored()).record.game.moves) == "3 f, 4 f, 2 7"


async def test_no_useful_move_gives_the_count(club, table):
    told = (await club.slash("move", move=STUCK)).response.content
    assert "No more cards can ever reach home. The game ends with 2 cards there." in told


async def test_the_longest_command_fits_one_message_with_a_text_table(club, table):
    await club.slash("settings", text_table=True)
    content = (await club.slash("move", move="21 " + "17 71 " * 999)).response.content
    assert "more." in content
    assert content.endswith("2,001 moves")


async def test_help_teaches_with_a_picture(club):
    result = await club.slash("help")
    assert result.ephemeral
    assert result.response.attachments[0].filename == "help.png"
    assert result.response.content.endswith(f"\n-# Version {VERSION}")


async def test_forget_asks_once(club, table):
    await club.press((await club.slash("forget")).response, "Delete everything")
    assert "no game yet" in (await club.slash("table")).response.content
    assert club.public() == []
