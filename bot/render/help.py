"""A picture that teaches the rules."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from bot.engine.cards import CARD_BY_CODE, DECK, Suit
from bot.i18n import N_, gettext, pgettext
from bot.render import cloth, pointers, sprites
from bot.render.arrows import Arrow, put_arrows
from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.labels import legibly
from bot.render.layout import (
    CARD_SIZE,
    HEADER_HEIGHT,
    HOME_SIZE,
    MARGIN,
    PANEL_GAP,
    WIDTH,
    row_area,
)
from bot.render.lettering import size_to_fit, width_of, write
from bot.render.palette import Colour
from bot.render.sprites import Look

HELP_ALT = N_(
    "How to play. Bring all 52 cards home to win. Rows grow away from the foundations in the "
    "centre, and only the outer card of a row moves. It can go home, where each suit is built "
    "from ace to king: 3♥ on 2♥. It can go onto a card one rank higher, in any suit: 6♦ on 7♣. "
    "Or it can go into an empty row. A gold card with a star is the next one that its foundation "
    "needs, and a pale blue card has just moved."
)

_HEIGHT, _PADDING = 736, 6


class _Words(NamedTuple):
    """All that the picture says, translated, which is the key to its cache."""

    title: str
    goal: str
    what_moves: str
    outer: str
    home: str
    where_to: str
    destinations: tuple[str, ...]
    """Each has a name on its first line, and a rule on the next two."""
    key: tuple[str, ...]


@legibly()
def draw_help(*, four_colour: bool = True) -> bytes:
    words = _Words(
        title=gettext("How to play"),
        goal=gettext("Bring all {total} cards home to win", total=len(DECK)),
        what_moves=gettext("Only the outer card of a row moves"),
        outer=pgettext("caption of a card", "outer"),
        home=pgettext("caption of a card", "home"),
        where_to=gettext("It can go to three places"),
        destinations=(
            # Translators: a heading and two short lines, in a picture. So are the next two.
            gettext("Home\nace to king,\nin one suit"),
            gettext("Onto a card\none rank higher,\nin any suit"),
            gettext("An empty row\ntakes any card,\nso guard it well"),
        ),
        key=(
            # Translators: two short lines beside a card of this colour. So is the next.
            gettext("Gold, with a star:\nneeded at home next"),
            gettext("Pale blue:\nhas just moved"),
        ),
    )
    return _draw(words, four_colour)


@cache
def _draw(words: _Words, four_colour: bool) -> bytes:
    canvas = cloth.felt(_HEIGHT)
    level = HEADER_HEIGHT // 2
    taken = write(canvas, words.title, (20, level), 30, Colour.GOLD)
    write(
        canvas, words.goal, (WIDTH - 20, level), 26, Colour.PAPER, "right", room=WIDTH - taken - 64
    )
    look = Look(four_colour)
    _outer_cards(canvas, HEADER_HEIGHT, look, words)
    _destinations(canvas, 274, look, words)
    _key(canvas, 608, look, words)
    return canvas.png()


def _heading(canvas: Canvas, text: str, top: int) -> int:
    write(canvas, text, (WIDTH / 2, top + 31), 33, Colour.PAPER, "centre", room=WIDTH - 40)
    return top + 60


def _outer_cards(canvas: Canvas, top: int, look: Look, words: _Words) -> None:
    top = _heading(canvas, words.what_moves, top)
    for name, codes, leftward in (("1", "KS 9H 4C JD 6D", True), ("5", "8D QC 2S TH 7C", False)):
        cards = [CARD_BY_CODE[code] for code in codes.split()]
        area = row_area(len(cards), top, leftward=leftward)
        canvas.panel(
            area.box._replace(bottom=area.box.bottom + 26), cloth.PANEL_RADIUS, Colour.PANEL
        )
        write(canvas, name, area.label.centre, 32, Colour.PAPER, "centre")
        for card, spot in zip(cards, area.spots, strict=True):
            sprites.put_card(canvas, card, spot, look)
        pointers.frame(canvas, area.landing, Colour.AZURE)
        level = area.box.bottom + 11
        middle = area.landing.centre[0]
        room = 2 * (min(middle - area.box.left, area.box.right - middle) - _PADDING)
        write(canvas, words.outer, (middle, level), 26, Colour.PAPER, "centre", room=room)
    home = Box.around((WIDTH / 2, area.box.centre[1]), *HOME_SIZE)
    street = home.grown(6)._replace(top=top, bottom=area.box.bottom + 26)
    canvas.panel(street, cloth.PANEL_RADIUS, Colour.NIGHT)
    canvas.paste(sprites.foundation(Suit.HEARTS, 2, HOME_SIZE, look), home.corner)
    if (width := width_of(words.home, 26) + 2 * _PADDING) > street.width:
        tab = Box.around(street.centre, width, street.height)._replace(top=area.box.bottom - 3)
        canvas.panel(tab, cloth.PANEL_RADIUS, Colour.NIGHT)
    write(canvas, words.home, (WIDTH / 2, level), 26, Colour.GOLD, "centre")


def _destinations(canvas: Canvas, top: int, look: Look, words: _Words) -> None:
    top = _heading(canvas, words.where_to, top)
    higher = sprites.whole_card(CARD_BY_CODE["7C"], look)
    home = sprites.foundation(Suit.HEARTS, 2, HOME_SIZE, look)
    examples = (("3H", home), ("6D", higher), ("QS", cloth.vacancy(CARD_SIZE, False)))
    panels = _panels(canvas, len(examples), top, top + 262)
    names, _, rules = zip(*(text.partition("\n") for text in words.destinations), strict=True)
    room = panels[0].width - 2 * _PADDING
    name_size, rule_size = size_to_fit(names, 32, room), _size_of_lines(rules, room)
    for panel, (code, target), name, rule in zip(panels, examples, names, rules, strict=True):
        x, y = panel.centre[0], top + 76
        start, end = Box.around((x - 66, y), *CARD_SIZE), Box.around((x + 66, y), *target.size)
        card = sprites.whole_card(CARD_BY_CODE[code], look._replace(needed=target is home))
        canvas.paste(card, start.corner)
        canvas.paste(target, end.corner)
        put_arrows(canvas, Arrow([(start.right + 12, y), (end.left - 9, y)], Colour.AZURE))
        write(canvas, name, (x, top + 164), name_size, Colour.GOLD, "centre")
        _lines(canvas, rule, x, top + 202, rule_size)


def _panels(canvas: Canvas, count: int, top: int, bottom: int) -> list[Box]:
    pitch = (WIDTH - 2 * MARGIN + PANEL_GAP) // count
    panels = [
        Box.at(MARGIN + n * pitch, top, pitch - PANEL_GAP, bottom - top) for n in range(count)
    ]
    for panel in panels:
        canvas.panel(panel, cloth.PANEL_RADIUS, Colour.PANEL)
    return panels


def _size_of_lines(texts: Iterable[str], room: int) -> int:
    return size_to_fit([line for text in texts for line in text.splitlines()], 27, room)


def _lines(canvas: Canvas, text: str, middle: int, level: int, size: int) -> None:
    for number, line in enumerate(text.splitlines()):
        write(canvas, line, (middle, level + 31 * number), size, Colour.PAPER, "centre")


def _key(canvas: Canvas, top: int, look: Look, words: _Words) -> None:
    entries = (("AS", look._replace(needed=True)), ("9C", look._replace(moved=True)))
    panels = _panels(canvas, len(entries), top, _HEIGHT - MARGIN)
    size = _size_of_lines(words.key, panels[0].width - 48 - CARD_SIZE[0] // 2 - 2 * _PADDING)
    for panel, (code, marked), meaning in zip(panels, entries, words.key, strict=True):
        box = Box.around((panel.left + 48, panel.centre[1]), *CARD_SIZE)
        canvas.paste(sprites.whole_card(CARD_BY_CODE[code], marked), box.corner)
        _lines(canvas, meaning, (box.right + panel.right) // 2, panel.centre[1] - 16, size)
