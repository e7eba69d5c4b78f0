from bot.engine.position import write_moves
from bot.engine.variants import EIGHT_OFF
from bot.model.games import Status
from bot.modes.learn.syllabus import ALL_LESSONS, CELLS_LESSON, LESSONS
from bot.service.dealer import DealRequest
from tests.players import ANN
from tests.solving import wrong_move
from tests.whole import Service


async def do(service, lesson):
    await service.lessons.open(ANN, lesson)
    return await service.moves.play(ANN, write_moves(lesson.solution))


async def test_the_lessons_come_in_order_and_each_is_done_by_playing_it(service):
    for lesson in LESSONS:
        table = await service.lessons.open(ANN)
        assert (table.details.lesson, table.private) == (lesson, True)
        table = await service.moves.play(ANN, write_moves(lesson.solution))
        assert table.record.status.succeeded
    assert (await service.lessons.open(ANN)).details.number == 1


async def test_a_wrong_move_stops_the_lesson_with_its_consequence(service):
    wrong = {lesson: wrong_move(lesson.start, lesson.goal) for lesson in ALL_LESSONS}
    assert sum(map(bool, wrong.values())) >= 5
    for lesson in filter(wrong.get, ALL_LESSONS):
        await service.lessons.open(ANN, lesson)
        table = await service.moves.play(ANN, str(wrong[lesson]))
        assert table.record.status is Status.FAILED
        assert table.details.consequence.moved == wrong[lesson].card
        assert (await service.moves.retry(ANN)).position == lesson.start


async def test_progress_is_kept_and_seeing_the_solution_is_none(service, location):
    await do(service, LESSONS[0])
    await do(service, LESSONS[2])
    await service.lessons.open(ANN)
    assert (await service.solution(ANN, None)).moves == LESSONS[1].solution
    async with Service.open(location, solver=service.solver) as restarted:
        assert (await restarted.lessons.open(ANN)).details.number == 2
    await do(service, LESSONS[1])
    assert (await service.lessons.open(ANN)).details.number == 4


async def test_a_lesson_under_way_outlasts_a_puzzle_and_a_game(service):
    await service.lessons.open(ANN, LESSONS[3])
    begun = await service.moves.play(ANN, str(LESSONS[3].solution[0]))
    await service.puzzles.open(ANN)
    await service.dealer.new(ANN, DealRequest())
    assert (await service.lessons.open(ANN)).record == begun.record


async def test_a_first_game_offers_no_lessons_to_one_who_has_found_them(service):
    await do(service, LESSONS[0])
    assert (await service.dealer.new(ANN, DealRequest())).event.lesson is None


async def offered(service, variant=None):
    return (await service.dealer.new(ANN, DealRequest(variant))).event.lesson


async def test_the_lesson_on_cells_is_offered_with_the_first_games_that_have_cells(service):
    assert [await offered(service) for _ in range(2)] == ["outer-card", None]
    assert [await offered(service, EIGHT_OFF) for _ in range(4)] == [CELLS_LESSON.key] * 3 + [None]


async def test_the_lesson_on_cells_is_not_offered_once_it_is_done(service):
    assert (await do(service, CELLS_LESSON)).record.status.succeeded
    assert await offered(service, EIGHT_OFF) is None
