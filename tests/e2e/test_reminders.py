import asyncio
import time

from bot.model.players import Caller
from bot.modes.daily.values import DailyKind
from tests.e2e.evening import evening_zone
from tests.e2e.unhurried import start_unhurried
from tests.standin import ANSWER_LOST
from tests.whole import Service


def an_hour_ago():
    """Whoever asks for reminders then, and has never played, is due one now."""
    return time.time() - 3600


async def test_one_message_through_a_restart_with_a_link_and_a_way_to_stop(
    idle_host, warm_solver, monkeypatch
):
    host = idle_host
    ann, bob = (Caller(int(host.user(n).id), n, int(host.server.id)) for n in ("ann", "bob"))
    async with Service.open(host.location, solver=warm_solver, clock=an_hour_ago) as service:
        await service.setup.set_up(ann.server_id, timezone=evening_zone())
        for caller in (bob, ann):
            await service.players.prefer(caller, remind=True)
        host.refuse_dms("bob")
        host.inject(ANSWER_LOST, f"POST /channels/{host.dm_channel('ann')}/messages")
        await start_unhurried(host, monkeypatch)
        await host.until(lambda: host.posts and "gets no more reminders" in host.log)
        await host.stop()
        assert not (await service.players.preferences(bob)).remind

        await service.players.prefer(ann, remind=True)  # which makes the bot look at her again
        await host.start()
        while await host.due(DailyKind.REMINDER):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        (reminder,) = [post.message for post in host.posts]
        assert "you have not finished it" in reminder.content
        assert reminder.links == [f"https://discord.com/channels/{host.server.id}"]
        answer = await host.slash("bob", "help")
        await host.until(lambda: answer.followups)
        assert "would not deliver" in answer.followups[0].content
        await host.tap(host.user("ann", dm=True), reminder, "Stop reminders")
        await host.stop()
        assert not (await service.players.preferences(ann)).remind

    assert reminder.content.startswith("Reminders are off.")
    assert (len(host.posts), len(host.dm_opens)) == (1, 2)
