import asyncio
from dataclasses import replace
from datetime import date

import pytest

from bot.model.outbox import SentMessage, Shards
from bot.modes.daily.posts import MorningPost
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.values import DailyKind
from bot.service.servers import KEPT_AFTER_REMOVAL, KEPT_UNUSED
from bot.store import servers
from tests.dailies import reach
from tests.players import ANN, BOB, CY, SERVER, win_daily


async def post_what_is_due(service):
    """Deal with each post that is due, as its courier does. Returns those that were sent."""
    posts = []
    while items := await service.outbox.due(DailyKind.NEXT_POST, Shards()):
        for item in items:
            server_id = item.topic.subject_id
            outcome = await service.setup.prepare_post(server_id)
            if isinstance(outcome, MorningPost):
                sent = SentMessage(outcome.channel_id, 1, False, "", 0, True, True, server_id)
                await service.setup.mark_posted(server_id, outcome.day.number, sent)
                posts.append(outcome)
                outcome = outcome.day.closes_at
            await service.outbox.settle(item, outcome)
    return posts


async def set_up(service, **changes):
    await service.setup.set_up(SERVER, **{"channel_id": 5, "hour": 2, "post": True} | changes)


async def test_one_post_a_day_at_the_hour_through_both_clock_changes(service, clock):
    for first, expected in (
        ("03-07T00:00-05:00", [(7, 2), (8, 2), (9, 1)]),  # hours of standard time
        ("10-31T00:00-05:00", [(31, 1), (1, 2), (2, 2)]),
    ):
        clock.set(f"2026-{first}")
        await set_up(service, timezone="America/New_York")
        posts = []
        for half_hour in range(3 * 48):
            posts += [(p.day.date.day, half_hour % 48 / 2) for p in await post_what_is_due(service)]
            clock.advance(seconds=1800)
        assert posts == expected


async def test_downtime_gives_a_late_post_and_no_backlog(service, clock):
    await set_up(service)
    clock.advance(days=3)
    assert [post.day.date for post in await post_what_is_due(service)] == [date(2026, 3, 5)]
    clock.set("2026-03-09T01:00Z")
    assert await post_what_is_due(service) == []


async def test_a_later_hour_does_not_post_the_day_again(service, clock):
    await set_up(service)
    assert await post_what_is_due(service)
    await set_up(service, hour=14)
    clock.advance(hours=3)
    assert await post_what_is_due(service) == []


async def test_the_post_tells_yesterdays_podium_and_number(service, clock):
    won = await win_daily(service, ANN)
    clock.advance(days=1)
    await set_up(service)
    (post,) = await post_what_is_due(service)
    assert (post.yesterday.deal, post.podium[0].name) == (won.record.deal, "Ann")
    assert post.layout == (await service.dailies.play(ANN)).position
    assert (await service.leaderboards.page(ANN, Period.TODAY)).server_streak == 1


async def test_the_post_has_the_days_first_three_and_counts_the_rest(service):
    await set_up(service)
    (post,) = await post_what_is_due(service)
    await service.players.prefer(BOB, private=True)
    for caller, cards in ((ANN, 4), (BOB, 20), (CY, 9), (replace(CY, id=99), 2)):
        await reach(service, caller, cards)
    listed, more = (await service.setup.current_post(SERVER, post.day.number, 5)).players
    assert ([each.private or each.name for each in listed], more) == ([True, "Cy", "Ann"], 1)


async def test_the_post_is_offered_once_and_never_where_one_was_set_up(service):
    await service.days.today(SERVER)
    offers = await asyncio.gather(*(service.setup.claim_offer(SERVER) for _ in range(3)))
    assert sorted(offers) == [False, False, True]
    await service.setup.set_up(7, channel_id=5, post=False)
    assert not await service.setup.claim_offer(7)


