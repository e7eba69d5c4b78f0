"""A whole game as plain text: its variant, its deal and its moves."""

import re
from collections.abc import Sequence
from textwrap import fill

from bot.engine.deals import deal, read_deal_number
from bot.engine.errors import NotUnderstood, Refusal
from bot.engine.game import Game
from bot.engine.keyboards import plain
from bot.engine.notation import read_moves
from bot.engine.position import Move
from bot.engine.variants import Variant, variant_named
from bot.i18n import N_


def write_game(variant: Variant, number: int, moves: Sequence[Move]) -> str:
    # Non-breaking spaces keep each move on one line while the list is wrapped.
    listed = fill(", ".join(str(move).replace(" ", "\xa0") for move in moves), 72)
    return f"Variant: {variant.key}\nDeal: {number}\nMoves:\n{listed}\n".replace("\xa0", " ")


def read_game(text: str) -> tuple[int, Game]:
    """The deal number of an exported game, and the game with each move checked."""
    fields: dict[str, str] = {}
    lines = []
    for number, line in enumerate(plain(text).splitlines(), 1):
        name, colon, value = (part.strip() for part in line.casefold().partition(":"))
        if re.fullmatch(r"```\w*|#.*", name):
            continue
        if colon and name in ("variant", "deal"):
            if name in fields:
                raise NotUnderstood(
                    N_("Line {line} begins a second exported game. Give one game to a file."),
                    line=number,
                )
            fields[name] = value
        elif moves := value if name == "moves" else line.strip():
            lines.append((number, moves))
    for heading in ("Variant", "Deal"):
        if heading.casefold() not in fields:
            raise NotUnderstood(
                N_("This is not an exported game: it has no “{heading}:” line."), heading=heading
            )
    variant = variant_named(fields["variant"])
    deal_number = read_deal_number(fields["deal"])
    game = Game.from_history(deal(variant, deal_number))
    for number, moves in lines:
        try:
            game = game.play(read_moves(game.position, moves).moves, autoplay=False)
        except Refusal as refusal:
            raise type(refusal)(N_("Line {line}: {reason}"), line=number, reason=refusal) from None
    return deal_number, game
