"""A player's statistics as a picture: a column of panels, without those that have no data."""

from collections.abc import Callable
from functools import partial

from bot.engine.cards import ACE, Card, Suit
from bot.i18n import gettext, ngettext, pgettext
from bot.model.labels import origin_heading, toward_next_level, your_level
from bot.model.stats import Statistics
from bot.render import charts, cloth, sprites
from bot.render.canvas import Canvas
from bot.render.charts import SMALL_TEXT, abridged
from bot.render.geometry import Box
from bot.render.labels import legibly
from bot.render.layout import CARD_HEIGHT, CARD_WIDTH, HEADER_HEIGHT, MARGIN, PANEL_GAP, WIDTH
from bot.render.lettering import legible_name, write
from bot.render.palette import Colour
from bot.render.panels import HEADING, ONE_LINE, PADDING, Panel, figures, heading, one_line


@legibly()
def draw_stats(stats: Statistics) -> bytes:
    bars = max(len(stats.by_variant), len(stats.by_difficulty))
    added = [each for each in stats.sections if isinstance(each, Panel) and each.height]
    is_new = stats.total.games == 0 and not any(each.is_a_record for each in added)
    panels = [
        (_level, ONE_LINE, stats.level is not None),
        (_summary, 206, stats.total.games > 0),
        (_bests, 134, stats.total.wins > 0),
        (_invitation, 236, is_new),
        (_win_rates, HEADING + bars * charts.BAR_PITCH + PADDING, bars > 0),
        (_cards_home, 196, any(stats.cards_home)),
    ]
    shown: list[tuple[Callable[[Canvas, Box], None], int]] = [
        *((partial(paint, stats=stats), height) for paint, height, wanted in panels if wanted),
        *((each.paint, each.height) for each in added),
    ]
    if stats.unwinnable:
        shown.append((partial(_unwinnable, stats=stats), 48))
    top = HEADER_HEIGHT + MARGIN
    canvas = cloth.felt(top + sum(height + PANEL_GAP for _, height in shown) - PANEL_GAP + MARGIN)
    _header(canvas, stats.name)
    for paint, height in shown:
        panel = Box(MARGIN, top, WIDTH - MARGIN, top + height)
        canvas.panel(panel, cloth.PANEL_RADIUS, Colour.PANEL)
        paint(canvas, panel.grown(-PADDING))
        top = panel.bottom + PANEL_GAP
    return canvas.png()


def undrawn_lines(stats: Statistics) -> list[str]:
    """Return, as text, whatever the picture leaves out."""
    return [
        line
        for each in stats.sections
        for line in (each.undrawn() if isinstance(each, Panel) and each.height else each.lines())
    ]


def _header(canvas: Canvas, name: str) -> None:
    level = HEADER_HEIGHT // 2
    taken = write(canvas, gettext("Statistics"), (WIDTH - 20, level), 25, Colour.MIST, "right")
    write(canvas, legible_name(name, 31, WIDTH - taken - 60), (20, level), 31, Colour.GOLD)


def _summary(canvas: Canvas, box: Box, stats: Statistics) -> None:
    total = stats.total
    headline = [
        # Translators: a caption under a figure, as are the other short labels of this picture.
        (abridged(total.games), ngettext("game", "games", total.games)),
        (abridged(total.wins), ngettext("win", "wins", total.wins)),
        (charts.percent(total), pgettext("caption", "win rate")),
    ]
    detail = [
        (abridged(total.unassisted), pgettext("caption", "unassisted")),
        (abridged(total.clean), pgettext("caption", "with no undo")),
        (abridged(stats.streak.current), pgettext("caption", "in a row")),
    ]
    figures(canvas, box, headline, 60, Colour.GOLD)
    canvas.fill(Box.at(box.left, box.top + 98, box.width, 2), Colour.FELT)
    figures(canvas, box._replace(top=box.top + 112), detail, 42, Colour.PAPER)


def _level(canvas: Canvas, box: Box, stats: Statistics) -> None:
    if stats.level:
        one_line(canvas, box, your_level(stats.level), toward_next_level(stats.progress))


def _bests(canvas: Canvas, box: Box, stats: Statistics) -> None:
    highest = stats.highest_level_won
    bests = [
        (abridged(stats.fewest_moves or 0), pgettext("caption", "moves")),
        (_against_par(stats.best_against_par), pgettext("caption", "against par")),
        (abridged(stats.streak.best), pgettext("caption", "most in a row")),
        (origin_heading(highest) if highest else "–", pgettext("caption", "hardest win")),
    ]
    figures(canvas, heading(canvas, box, gettext("Personal bests")), bests, 42, Colour.PAPER)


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
    news, advice = gettext("No wins or losses yet"), gettext("Finish a game to see it here")
    write(canvas, news, (middle, level), 38, Colour.GOLD, "centre", room=box.width)
    write(canvas, advice, (middle, level + 42), 27, Colour.PAPER, "centre", room=box.width)


def _win_rates(canvas: Canvas, box: Box, stats: Statistics) -> None:
    divide = box.left + box.width * 56 // 100
    left, right = box._replace(right=divide - 12), box._replace(left=divide + 12)
    variants = [(variant.name, tally) for variant, tally in stats.by_variant.items()]
    origins = [(origin_heading(origin), tally) for origin, tally in stats.by_difficulty.items()]
    charts.win_rates(canvas, heading(canvas, left, gettext("Wins by variant")), variants)
    charts.win_rates(canvas, heading(canvas, right, gettext("Wins by difficulty")), origins)


def _cards_home(canvas: Canvas, box: Box, stats: Statistics) -> None:
    room = heading(canvas, box, gettext("Games by cards home"))
    charts.histogram(canvas, room, stats.cards_home)


def _unwinnable(canvas: Canvas, box: Box, stats: Statistics) -> None:
    note = ngettext(
        "Not counted: {deals} deal that could never be won",
        "Not counted: {deals} deals that could never be won",
        stats.unwinnable,
        deals=abridged(stats.unwinnable),
    )
    write(canvas, note, box.centre, SMALL_TEXT, Colour.MIST, "centre", room=box.width)
