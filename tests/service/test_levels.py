import pytest

from bot.engine.variants import CITADEL, DEFAULT_VARIANT, VARIANTS
from bot.model.findings import Difficulty
from bot.model.games import Origin, Result
from bot.model.levels import Level
from bot.service.dealer import DealRequest
from bot.service.errors import Unfinished
from bot.solver.gentle import gentle_deals
from tests.players import ANN, BOB, begin, win, winning_line

GENTLE, EASY, MEDIUM, HARD = (Difficulty(each) for each in ("gentle", "easy", "medium", "hard"))
RESULTS = {"W": Result(52, 90, False), "A": Result(52, 90, True), "L": Result(7, 20, False)}


async def new(service, **wishes):
    return await service.dealer.new(ANN, DealRequest(**wishes))


async def play_out(service, results):
    """Win (W), win after a hint (A) or lose (L) each game in turn, and return the next."""
    for result in results:
        if result == "A":
            await service.hints.hint(ANN)
        await (service.moves.resign(ANN) if result == "L" else win(service, ANN))
        table = await new(service)
    return table


async def make_a_move(service):
    table = await service.moves.look(ANN)
    await service.moves.play(ANN, str(winning_line(table.position)[0]))
    return table.record.id


@pytest.mark.parametrize(
    ("level", "latest_first", "then"),
    [
        (EASY, "WW", EASY),
        (EASY, "WWW", MEDIUM),
        (EASY, "WLWLW", MEDIUM),
        (EASY, "WLLWLW", EASY),
        (EASY, "WAWAA", EASY),
        (EASY, "LL", EASY),
        (EASY, "LLL", GENTLE),
        (EASY, "LLALL", EASY),
        (GENTLE, "LLL", GENTLE),
        (HARD, "WWW", HARD),
    ],
)
def test_a_level_follows_the_last_few_results_unless_it_was_chosen(level, latest_first, then):
    recent = [RESULTS[letter] for letter in latest_first]
    assert Level(difficulty=level).after(recent).difficulty is then
    assert Level(difficulty=level, chosen=True).after(recent).difficulty is level


async def test_a_player_starts_gentle_moves_up_and_down_and_is_told_once_each_time(service):
    first = await new(service)
    assert (first.record.origin, first.event.newcomer) == (Origin.GENTLE, True)
    same = await play_out(service, "WAW")
    assert (same.record.origin, same.event.newcomer) == (Origin.GENTLE, False)
    assert same.event.earlier_level is None
    up = await play_out(service, "W")
    assert up.record.origin is Origin.EASY
    assert up.event.earlier_level is Difficulty.GENTLE
    same = await play_out(service, "LL")
    assert (same.record.origin, same.event.earlier_level) == (Origin.EASY, None)
    down = await play_out(service, "L")
    assert (down.record.origin, down.event.earlier_level) == (Origin.GENTLE, Difficulty.EASY)
    assert (await play_out(service, "W")).record.origin is Origin.GENTLE  # the old wins are spent


async def test_a_game_that_is_given_up_for_the_next_is_a_loss_at_once(service):
    await new(service, difficulty=EASY)
    await new(service, follow=True)
    await play_out(service, "LL")
    game_id = await make_a_move(service)
    with pytest.raises(Unfinished):
        await new(service)
    table = await service.dealer.new(ANN, DealRequest(), game_id)
    assert (table.record.origin, table.event.earlier_level) == (Origin.GENTLE, EASY)


async def test_a_variant_and_a_chosen_level_stay_until_the_player_asks_to_follow(service):
    chosen = await new(service, variant=CITADEL, difficulty=HARD)
    assert chosen.event.earlier_level is None
    kept = (await play_out(service, "LLL")).record
    assert (kept.variant, kept.origin) == (CITADEL, Origin.HARD)
    table = await new(service, follow=True)
    assert (table.record.variant, table.record.origin) == (CITADEL, Origin.MEDIUM)
    assert table.event.earlier_level is HARD


async def test_a_level_that_was_asked_for_but_never_dealt_is_not_remembered(service):
    await new(service)
    await make_a_move(service)
    with pytest.raises(Unfinished):
        await new(service, variant=CITADEL, difficulty=HARD)
    after = (await play_out(service, "L")).record
    assert (after.variant, after.origin) == (DEFAULT_VARIANT, Origin.GENTLE)


async def test_a_level_for_one_game_is_not_remembered_even_after_a_question(service):
    await new(service, difficulty=HARD)
    request = DealRequest(difficulty=GENTLE, once=True)
    table = await service.dealer.new(ANN, request, await make_a_move(service), pressed=True)
    assert table.record.origin is Origin.GENTLE
    assert (await new(service)).record.origin is Origin.HARD


async def test_numbered_deals_and_plain_shuffles_stand_apart_from_the_level(service):
    await new(service, variant=CITADEL)
    for _ in range(3):
        record = (await begin(service, ANN, 4, difficulty=HARD)).record
        assert (record.variant, record.origin) == (DEFAULT_VARIANT, Origin.NUMBER)
        await win(service, ANN)
    assert (await new(service, difficulty=Difficulty.ANY)).record.origin is Origin.ANY
    record = (await new(service)).record
    assert (record.variant, record.origin) == (CITADEL, Origin.GENTLE)


async def test_a_change_of_level_waits_for_a_game_that_can_announce_it(service):
    await new(service)
    await play_out(service, "WW")
    await win(service, ANN)
    assert (await begin(service, ANN, 4)).event.earlier_level is None
    assert (await new(service)).event.earlier_level is GENTLE


async def test_every_variant_has_gentle_deals(service):
    for variant in VARIANTS.values():
        record = (await new(service, variant=variant, difficulty=GENTLE)).record
        assert (record.variant, record.deal in gentle_deals(variant)) == (variant, True)


async def test_no_gentle_deal_comes_twice_while_there_are_others(service, monkeypatch):
    few = gentle_deals(DEFAULT_VARIANT)[:5]
    monkeypatch.setattr("bot.service.levels.gentle_deals", lambda _: few)
    await service.dealer.new(BOB, DealRequest())
    for _ in range(2):
        assert {(await new(service)).record.deal for _ in few} == set(few)


async def test_winning_one_deal_again_and_again_is_no_step_up(service):
    await new(service)
    for _ in range(3):
        await service.dealer.same_deal(ANN, (await win(service, ANN)).record.id)
    assert (await new(service)).record.origin.difficulty is GENTLE
