import pytest

from bot.engine.variants import CITADEL, DEFAULT_VARIANT, VARIANTS
from bot.model.findings import Difficulty
from bot.model.games import Origin, Result
from bot.model.levels import LADDER, Level, Progress
from bot.service.dealer import DealRequest
from bot.service.errors import Unfinished
from bot.solver.shipped import shipped_deals
from tests.players import ANN, BOB, begin, win, winning_line

GENTLE, EASY, MEDIUM, HARD, EXPERT = LADDER
RESULTS = {"W": Result(52, 90, False), "A": Result(52, 90, True), "L": Result(7, 20, False)}


async def new(service, **wishes):
    return await service.dealer.new(ANN, DealRequest(**wishes))


async def play_out(service, results):
    """Win (W), win after a hint (A) or lose (L) each game in turn, and return the next."""
    for result in results:
        if result == "A":
            await service.hints.hint(ANN, agreed=True)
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
        (HARD, "WWW", EXPERT),
        (EXPERT, "WWW", EXPERT),
    ],
)
def test_a_level_follows_the_last_few_results_unless_it_was_chosen(level, latest_first, then):
    recent = [RESULTS[letter] for letter in latest_first]
    assert Level(difficulty=level).after(recent).difficulty is then
    assert Level(difficulty=level, chosen=True).after(recent).difficulty is level


async def test_a_player_starts_gentle_moves_up_and_down_and_is_told_once_each_time(service):
    first = await new(service)
    assert (first.record.origin, first.event.lesson) == (Origin.GENTLE, "outer-card")
    same = await play_out(service, "WAW")
    assert (same.record.origin, same.event.lesson) == (Origin.GENTLE, None)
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


async def test_every_variant_has_deals_of_every_level(service):
    for variant in VARIANTS.values():
        for level in LADDER:
            record = (await new(service, variant=variant, difficulty=level)).record
            assert (record.variant, record.deal in shipped_deals(variant, level)) == (variant, True)


@pytest.mark.parametrize("level", [GENTLE, EXPERT])
async def test_no_deal_comes_twice_while_there_are_others(service, monkeypatch, level):
    few = shipped_deals(DEFAULT_VARIANT, level)[:5]
    monkeypatch.setattr("bot.service.levels.shipped_deals", lambda *_: few)
    await service.dealer.new(BOB, DealRequest(difficulty=level))
    for _ in range(2):
        assert {(await new(service, difficulty=level)).record.deal for _ in few} == set(few)


async def test_winning_one_deal_again_and_again_is_no_step_up(service):
    await new(service)
    for _ in range(3):
        await service.dealer.same_deal(ANN, (await win(service, ANN)).record.id)
    assert (await new(service)).record.origin.difficulty is GENTLE


async def test_the_coach_stays_for_three_games_of_a_new_level_and_says_once_that_it_goes(service):
    await new(service)
    tables = [await play_out(service, results) for results in ("WWW", "L", "W", "L", "L")]
    assert {table.record.origin for table in tables} == {Origin.EASY}
    assert [table.coached for table in tables] == [True, True, True, False, False]
    assert [table.event.coach_left for table in tables] == [False, False, False, True, False]


@pytest.mark.parametrize(("setting", "said"), [(None, True), (False, False), (True, False)])
async def test_a_chosen_level_has_no_coach_unless_the_player_says(service, setting, said):
    await service.players.prefer(ANN, coach=setting)
    await new(service)
    table = await new(service, difficulty=EASY)
    assert (table.coached, table.event.coach_left) == (bool(setting), said)


@pytest.mark.parametrize(
    ("level", "latest_first", "progress"),
    [
        (Level(difficulty=EASY), "WALW", Progress(2, MEDIUM)),
        (Level(difficulty=EASY), "WWWW", Progress(3, MEDIUM)),
        (Level(difficulty=EASY), "LLLW", None),
        (Level(difficulty=EASY, chosen=True), "W", None),
        (Level(difficulty=EXPERT), "W", None),
    ],
)
def test_progress_is_the_recent_wins_that_can_lead_up_a_level(level, latest_first, progress):
    assert level.progress([RESULTS[letter] for letter in latest_first]) == progress


async def test_a_finish_shows_progress_only_if_the_game_is_of_the_present_level(service):
    for wins in (1, 2, 3):
        await new(service)
        last = await win(service, ANN)
        assert last.summary.progress == Progress(wins, EASY)
    await new(service)
    assert (await service.moves.resign(ANN)).summary.progress == Progress(0, MEDIUM)
    assert (await service.moves.look(ANN, last.record.id)).summary.progress is None
    await begin(service, ANN, 4)
    assert (await win(service, ANN)).summary.progress is None
