"""A position with everything that its picture shows."""

from dataclasses import dataclass

from bot.engine.game import Game
from bot.engine.plays import alike
from bot.engine.position import Position
from bot.model.games import Ending
from bot.model.tables import Hinted, Selected, Table
from bot.presentation.words import deal_title, title
from bot.render.marks import Marks

_BANNERS = {
    Ending.STUCK: "No useful move",
    Ending.RESIGNED: "Resigned",
    Ending.REPLACED: "Left unfinished",
    Ending.PLAN_PLAYED: "Plan played",
    Ending.EXPIRED: "Day closed",
}


@dataclass(frozen=True, slots=True)
class Scene:
    position: Position
    marks: Marks
    title: str
    banner: str = ""

    def png(self, *, four_colour: bool = True) -> bytes:
        from bot.render.table import draw_table  # the terminal game has no need of Pillow

        return draw_table(
            self.position, self.marks, four_colour=four_colour, title=self.title, banner=self.banner
        )


def table_scene(table: Table) -> Scene:
    position = table.position
    match table.news:
        case Selected(_, plays):
            marks = Marks(
                selected=max((play.cards for play in plays), key=len),
                destinations=tuple(
                    {p: None for play in plays for p in alike(position, play.target)}
                ),
            )
        case Hinted(move, _):
            marks = Marks(hint=move)
        case _:
            marks = _last_turn(table.record.game)
    banner = _BANNERS.get(table.ending, "") if table.ending else ""
    return Scene(position, marks, title(table.record, table.now), banner)


def game_scene(game: Game, deal: int | None) -> Scene:
    """A game that belongs to nobody."""
    variant = game.start.variant
    return Scene(
        game.position, _last_turn(game), deal_title(variant, deal) if deal else variant.name
    )


def _last_turn(game: Game) -> Marks:
    turn = game.last_turn
    return Marks(last=turn.moves if turn else ())
