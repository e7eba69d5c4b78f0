from types import NoneType

import pytest

from bot.engine.errors import Ambiguous, Illegal, NotUnderstood
from bot.engine.position import write_moves
from bot.model.games import Status
from bot.model.stats import Apart, Tally
from bot.modes.plan import refusals
from tests.players import ANN, begin, winning_line


@pytest.fixture
async def dealt(service):
    return await begin(service, ANN, 100024, mode="plan")


async def test_the_table_stays_as_dealt_with_no_word_on_what_is_legal(service, dealt):
    await service.moves.play(ANN, "3f 8 1")
    table = await service.moves.play(ANN, "kd to home")
    assert table.position == dealt.position
    assert table.details == ["3f", "8 1", "kd to home"]
    suggestions = await service.moves.suggest(ANN, "3 f")
    assert (suggestions.meant, suggestions.plays) == ((), ())
    with pytest.raises(refusals.TableStaysAsDealt):
        await service.hints.hint(ANN)


async def test_the_list_can_be_edited_and_bad_text_loses_none_of_it(service, dealt):
    await service.plans.rewrite(ANN, "3 f, 4 f, 2 7")
    await service.moves.undo(ANN)
    with pytest.raises(NotUnderstood):
        await service.plans.rewrite(ANN, "3 f, pear")
    with pytest.raises(refusals.PlanTooLong) as refused:
        await service.moves.play(ANN, "1 2, " * 1100)
    assert refused.value.arguments == {"count": 4000, "length": 4407}
    assert (await service.moves.look(ANN)).details == ["3 f", "4 f"]


@pytest.mark.parametrize(
    ("plan", "cards_home", "plays", "stopped"),
    [
        ("3 f, 4 f, 4 3", 2, 3, NoneType),  # had auto-play taken A♥ early, 4 f would be illegal
        ("2 7", 2, 1, NoneType),
        ("3 f, 8 1, 4 f", 1, 1, Illegal),
        ("3 f, 5♠", 1, 1, Ambiguous),
        ("8 1", 0, 0, Illegal),
    ],
)
async def test_a_plan_runs_as_written_up_to_its_first_illegal_move(
    service, dealt, plan, cards_home, plays, stopped
):
    await service.moves.play(ANN, plan)
    table = await service.plans.run(ANN)
    assert (table.record.status, table.record.result.cards_home) == (Status.FAILED, cards_home)
    assert table.event.plays == plays
    assert isinstance(table.event.stopped_by, stopped)


async def test_an_empty_plan_is_not_shortened_run_or_looked_back_on(service, dealt):
    with pytest.raises(refusals.NothingToRemove):
        await service.moves.undo(ANN)
    with pytest.raises(refusals.NothingToRun):
        await service.plans.run(ANN)
    with pytest.raises(refusals.NotYetPlayed):
        await service.reviews.replay(ANN, dealt.record.id)


async def test_only_a_plan_is_rewritten_or_run(service):
    await begin(service, ANN, 100024)
    with pytest.raises(refusals.NotAPlan):
        await service.plans.rewrite(ANN, "3 f")
    with pytest.raises(refusals.NotAPlan):
        await service.plans.run(ANN)


async def test_a_plan_runs_once_and_its_result_is_kept_apart(service, dealt):
    await service.moves.play(ANN, write_moves(winning_line(dealt.position)))
    assert (await service.plans.run(ANN)).record.status is Status.WON
    for again in (service.plans.run, service.moves.undo, service.moves.retry):
        with pytest.raises(refusals.PlayedOnce):
            await again(ANN)
    stats = await service.stats.statistics(ANN)
    assert (stats.total.games, stats.apart) == (0, {"plan": Apart(Tally(1, 1, 1, 1), 52)})


async def test_a_plan_is_not_told_that_its_deal_is_stuck(service):
    assert (await begin(service, ANN, 25, mode="plan")).record.status is Status.PLAYING