async def test_a_process_posts_only_for_its_own_shards(service):
    for shard in range(4):
        await service.setup.set_up(shard << 22 | 7, channel_id=5, post=True)
    due = await service.outbox.due(DailyKind.NEXT_POST, Shards(1, 2, 4))
    assert sorted(item.topic.subject_id >> 22 for item in due) == [1, 2]


async def test_a_post_is_offered_until_it_is_marked_and_never_once_posts_are_off(service):
    await set_up(service)
    post = await service.setup.prepare_post(SERVER)
    assert await service.setup.prepare_post(SERVER) == post
    await set_up(service, post=False)
    assert await service.setup.prepare_post(SERVER) is None
    assert await service.outbox.due(DailyKind.NEXT_POST, Shards()) == []


async def test_a_post_that_is_moved_while_its_deal_is_drawn_goes_to_the_new_place(
    service, monkeypatch
):
    take = type(service.fresh_deals).take

    async def overtaken(*arguments):
        await set_up(service, channel_id=6)
        return await take(*arguments)

    await set_up(service)
    monkeypatch.setattr(type(service.fresh_deals), "take", overtaken)
    assert [post.channel_id for post in await post_what_is_due(service)] == [6]


async def has_standings(service):
    return bool((await service.leaderboards.page(ANN, Period.ALL_TIME)).standings)


async def tidy_after(service, clock, seconds, joined=()):
    clock.advance(seconds=seconds)
    await service.servers.tidy(Shards(), dict.fromkeys(joined))


async def test_a_servers_data_goes_a_week_after_the_bot_is_removed(service, clock):
    await win_daily(service, ANN)
    await service.servers.mark_removed(SERVER)
    await tidy_after(service, clock, KEPT_AFTER_REMOVAL - 1)
    assert await has_standings(service)
    await tidy_after(service, clock, 1)
    assert not await has_standings(service)
    assert (await service.stats.statistics(ANN)).total.wins == 1
    assert (await service.reviews.review(ANN)).game.position.won


@pytest.mark.parametrize("sign", ["the bot is back", "a command"])
async def test_a_sign_of_life_after_a_removal_keeps_the_data(service, clock, sign):
    await win_daily(service, ANN)
    await service.servers.mark_removed(SERVER)
    if sign == "a command":
        await service.servers.mark_seen(SERVER, None)
    await tidy_after(service, clock, KEPT_AFTER_REMOVAL, [SERVER] * (sign == "the bot is back"))
    await tidy_after(service, clock, KEPT_AFTER_REMOVAL)
    assert await has_standings(service)


async def test_a_server_without_the_bot_user_keeps_its_data_until_it_is_long_unused(service, clock):
    await win_daily(service, ANN)
    await tidy_after(service, clock, 0)
    await tidy_after(service, clock, KEPT_UNUSED - 1)
    await service.servers.mark_seen(SERVER, None)
    await tidy_after(service, clock, KEPT_UNUSED - 1)
    assert await has_standings(service)
    await tidy_after(service, clock, 1)
    assert not await has_standings(service)


async def test_a_server_that_returns_while_its_data_is_being_tidied_keeps_it(
    service, clock, monkeypatch
):
    async def as_they_were(*_):
        return before

    await win_daily(service, ANN)
    await service.servers.mark_removed(SERVER)
    async with service.database.read() as db:
        before = await servers.presences(db, Shards())
    await service.servers.mark_seen(SERVER, "Club")
    monkeypatch.setattr(servers, "presences", as_they_were)
    await tidy_after(service, clock, KEPT_AFTER_REMOVAL)
    assert await has_standings(service)


async def test_a_deal_that_is_drawn_past_midnight_waits_for_its_own_hour(
    service, clock, monkeypatch
):
    take = type(service.fresh_deals).take

    async def slow(*arguments):
        clock.set("2026-03-03T00:01Z")
        return await take(*arguments)

    await set_up(service)
    monkeypatch.setattr(type(service.fresh_deals), "take", slow)
    assert await post_what_is_due(service) == []
