from random import Random

import pytest

from bot.engine.export import read_game
from bot.engine.position import write_moves
from bot.engine.rules import replay
from bot.engine.variants import VARIANTS
from bot.model.findings import Difficulty, TurningPoint, Verdict
from bot.model.players import Caller
from bot.presentation.review import first_step, step_scene
from bot.service.errors import Unfinished
from bot.service.rate_limiter import RateLimited
from bot.service.refusals import NotFinished
from bot.solver.search import solve
from bot.solver.shipped import shipped_deals
from tests import fallible
from tests.players import ANN, LOSING, STUCK, begin, win


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_the_reviewed_move_is_the_first_with_an_unwinnable_position_after_it(
    service, variant
):
    blunders = 0
    for seed, number in enumerate(shipped_deals(variant, Difficulty.EXPERT)[:8]):
        player = Caller(100 + seed, "Fallible")
        start = (await begin(service, player, number, variant=variant)).position
        moves = fallible.play(start, Random(seed), sight=8)
        if solve(start.after(*moves), 30).verdict is Verdict.WINNABLE:
            continue
        await service.moves.play(player, write_moves(moves))
        await service.moves.resign(player)
        review = await service.reviews.review(player)
        verdicts = (solve(start.after(*moves[:n]), 30).verdict for n in range(len(moves) + 1))
        first_lost = next(n for n, found in enumerate(verdicts) if found is not Verdict.WINNABLE)
        assert (review.point.exact, review.point.first_lost) == (True, first_lost)
        assert replay(start, review.solver_moves).won
        blunders += 1
    assert blunders >= 3


async def test_trying_again_is_the_same_game_and_an_assisted_win(service):
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, LOSING)
    await service.moves.resign(ANN)
    review = await service.reviews.review(ANN)
    assert (review.fork, review.point.exact, review.lost is not None) == (3, True, True)
    again = await service.dealer.try_again(ANN, review.view.record.id)
    assert again.position == review.position_at(3)
    assert (await service.reviews.review(ANN)).point == review.point
    await win(service, ANN)
    total = (await service.stats.statistics(ANN)).total
    assert (total.games, total.wins, total.unassisted) == (1, 1, 0)


async def test_a_game_with_no_useful_move_can_be_reviewed_and_one_in_progress_cannot(service):
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, "3 f")
    with pytest.raises(NotFinished):
        await service.reviews.review(ANN)
    await service.moves.undo(ANN)
    await service.moves.play(ANN, STUCK)
    assert (await service.reviews.review(ANN)).point.first_lost == 3


async def test_the_latest_finished_game_is_reviewed_while_another_is_in_play(service):
    await begin(service, ANN, 4)
    won = await win(service, ANN)
    await service.moves.retry(ANN)
    await begin(service, ANN, 7)
    review = await service.reviews.review(ANN)
    assert review.game.moves == won.record.game.moves
    assert review.analysis.par
    assert read_game(await service.reviews.export(ANN))[1].position.won
    assert (await service.stats.statistics(ANN)).total.unassisted == 1


async def test_a_wins_review_opens_where_the_moves_over_par_were_spent(service):
    await service.players.prefer(ANN, autoplay=False)
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, "3 f, 4 f, 2 1" + ", 1 7, 7 1" * 20)
    won = await win(service, ANN)
    review = await service.reviews.review(ANN)
    over_par = won.record.game.move_count - review.analysis.par
    assert sum(detour.extra for detour in review.detours) == over_par >= 40
    costliest, step = review.detours[0], first_step(review)
    assert (step, costliest.extra) == (costliest.first, max(each.extra for each in review.detours))
    scene = step_scene(review, step, False, "")
    assert (scene.position.won, scene.marks.hint) == (False, costliest.line[0])
    assert replay(review.game.start, review.solver_moves).won
    assert (await service.reviews.reopen(ANN, won.record.id)).detours == review.detours


async def test_a_win_at_par_has_no_detours_and_opens_at_the_deal(service):
    await service.players.prefer(ANN, autoplay=False)
    dealt = await begin(service, ANN, 4)
    analysis = await service.analyzer.analysis(dealt.record, ANN.id)
    await service.moves.play(ANN, write_moves(analysis.line))
    review = await service.reviews.review(ANN)
    assert (review.game.move_count, review.detours) == (review.analysis.par, ())
    assert step_scene(review, first_step(review), False, "").position == dealt.position


