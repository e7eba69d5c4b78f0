from dataclasses import replace

import pytest

from bot.engine.errors import Illegal
from bot.engine.variants import EIGHT_OFF, VARIANTS
from bot.model.findings import Difficulty, Verdict
from bot.model.games import Origin, Status
from bot.model.players import Caller
from bot.service.dealer import DealRequest
from bot.service.errors import NoGame, NotYours, Unfinished
from bot.service.refusals import AlreadyResigned, GameClosed
from bot.store.database import StoreError
from tests.players import ANN, BOB, OTHER_SERVER, begin, choose, win
from tests.whole import Service


async def test_a_game_follows_its_player_to_another_server_and_another_process(service, location):
    await begin(service, ANN, 100024)
    played = await service.moves.play(ANN, "2 7")
    async with Service.open(location) as restarted:
        found = await restarted.moves.look(Caller(ANN.id, "Ann elsewhere", 77))
    assert found.record.game == played.record.game


async def test_no_game_no_move(service):
    with pytest.raises(NoGame):
        await service.moves.play(ANN, "3 f")


async def test_if_the_second_of_three_moves_is_illegal_none_is_played(service):
    dealt = await begin(service, ANN, 100024)
    with pytest.raises(Illegal):
        await service.moves.play(ANN, "3 f, 8 1, 4 f")
    assert (await service.moves.look(ANN)).position == dealt.position


async def test_auto_play_is_a_setting_and_never_acts_on_the_deal_or_after_undo(service):
    assert (await begin(service, ANN, 100024)).position.cards_home == 0
    assert (await service.moves.play(ANN, "2 7")).position.cards_home == 2
    assert (await service.moves.undo(ANN)).position.cards_home == 0
    await service.players.prefer(ANN, autoplay=False)
    assert (await service.moves.redo(ANN)).position.cards_home == 2
    await service.moves.retry(ANN)
    assert (await service.moves.play(ANN, "2 7")).position.cards_home == 0


async def test_a_table_belongs_to_its_player(service):
    table = await begin(service, ANN, 100024)
    with pytest.raises(NotYours):
        await choose(service, BOB, table, table.choices[0])


async def test_the_first_three_games_of_each_mode_and_variant_have_a_guide(service):
    assert [(await begin(service, ANN, n)).seat.guided for n in (4, 5, 6)] == [True] * 3
    assert (await service.moves.look(ANN)).seat.guided
    assert not (await begin(service, ANN, 7)).seat.guided
    assert not (await service.moves.look(ANN)).seat.guided
    assert (await begin(service, ANN, 7, variant=EIGHT_OFF)).seat.guided
    assert (await begin(service, ANN, 7, mode="plan")).seat.guided
    assert (await begin(service, BOB, 7)).seat.guided


@pytest.mark.parametrize("number", [21, 25])
async def test_a_deal_with_no_useful_move_says_so_at_once(service, number):
    table = await begin(service, ANN, number)
    assert (table.record.status, table.summary.analysis.most_home) == (Status.STUCK, 0)


async def test_the_end_gives_the_best_on_that_deal_over_all_games(service):
    await begin(service, ANN, 100024)
    await service.moves.play(ANN, "3 f")
    await service.moves.resign(ANN)
    await begin(service, ANN, 100024)
    assert (await service.moves.resign(ANN)).summary.best_on_deal == 2


async def test_a_resigned_game_takes_no_move_until_it_is_retried(service):
    await begin(service, ANN, 100024)
    await service.moves.resign(ANN)
    with pytest.raises(AlreadyResigned):
        await service.moves.play(ANN, "3 f")
    await service.moves.retry(ANN)
    assert (await win(service, ANN)).record.status is Status.WON


async def test_new_asks_only_over_an_unfinished_game_with_moves(service):
    await begin(service, ANN, 7)
    first = await begin(service, ANN, 100024)
    await service.moves.play(ANN, "3 f")
    with pytest.raises(Unfinished) as asked:
        await begin(service, ANN, 4)
    assert (await service.moves.look(ANN)).record.id == asked.value.game_id == first.record.id
    assert asked.value.arguments.items() >= {"deal": 100024, "home": 2}.items()
    second = await service.dealer.new(ANN, DealRequest(deal=4), first.record.id)
    pressed_twice = await service.dealer.new(ANN, DealRequest(deal=4), first.record.id)
    assert pressed_twice.record.id == second.record.id
    await win(service, ANN)
    assert (await begin(service, ANN, 7)).record.deal == 7


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_every_variant_is_dealt_winnable_and_played_to_a_win_with_its_par(service, variant):
    await service.dealer.new(ANN, DealRequest(variant, difficulty=Difficulty.HARD))
    table = await win(service, ANN)
    assert (table.record.status, table.summary.analysis.verdict) == (Status.WON, Verdict.WINNABLE)


async def test_a_deal_number_outranks_a_difficulty(service):
    table = await service.dealer.new(ANN, DealRequest(EIGHT_OFF, 25, Difficulty.EASY))
    assert (table.record.deal, table.record.origin) == (25, Origin.NUMBER)


async def test_the_same_deal_for_a_friend_shows_each_the_other_result(service):
    await begin(service, ANN, 4)
    won = await win(service, ANN)
    assert (await service.dealer.same_deal(BOB, won.record.id)).position == won.record.game.start
    bobs = await service.moves.resign(BOB)
    assert bobs.summary.rivals == (("Ann", won.record.result, True),)
    assert (await service.moves.look(ANN)).summary.rivals == (("Bob", bobs.record.result, True),)


async def test_a_rival_is_not_named_by_a_nickname_from_another_server(service):
    async def rivals_name():
        (rival,) = (await service.moves.look(ANN)).summary.rivals
        return rival.name

    await begin(service, ANN, 4)
    await service.dealer.same_deal(BOB, (await service.moves.resign(ANN)).record.id)
    await service.moves.resign(replace(BOB, name="Secret", server_id=OTHER_SERVER))
    assert await rivals_name() is None
    await begin(service, BOB, 5)
    assert await rivals_name() == "Bob"


async def test_a_player_who_plays_in_private_is_not_named_on_another_table(service):
    await begin(service, ANN, 4)
    won = await win(service, ANN)
    await service.players.prefer(BOB, private=True)
    await service.dealer.same_deal(BOB, won.record.id)
    await win(service, BOB)
    assert (await service.moves.look(ANN)).summary.rivals == ()


async def test_a_button_that_deals_deals_once_however_often_it_is_pressed(service):
    first = await service.dealer.new(ANN, DealRequest(), pressed=True)
    assert (await service.dealer.new(ANN, DealRequest(), pressed=True)).version == first.version
    assert (await service.dealer.new(ANN, DealRequest())).version != first.version
    twice = [await service.dealer.same_deal(BOB, first.record.id) for _ in range(2)]
    assert twice[0].version == twice[1].version


async def test_retry_on_an_old_table_cannot_drop_the_game_in_play(service):
    await begin(service, ANN, 7)
    old = await service.moves.resign(ANN)
    current = await begin(service, ANN, 100024)
    with pytest.raises(GameClosed):
        await service.moves.retry(ANN, old.version)
    await service.moves.look(ANN, old.record.id)
    assert (await service.moves.look(ANN)).version == current.version


async def test_a_saved_move_is_shown_even_if_its_summary_cannot_be_read(service, monkeypatch):
    async def failing(*_):
        raise StoreError("The database is locked.")

    await begin(service, ANN, 4)
    monkeypatch.setattr("bot.store.deals.rivals", failing)
    assert (await win(service, ANN)).summary.best_on_deal == 52
