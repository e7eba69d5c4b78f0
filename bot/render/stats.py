"""A player's statistics as a picture: a column of panels, without those that have no data."""

from collections.abc import Sequence

from bot.engine.cards import ACE, Card, Suit
from bot.i18n import gettext, ngettext, pgettext
from bot.model.labels import origin_heading
from bot.model.stats import Statistics
from bot.render import charts, cloth, sprites
from bot.render.canvas import Canvas
from bot.render.charts import SMALL_TEXT, abridged
from bot.render.geometry import Box
from bot.render.layout import CARD_HEIGHT, CARD_WIDTH, HEADER_HEIGHT, MARGIN, PANEL_GAP, WIDTH
from bot.render.lettering import legible_name, size_to_fit, write
from bot.render.palette import Colour

_PADDING = 14
_HEADING = 44
_FIGURE_GAP = 26

Figure = tuple[str, str]
"""A value and its caption."""


def draw_stats(stats: Statistics) -> bytes:
    bars = max(len(stats.by_variant), len(stats.by_difficulty))
    panels = [
        (_summary, 206, stats.total.games > 0),
        (_invitation, 236, stats.total.games == 0 and not (stats.puzzles or stats.races)),
        (_win_rates, _HEADING + bars * charts.BAR_PITCH + _PADDING, bars > 0),
        (_cards_home, 196, any(stats.cards_home)),
        (_puzzles, 296, stats.puzzles is not None),
        (
            _daily,
            charts.WEEKDAY_HEIGHT + charts.WEEKS * charts.DAY_HEIGHT + 2 * _PADDING,
            stats.calendar is not None,
        ),
        (_plans, 52, stats.planned.games > 0),
        (_races, 52, stats.races is not None),
        (_unwinnable, 48, stats.unwinnable > 0),
    ]
    shown = [(paint, height) for paint, height, wanted in panels if wanted]
    top = HEADER_HEIGHT + MARGIN
    canvas = cloth.felt(top + sum(height + PANEL_GAP for _, height in shown) - PANEL_GAP + MARGIN)
    _header(canvas, stats.name)
    for paint, height in shown:
        panel = Box(MARGIN, top, WIDTH - MARGIN, top + height)
        canvas.panel(panel, cloth.PANEL_RADIUS, Colour.PANEL)
        paint(canvas, panel.grown(-_PADDING), stats)
        top = panel.bottom + PANEL_GAP
    return canvas.png()


def _header(canvas: Canvas, name: str) -> None:
    level = HEADER_HEIGHT // 2
    taken = write(canvas, gettext("Statistics"), (WIDTH - 20, level), 25, Colour.MIST, "right")
    write(canvas, legible_name(name, 31, WIDTH - taken - 60), (20, level), 31, Colour.GOLD)


def _heading(canvas: Canvas, box: Box, text: str) -> Box:
    """Write a heading, and give the room below it."""
    write(canvas, text, (box.left, box.top + 10), 26, Colour.GOLD)
    return box._replace(top=box.top + _HEADING - _PADDING)


