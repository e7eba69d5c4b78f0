from dataclasses import replace

import pytest

from bot.engine.variants import VARIANTS
from bot.model.events import Hinted, NoWin, Undecided
from bot.model.findings import Solution, Verdict
from bot.service.errors import NeedsConsent
from bot.service.rate_limiter import RateLimited
from bot.service.refusals import HintIsHelp
from bot.solver.pool import Solver
from tests.players import ANN, BOB, LOSING, begin, history, plays_of, win
from tests.solver_clock import stop_solver_clock
from tests.whole import wording


@pytest.fixture(autouse=True)
def untimed(monkeypatch):
    stop_solver_clock(monkeypatch)


async def follow_hints(service, table):
    seen = {table.position}
    while not table.position.won:
        hinted = await service.hints.hint(ANN, agreed=True)
        table = await service.moves.play(ANN, str(hinted.event.move), hinted.version)
        assert table.position not in seen
        seen.add(table.position)
    return table


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_following_hints_wins_with_no_position_twice(service, variant, autoplay):
    await service.players.prefer(ANN, autoplay=autoplay)
    table = await follow_hints(service, await begin(service, ANN, 7, variant=variant))
    assert table.record.result.assisted


@pytest.mark.parametrize("autoplay", [True, False])
async def test_a_hint_names_its_plan_whose_other_moves_come_unasked(service, autoplay):
    await service.players.prefer(ANN, autoplay=autoplay)
    table, longest = await begin(service, ANN, 100024), 0
    while table.position.cards_home < 15:
        table = await service.hints.hint(ANN, agreed=True)
        aim = table.event.aim
        for left in range(aim.moves, 0, -1):
            words, hint = wording(table), table.remark
            assert hint.aim == replace(aim, moves=left)
            assert (words.scene().marks.target, words.scene().marks.hint) == (aim.card, hint.move)
            table = await service.moves.play(ANN, str(hint.move), table.version)
        assert table.advice is None
        longest = max(longest, aim.moves)
    assert longest >= 3


async def test_a_move_off_the_plan_ends_its_hints(service):
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, "3 f")
    table = await service.hints.hint(ANN, agreed=True)
    assert table.event.aim.moves > 1
    other = next(play for play in plays_of(table) if play.source != table.event.move.source)
    assert (await service.moves.play(ANN, str(other))).advice is None


async def test_a_deal_that_was_never_winnable_is_told_so(service):
    await begin(service, ANN, 3)
    news = (await service.hints.hint(ANN, agreed=True)).event
    assert (news.point.first_lost, news.analysis.most_home) == (0, 2)


async def test_a_game_that_is_no_longer_winnable_goes_back_in_one_step_and_is_won(service):
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, LOSING)
    lost = await service.hints.hint(ANN, agreed=True)
    assert isinstance(lost.event, NoWin)
    assert lost.event.point.exact
    table = await service.moves.rewind(ANN, lost.event.point.last_winnable, lost.version)
    await follow_hints(service, table)


async def test_out_of_time_is_not_lost_and_is_no_help(service, warm_solver, monkeypatch):
    async def out_of_time(position, **_):
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr(warm_solver, "short_win", out_of_time)
    await begin(service, ANN, 7)
    table = await service.hints.hint(ANN, agreed=True)
    assert (table.event, table.seat.helped) == (Undecided(starting=False), False)


async def test_help_with_a_deal_carries_into_the_next_game_on_it(service):
    await begin(service, ANN, 7)
    assert isinstance((await service.hints.hint(ANN, agreed=True)).event, Hinted)
    await begin(service, ANN, 7)
    assert (await win(service, ANN)).record.result.assisted


async def test_a_greedy_player_is_told_how_long_to_wait(service, clock):
    await begin(service, ANN, 3)
    with pytest.raises(RateLimited) as refused:
        for _ in range(100):
            await service.hints.hint(ANN, agreed=True)
    assert refused.value.arguments == {"seconds": 3}
    clock.advance(seconds=3)
    assert isinstance((await service.hints.hint(ANN, agreed=True)).event, NoWin)


async def test_an_undecided_deal_is_not_searched_again_at_every_look(
    service, warm_solver, monkeypatch, clock
):
    searches = []

    async def out_of_time(position):
        searches.append(position)
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr(warm_solver, "short_win", out_of_time)
    await begin(service, ANN, 7)
    await service.moves.resign(ANN)
    await service.stats.statistics(ANN)
    assert len(searches) == 1
    clock.advance(hours=1)
    await service.moves.look(ANN)
    assert len(searches) == 2


async def test_a_par_from_before_the_solver_is_compiled_is_not_kept(service, monkeypatch):
    with monkeypatch.context() as cold:
        cold.setattr(Solver, "warm", False)
        await begin(service, ANN, 7)
        assert (await service.moves.resign(ANN)).summary.analysis is None
        assert (await history(service, ANN))[0].par is None
    await service.moves.look(ANN)
    assert (await history(service, ANN))[0].par


async def test_a_players_first_hint_asks_and_no_later_one_does(service):
    await begin(service, ANN, 7)
    for _ in range(2):
        with pytest.raises(NeedsConsent) as asked:
            await service.hints.hint(ANN)
        assert isinstance(asked.value.question, HintIsHelp)
    assert not (await service.moves.look(ANN)).seat.helped
    assert (await service.hints.hint(ANN, agreed=True)).seat.helped
    for caller in (ANN, BOB):
        await begin(service, caller, 4)
    assert isinstance((await service.hints.hint(ANN)).event, Hinted)
    with pytest.raises(NeedsConsent):
        await service.hints.hint(BOB)
