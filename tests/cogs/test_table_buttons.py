from bot.engine.game import Game
from bot.engine.notation import read_moves
from bot.engine.plays import plays_from
from bot.engine.position import ROWS
from bot.model.events import Selected
from bot.model.games import GameRecord, Origin
from bot.model.views import TableView
from cogs.ui.buttons import GREEN
from cogs.ui.press import read_press
from cogs.ui.start_buttons import destinations
from tests.tables import table


def test_every_length_of_the_longest_run_has_a_button_into_an_empty_row():
    position = table("2D KH QC JH TC 9H 8C 7H 6C 5H 4C 3H 2C AS", "", "", "", "", "")
    record = GameRecord(2**62, "solo", Game.from_history(position), 1, Origin.ANY, 0)
    selected = Selected(ROWS[0], tuple(plays_from(position, ROWS[0])))
    rows = destinations(TableView(record, None, 0, False, frozenset(), None), selected)
    assert max(len(rows), *map(len, rows)) <= 5
    ids = [button.custom_id for row in rows for button in row]
    assert len(set(ids)) == len(ids)
    lengths = set()
    for button in (button for row in rows for button in row if button.style is GREEN):
        press = read_press(button.custom_id)
        assert press.seen == (record.id, 0)
        lengths.add(len(read_moves(position, press.text).plays[0].cards))
    assert lengths == set(range(1, 14))