def _figures(
    canvas: Canvas, box: Box, figures: Sequence[Figure], size: int, colour: Colour
) -> None:
    """Write figures side by side, in smaller type if one is too wide for its column."""
    room = box.width // len(figures) - _FIGURE_GAP
    fitting = size_to_fit([value for value, _ in figures], size, room)
    for column, (value, caption) in enumerate(figures):
        middle = box.left + box.width * (column + 0.5) / len(figures)
        write(canvas, value, (middle, box.top + size // 2), fitting, colour, "centre")
        write(canvas, caption, (middle, box.top + size + 16), SMALL_TEXT, Colour.MIST, "centre")


def _summary(canvas: Canvas, box: Box, stats: Statistics) -> None:
    total = stats.total
    headline = [
        # Translators: a caption under a figure, as are the other short labels of this picture.
        (abridged(total.games), ngettext("game", "games", total.games)),
        (abridged(total.wins), ngettext("win", "wins", total.wins)),
        (charts.percent(total), pgettext("caption", "win rate")),
        (abridged(stats.streak.current), pgettext("caption", "streak")),
    ]
    detail = [
        (abridged(total.unassisted), pgettext("caption", "unassisted")),
        (abridged(total.clean), pgettext("caption", "clean")),
        (_against_par(stats.best_against_par), pgettext("caption", "best against par")),
        (abridged(stats.streak.best), pgettext("caption", "best streak")),
    ]
    _figures(canvas, box, headline, 60, Colour.GOLD)
    canvas.fill(Box.at(box.left, box.top + 98, box.width, 2), Colour.FELT)
    _figures(canvas, box._replace(top=box.top + 112), detail, 42, Colour.PAPER)


def _against_par(over: int | None) -> str:
    if over is None:
        return "–"
    return f"{over:+}".replace("-", "−") if over else pgettext("level with par", "par")


def _invitation(canvas: Canvas, box: Box, stats: Statistics) -> None:
    middle = box.centre[0]
    for suit in Suit:
        ace = sprites.whole_card(Card(ACE, suit), sprites.Look(four_colour=True))
        canvas.paste(ace, (middle + (suit - 2) * (CARD_WIDTH + 10) + 5, box.top + 10))
    level = box.top + CARD_HEIGHT + 50
    heading, advice = gettext("No wins or losses yet"), gettext("Finish a game to see it here")
    write(canvas, heading, (middle, level), 38, Colour.GOLD, "centre")
    write(canvas, advice, (middle, level + 42), 27, Colour.PAPER, "centre")


def _win_rates(canvas: Canvas, box: Box, stats: Statistics) -> None:
    divide = box.left + box.width * 56 // 100
    left, right = box._replace(right=divide - 12), box._replace(left=divide + 12)
    variants = [(variant.name, tally) for variant, tally in stats.by_variant.items()]
    origins = [(origin_heading(origin), tally) for origin, tally in stats.by_difficulty.items()]
    charts.win_rates(canvas, _heading(canvas, left, gettext("Wins by variant")), variants)
    charts.win_rates(canvas, _heading(canvas, right, gettext("Wins by difficulty")), origins)


def _cards_home(canvas: Canvas, box: Box, stats: Statistics) -> None:
    room = _heading(canvas, box, gettext("Games by cards home"))
    charts.histogram(canvas, room, stats.cards_home)


def _puzzles(canvas: Canvas, box: Box, stats: Statistics) -> None:
    puzzles = stats.puzzles
    assert puzzles is not None
    room = _heading(canvas, box, gettext("Puzzles"))
    solved, attempted = abridged(puzzles.solved, 10_000), abridged(puzzles.attempted, 10_000)
    share = gettext("{solved} of {attempted}", solved=solved, attempted=attempted)
    record = [
        (str(puzzles.rating), pgettext("caption", "rating")),
        (share, pgettext("caption", "at the first try")),
        (abridged(puzzles.best_run), pgettext("caption", "best run")),
    ]
    _figures(canvas, room, record, 46, Colour.PAPER)
    charts.line_chart(canvas, room._replace(top=room.top + 86), puzzles.ratings)


def _daily(canvas: Canvas, box: Box, stats: Statistics) -> None:
    calendar = stats.calendar
    assert calendar is not None
    side = _heading(canvas, box._replace(right=box.left + 236), gettext("Daily deal"))
    streaks = [
        (abridged(calendar.streak.current, 1000), pgettext("caption", "streak")),
        (abridged(calendar.streak.best, 1000), pgettext("caption", "best")),
    ]
    _figures(canvas, side.moved(0, 4), streaks, 52, Colour.PAPER)
    key = (
        (pgettext("day", "won"), Colour.GOLD),
        (pgettext("day", "played"), Colour.FELT),
        (pgettext("day", "not played"), Colour.NIGHT),
    )
    for line, (meaning, colour) in enumerate(key):
        swatch = Box.at(side.left + 4, side.top + 106 + 30 * line, 24, 24)
        canvas.panel(swatch, 5, colour)
        write(canvas, meaning, (swatch.right + 10, swatch.centre[1]), SMALL_TEXT, Colour.MIST)
    charts.month(canvas, box._replace(left=side.right + 12), calendar)


def _plans(canvas: Canvas, box: Box, stats: Statistics) -> None:
    # Translators: the most cards that a plan brought home.
    best = ngettext("best {count} home", "best {count} home", stats.best_planned)
    record = " · ".join([_won(stats.planned.wins, stats.planned.games), best])
    _one_line(canvas, box, gettext("Planned ahead"), record)


def _races(canvas: Canvas, box: Box, stats: Statistics) -> None:
    assert stats.races is not None
    _one_line(canvas, box, gettext("Races"), _won(stats.races.won, stats.races.run))


def _won(wins: int, games: int) -> str:
    return gettext("{wins} of {games} won", wins=abridged(wins), games=abridged(games))


def _one_line(canvas: Canvas, box: Box, heading: str, text: str) -> None:
    write(canvas, heading, (box.left, box.centre[1]), 26, Colour.GOLD)
    write(canvas, text, (box.right, box.centre[1]), 26, Colour.PAPER, "right")


def _unwinnable(canvas: Canvas, box: Box, stats: Statistics) -> None:
    note = ngettext(
        "Not counted: {deals} deal that could never be won",
        "Not counted: {deals} deals that could never be won",
        stats.unwinnable,
        deals=abridged(stats.unwinnable),
    )
    write(canvas, note, box.centre, SMALL_TEXT, Colour.MIST, "centre")
