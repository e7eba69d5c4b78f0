"""However the answers about one game overlap, one table stays, and it shows the latest position."""

from itertools import count, permutations
from types import SimpleNamespace

import pytest

from bot.model.outbox import SentMessage
from cogs.ui.live_tables import LiveTables
from cogs.ui.table_message import TableMessage
from tests.players import ANN, begin


class Channel:
    """The tables that stand in a channel, as the view that each shows by its message's id."""

    def __init__(self, service):
        self.tables, self._ids = {}, count(1)
        self._live = LiveTables(service, SimpleNamespace(doomed=set()), kept=None, languages=None)
        self._live.layouts["solo"] = TableMessage

    async def show(self, view, pressed=None, at=0, meanwhile=None):
        """Answer a command or a press. `meanwhile` is awaited while the answer is on its way."""
        message_id = pressed or next(self._ids)
        interaction = SimpleNamespace(message=pressed and SimpleNamespace(id=pressed))
        responder = SimpleNamespace(
            interaction=interaction,
            caller=ANN,
            can_attach=False,
            superseded=[],
            game_channel_id=None,
        )

        async def deliver(_):
            self.tables[message_id] = view
            if meanwhile:
                await meanwhile
            return SentMessage(5, message_id, False, "token", at, False, True)

        await self._live.show(responder, view, deliver)
        for message in responder.superseded:
            self.tables.pop(message.message_id, None)
        return message_id


@pytest.fixture
def channel(service):
    return Channel(service)


@pytest.mark.parametrize("order", list(permutations(range(3))))
async def test_answers_that_arrive_in_any_order_leave_the_latest(service, channel, order):
    await channel.show(await begin(service, ANN, 100024))
    views = [await service.moves.look(ANN)]
    views += [await service.moves.play(ANN, move) for move in ("3 f", "2 7")]
    for number in order:
        await channel.show(views[number])
    assert list(channel.tables.values()) == [views[-1]]


@pytest.mark.parametrize("hint", [False, True])
@pytest.mark.parametrize("seconds", [0, 600])
async def test_a_look_that_a_press_overtakes_does_not_replace_it(service, channel, hint, seconds):
    await begin(service, ANN, 100024)
    pressed = await channel.show(await service.moves.play(ANN, "3 f"))
    look = await (service.hints.hint(ANN, agreed=True) if hint else service.moves.look(ANN))
    undone = await service.moves.undo(ANN)
    await channel.show(undone, pressed, at=seconds)
    await channel.show(look)
    assert channel.tables == {pressed: undone}


@pytest.mark.parametrize("seconds", [0, 600])
async def test_a_press_does_not_bring_back_a_table_retired_under_it(service, channel, seconds):
    view = await begin(service, ANN, 100024)
    pressed = await channel.show(view)
    await channel.show(view, pressed, at=seconds, meanwhile=channel.show(view))
    assert list(channel.tables) == [pressed + 1]
    latest = await channel.show(view)
    assert list(channel.tables) == [latest]


async def test_a_table_that_could_not_be_removed_takes_over_when_it_is_pressed(service, channel):
    view = await begin(service, ANN, 100024)
    old = await channel.show(view)
    await channel.show(view)
    await channel.show(view, old)
    assert list(channel.tables) == [old]


async def test_a_new_game_retires_an_unfinished_table_and_leaves_a_finished_one(service, channel):
    await channel.show(await begin(service, ANN, 100024))
    await channel.show(await begin(service, ANN, 7))
    finished = await channel.show(await service.moves.resign(ANN))
    latest = await channel.show(await begin(service, ANN, 4))
    assert list(channel.tables) == [finished, latest]
