"""What a player's settings, and deleting their data, do to the post and to reminders."""

import pytest

from bot.model.outbox import Shards, Topic
from bot.modes.daily.values import DailyKind


@pytest.mark.parametrize("leaving", ["private", "forget"])
async def test_a_name_comes_off_the_post(club, leaving):
    await club.slash("setup", club.admin, channel=club.channel, hour=0)
    await club.slash("daily")
    await club.slash("resign")
    await club.wait(100)
    assert " ann · 0" in club.public()[0].content
    if leaving == "private":
        await club.slash("settings", private=True)
    else:
        await club.press((await club.slash("forget")).response, "Delete")
    await club.wait(90)
    assert "ann" not in club.public()[0].content


async def test_the_setting_asks_for_reminders_of_a_server_never_played_in(club):
    await club.ann.slash(club.channel, "settings", remind=True)
    (item,) = await club.service.outbox.due(DailyKind.REMINDER, Shards())
    assert item.topic == Topic(DailyKind.REMINDER, club.ann.id, club.guild.id)
