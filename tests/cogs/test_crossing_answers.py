"""Discord shows a message before it tells the bot so, and the player is quicker than that."""

from types import SimpleNamespace

from bot.model.outbox import Kind, SentMessage, Topic
from cogs.ui.live_tables import LiveTables
from cogs.ui.table_message import TableMessage
from tests.players import ANN, begin


def answering(pressed=None):
    message = pressed and SimpleNamespace(id=pressed)
    interaction = SimpleNamespace(message=message, channel_id=7)
    return SimpleNamespace(
        interaction=interaction, can_attach=False, caller=ANN, superseded=[], game_channel_id=None
    )


def shown_as(message_id):
    async def deliver(_):
        return SentMessage(7, message_id, False, "token", 0, False, True)

    return deliver


async def test_a_table_that_is_pressed_before_it_is_recorded_stays(service):
    tables = LiveTables(service, SimpleNamespace(doomed=set()), kept=None, languages=None)
    tables.layouts["solo"] = TableMessage
    await tables.show(answering(), await begin(service, ANN, 100024), shown_as(1))
    typed, press = answering(), answering(pressed=2)
    moved = await service.moves.play(ANN, "3 f")

    with tables.pressing(press):
        undone = await service.moves.undo(ANN)
        await tables.show(typed, moved, shown_as(2))
        await tables.show(press, undone, shown_as(2))

    assert [message.message_id for message in typed.superseded + press.superseded] == [1]
    assert (await service.messages.load(Topic(Kind.TABLE, moved.record.id))).message_id == 2
