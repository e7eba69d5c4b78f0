"""Nothing marks a game as assisted, shows its solution or ends it for good without being asked."""

import discord
import pytest

from bot.engine.position import write_moves
from bot.engine.rules import legal_moves
from bot.model.games import Status
from cogs.daily.presses import LookBack
from tests.cogs.club import labels
from tests.dailies import line_to
from tests.players import STUCK


async def agree(club, question):
    await club.press(question, labels(question)[0][0])


async def take_up_again(club, way):
    await club.slash("new", deal="100024")
    await club.slash("move", move=STUCK if way == "undo" else "3 f")
    if way != "undo":
        await club.slash("resign")
    await (club.slash("new", deal="100024") if way == "new" else club.slash(way))
    await club.slash("move", move="2 7")


@pytest.mark.parametrize("way", ["retry", "undo", "new"])
async def test_a_review_asks_before_it_marks_a_game_under_way(club, way):
    await take_up_again(club, way)
    history = (await club.slash("history")).response
    for asked in (
        await club.slash("replay", line="the solver's line"),
        await club.press(history, "Review 1"),
        await club.slash("review"),
    ):
        assert asked.ephemeral
        assert "marked as assisted" in asked.response.content
        assert not asked.response.attachments
    await club.press(asked.response, "No thanks")
    assert not (await club.stored()).seat.helped

    question = (await club.slash("review")).response
    await agree(club, question)
    assert question.content.startswith("**Review**")
    assert (await club.stored()).seat.helped


async def test_a_watcher_is_told_that_a_replay_was_help(club):
    await club.slash("new", deal="100024")
    table = (await club.slash("move", move=STUCK)).response
    await club.press(table, "More…")
    for who, helped in ((club.bob, True), (club.ann, False)):
        shown = await club.press(table, "Replay", who)
        (replay,) = shown.followups or [shown.response]
        assert replay.attachments
        assert ("is assisted" in replay.content) == helped


async def test_a_solvers_line_that_cannot_be_sent_is_no_help(club):
    barred = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    bare = club.guild.create_text_channel("bare", overwrites=barred)
    await club.slash("new", deal="100024")
    await club.slash("move", move=STUCK)
    refused = await club.slash("replay", where=bare, line="the solver's line")
    assert "Attach Files" in refused.response.content
    assert not (await club.stored()).seat.helped


async def test_looking_at_ones_own_moves_is_no_help(club):
    await take_up_again(club, "retry")
    await club.press((await club.slash("history")).response, "Export 1")
    await club.slash("stats")
    assert not (await club.stored()).seat.helped


@pytest.mark.parametrize("before", ["nothing", "resign and retry", "a game on the same deal"])
async def test_a_plan_that_has_not_been_played_is_shown_no_solution(club, before):
    if before == "a game on the same deal":
        await club.slash("new", deal="100024")
        await club.slash("resign")
    await club.slash("new", deal="100024", plan=True)
    await club.slash("move", move="3 f")
    if before == "resign and retry":
        await club.slash("resign")
        await club.slash("retry")
    for refused in (
        await club.slash("review"),
        await club.slash("replay", line="the solver's line"),
    ):
        assert "once it has been played" in refused.response.content
    assert not (await club.stored()).seat.helped


async def daily(club):
    with club.env.time_context():
        return await club.stored()


async def close_the_day(club, clock):
    view = await daily(club)
    clock.advance(seconds=view.details.daily.day.closes_at - view.now + 60)


@pytest.mark.parametrize(("command", "options"), [("resign", {}), ("move", {"move": "resign"})])
async def test_resigning_a_late_daily_asks_first(club, clock, command, options):
    await club.slash("daily")
    await close_the_day(club, clock)
    question = (await club.slash(command, **options)).response
    assert question.ephemeral
    assert "final" in question.content
    await club.press(question, "Play on")
    assert (await daily(club)).record.status is Status.PLAYING

    await agree(club, (await club.slash(command, **options)).response)
    assert (await daily(club)).record.status is Status.RESIGNED
    assert "has closed" in (await club.slash("retry")).response.content


@pytest.mark.parametrize("resigned", [False, True])
async def test_a_dailys_review_opens_when_its_refusal_said_it_would(club, clock, resigned):
    await club.slash("daily")
    if resigned:
        await club.slash("resign")
    told = (await club.slash("review")).response.content
    assert ("your game has ended" in told) != resigned
    await close_the_day(club, clock)
    if not resigned:
        assert "until you have won it or resigned" in (await club.slash("review")).response.content
        await agree(club, (await club.slash("resign")).response)
    assert (await club.slash("review")).response.content.startswith("**Review**")


async def test_a_daily_that_ran_out_says_that_its_day_closed(club, clock):
    await club.slash("daily")
    await club.slash("move", move=str(next(legal_moves((await daily(club)).position))))
    clock.advance(days=2)
    assert "The day closed on this game" in (await club.slash("table")).response.content


async def test_a_plan_on_a_deal_with_help_says_that_it_is_assisted(club):
    await club.slash("new", deal="100024")
    await club.hint()
    assert "assisted" in (await club.slash("new", deal="100024", plan=True)).response.content


@pytest.mark.parametrize(
    ("what", "way_on"),
    [("watch", "Go to that game"), ("review", "Go to that game"), ("play", "Deal")],
)
async def test_looking_back_leads_to_yesterdays_daily_and_not_to_todays(club, clock, what, way_on):
    await club.slash("setup", club.admin, channel=club.channel, hour=0)
    await club.slash("daily")
    late = await daily(club)
    await club.slash("move", move=write_moves(line_to(late.position, 1)))
    await close_the_day(club, clock)
    await club.wait(20)
    await club.slash("daily")
    pressed = LookBack(late.details.daily.day.number, what).id
    answer = (await club.ann.click(club.public()[-1], custom_id=pressed)).response
    assert "/resign" not in answer.content
    await club.press(answer, way_on)
    assert (await daily(club)).record.id == late.record.id
