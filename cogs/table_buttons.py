"""The buttons under a table. They mirror it: left row, foundation, right row, then any cells."""

from collections.abc import Sequence

from bot.engine.cards import Card, Suit
from bot.engine.plays import Play, alike, all_plays
from bot.engine.position import CELLS, HOME, ROWS, Place
from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.model.dailies import Period
from bot.model.findings import Difficulty
from bot.model.games import Ending
from bot.model.tables import Hinted, NoWin, Selected, Table
from cogs.buttons import BLUE, GREEN, GREY, PER_ROW, RED, Button, Verb, button_id

Rows = list[list[Button]]
_DIFFICULTIES = {difficulty.value for difficulty in Difficulty}


def table_buttons(table: Table) -> Rows:
    if table.ending:
        return _after_the_game(table, table.ending)
    if table.record.planning:
        return _planning(table)
    if isinstance(table.news, Selected):
        return _destinations(table, table.news)
    plays = all_plays(table.position)
    places = {place: _source(table, place, plays) for place in table.position.places}
    homeward = {play.cards[0].suit: play for play in plays if play.target == HOME}
    return [*_mirror(table, places, homeward), _controls(table)]


def new_game_button(
    variant: Variant = DEFAULT_VARIANT, difficulty: str | None = None, plan: bool = False
) -> Button:
    return Button("New game", button_id(Verb.NEW, variant.key, None, difficulty, plan, None), BLUE)


def leaderboard_button() -> Button:
    return Button("Leaderboard", button_id(Verb.LEADERBOARD, Period.TODAY, 0, "open"))


def _mirror(table: Table, places: dict[Place, Button], homeward: dict[Suit, Play]) -> Rows:
    cells = [places[cell] for cell in CELLS if cell in places]
    return [
        [
            places[ROWS[suit]],
            _foundation(table, suit, homeward.get(suit)),
            places[ROWS[suit + len(Suit)]],
            *cells[2 * suit : 2 * suit + 2],
        ]
        for suit in Suit
    ]


def _label(table: Table, place: Place) -> str:
    return f"{place}: {table.position.outer(place) or '—'}"


def _source(table: Table, place: Place, plays: Sequence[Play]) -> Button:
    """Blue if it can move. Pressing a grey card says why it cannot."""
    style = BLUE if any(play.source == place for play in plays) else GREY
    empty = table.position.outer(place) is None
    return Button(_label(table, place), _id(table, Verb.TAP, place), style, empty)


def _foundation(table: Table, suit: Suit, play: Play | None) -> Button:
    """Green if a press sends home the card that it needs."""
    rank = table.position.foundations[suit]
    label = f"⌂ {Card(rank, suit) if rank else suit.symbol}"
    if play is None:
        return Button(label, button_id(Verb.NOTHING, suit.letter), disabled=True)
    return Button(label, _id(table, Verb.MOVE, play), GREEN)


def _destinations(table: Table, selected: Selected) -> Rows:
    position = table.position
    plays = all_plays(position)
    places = {place: _source(table, place, plays)._replace(style=GREY) for place in position.places}
    label = _label(table, selected.source)
    places[selected.source] = Button(label, _id(table, Verb.PUT_DOWN), BLUE)
    homeward, runs, taken = {}, [], set()
    for play in selected.plays:
        if play.target == HOME:
            homeward[play.cards[0].suit] = play
        elif play.target in taken:  # a longer run into the same empty row
            label = f"{play.cards[0]}…{play.cards[-1]} to {play.target}"
            runs.append(Button(label, _id(table, Verb.MOVE, play), GREEN))
        else:
            taken.add(play.target)
            for target in alike(position, play.target):
                move = _id(table, Verb.MOVE, play._replace(target=target))
                places[target] = Button(_label(table, target), move, GREEN)
    rows = _mirror(table, places, homeward)
    # The longest runs get the last row, and any more take the room beside the table's rows.
    runs.reverse()
    for number, button in enumerate(runs[PER_ROW:]):
        rows[number % len(rows)].append(button)
    cancel = Button("Cancel", _id(table, Verb.PUT_DOWN, "cancel"))
    return [*rows, [*runs, cancel][:PER_ROW]]


def _controls(table: Table) -> list[Button]:
    game = table.record.game
    return [
        Button("Undo", _id(table, Verb.UNDO), disabled=not game.done),
        Button("Redo", _id(table, Verb.REDO), disabled=not game.undone),
        _advice(table),
        Button("Type…", _id(table, Verb.TYPE)),
        *_yesterday(table),
    ]


def _planning(table: Table) -> Rows:
    empty = not table.record.plan
    return [
        [
            Button("Add moves…", _id(table, Verb.TYPE), BLUE),
            Button("Edit list…", _id(table, Verb.EDIT_PLAN), disabled=empty),
            Button("Remove last", _id(table, Verb.UNDO), disabled=empty),
        ],
        [Button("Play it", _id(table, Verb.RUN_PLAN), RED, disabled=empty)],
    ]


def _after_the_game(table: Table, ending: Ending) -> Rows:
    record = table.record
    back, onward, looking_back = [], [], []
    if not record.ending_for_good(table.now):
        if record.game.done and not record.closed:
            back.append(Button("Undo", _id(table, Verb.UNDO)))
        if back or record.closed is Ending.RESIGNED:
            back.append(Button("Retry", _id(table, Verb.RETRY)))
    if ending is Ending.STUCK and record.game.done and not record.closed:
        back.append(_advice(table))
    if not record.is_sealed(table.now):
        looking_back.append(Button("Review", button_id(Verb.REVIEW, record.id), BLUE))
        if record.game.done:
            looking_back.append(Button("Replay", button_id(Verb.REPLAY, record.id)))
    if record.daily:
        if table.share:
            onward.append(Button("Share result", button_id(Verb.SHARE, record.id), GREEN))
        onward += [leaderboard_button(), *_yesterday(table)]
    else:
        onward.append(_another_game(table))
        onward.append(Button("Play this deal", button_id(Verb.SAME_DEAL, record.id, None), GREEN))
    return [back, looking_back, onward]


def _advice(table: Table) -> Button:
    """Asks for a hint or, once one is given, acts on it."""
    match table.news:
        case Hinted(move, _):
            where = "home" if move.target == HOME else f"to {move.target}"
            return Button(f"Play {move.card} {where}", _id(table, Verb.MOVE, move, "hint"), GREEN)
        case NoWin(point, _) if point.last_winnable is not None:
            return Button("Back to winnable", _id(table, Verb.REWIND, point.last_winnable), GREEN)
        case NoWin() if not table.ending:
            return _another_game(table)
    return Button("Hint", _id(table, Verb.HINT))


def _another_game(table: Table) -> Button:
    record = table.record
    difficulty = record.origin.value if record.origin.value in _DIFFICULTIES else None
    return new_game_button(record.variant, difficulty, record.plan is not None)


def _yesterday(table: Table) -> list[Button]:
    if table.unfinished_daily is None:
        return []
    return [Button("Finish yesterday's", button_id(Verb.RESUME, table.unfinished_daily))]


def _id(table: Table, verb: Verb, *arguments: object) -> str:
    return button_id(verb, *table.seen, *arguments)