async def test_a_deal_that_could_never_be_won_gives_the_count_against_the_best(service):
    await begin(service, ANN, 3)
    await service.moves.resign(ANN)
    review = await service.reviews.review(ANN)
    assert (review.point.first_lost, review.analysis.most_home) == (0, 2)


async def test_where_the_solver_could_not_decide_it_says_so(service, warm_solver, monkeypatch):
    async def out_of_time(start, moves):
        return TurningPoint(None, len(moves))

    monkeypatch.setattr(warm_solver, "turning_point", out_of_time)
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, STUCK)
    review = await service.reviews.review(ANN)
    assert (review.point, review.lost) == (TurningPoint(None, 3), None)


async def test_trying_again_twice_asks_before_it_drops_the_new_line(service):
    await begin(service, ANN, 100024)
    game_id = (await service.moves.play(ANN, STUCK)).record.id
    await service.reviews.review(ANN)
    await service.dealer.try_again(ANN, game_id)
    await service.moves.play(ANN, "4 3")
    with pytest.raises(Unfinished):
        await service.dealer.try_again(ANN, game_id)
    replayed = (await service.reviews.reopen(ANN, game_id)).replay(solver=False)
    assert write_moves(replayed.moves) == STUCK


async def test_taking_up_an_old_loss_leaves_it_in_its_place_in_the_streak(service, clock):
    lost = await begin(service, ANN, 100024)
    await service.moves.resign(ANN)
    await begin(service, ANN, 4)
    await win(service, ANN)
    clock.advance(hours=1)
    await service.reviews.review(ANN, lost.record.id)
    await service.dealer.try_again(ANN, lost.record.id)
    await service.moves.resign(ANN)
    assert (await service.stats.statistics(ANN)).streak.current == 1


async def test_a_daily_that_was_only_glanced_at_does_not_lock_the_last_game(service):
    await begin(service, ANN, 4)
    await win(service, ANN)
    await service.dailies.play(ANN)
    assert (await service.reviews.review(ANN)).view.record.deal == 4


async def test_reviews_and_replays_come_out_of_the_players_ration(service, clock):
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, STUCK)
    line = await service.reviews.replay(ANN)
    with pytest.raises(RateLimited):
        for _ in range(100):
            service.reviews.limiter.charge(ANN.id, 1)
    with pytest.raises(RateLimited) as replay_refused:
        await service.reviews.animate(line, "Deal 100024", ANN)
    with pytest.raises(RateLimited) as review_refused:
        await service.reviews.review(ANN)
    assert replay_refused.value.arguments == {"seconds": 15}
    assert review_refused.value.arguments == {"seconds": 9}
    clock.advance(seconds=9)
    assert (await service.reviews.review(ANN)).point.first_lost == 3


async def test_trying_again_over_the_same_game_does_not_abandon_its_table(service):
    await begin(service, ANN, 100024)
    game_id = (await service.moves.play(ANN, STUCK)).record.id
    await service.reviews.review(ANN)
    await service.dealer.try_again(ANN, game_id)
    await service.moves.play(ANN, "4 3")
    table = await service.dealer.try_again(ANN, game_id, replacing=game_id)
    assert (table.record.id, table.abandoned) == (game_id, None)


async def test_a_settled_review_is_not_searched_for_again(service, warm_solver, monkeypatch):
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, STUCK)
    first = await service.reviews.review(ANN)
    monkeypatch.setattr(warm_solver, "turning_point", None)
    assert (await service.reviews.review(ANN)).point == first.point


async def test_every_guess_at_the_saving_move_is_judged_as_the_solver_judges_it(service):
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, LOSING)
    await service.moves.resign(ANN)
    review = await service.reviews.review(ANN)
    assert str(review.losing_play) == LOSING.rpartition(", ")[2]
    assert review.losing_play not in review.alternatives
    fork, verdicts = review.position_at(review.fork), []
    for play in (review.losing_play, *review.alternatives):
        verdicts.append(solve(fork.after(*play.moves(fork)), 30).verdict)
        assert await service.reviews.guess(ANN, review, play) == (play, verdicts[-1])
    assert verdicts[0] is Verdict.UNWINNABLE
    assert verdicts.count(Verdict.WINNABLE) > 1  # so not only the solver's own move is accepted
