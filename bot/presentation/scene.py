"""A position with everything that its picture shows."""

from dataclasses import dataclass

from bot.engine.game import Game
from bot.engine.position import Position
from bot.model.events import Hinted
from bot.model.views import TableView
from bot.presentation.words import deal_title
from bot.render.labels import Victory
from bot.render.marks import Marks


@dataclass(frozen=True, slots=True)
class Scene:
    """A position, its marks, and the text above and below it."""

    position: Position
    marks: Marks
    title: str
    banner: str = ""
    victory: Victory | None = None

    def png(self, *, four_colour: bool = True) -> bytes:
        from bot.render.table import draw_table  # the terminal game has no need of Pillow

        return draw_table(
            self.position,
            self.marks,
            four_colour=four_colour,
            title=self.title,
            banner=self.banner,
            won=self.victory,
        )


def table_marks(view: TableView) -> Marks:
    """Return the marks for a table: its hint, or else its last turn."""
    if isinstance(hint := view.remark, Hinted):
        return Marks(hint=hint.move, target=hint.aim.card)
    return _last_turn(view.record.game)


def game_scene(game: Game, deal: int | None) -> Scene:
    """Return the scene of a game that belongs to nobody."""
    return Scene(game.position, _last_turn(game), deal_title(game.start.variant, deal))


def _last_turn(game: Game) -> Marks:
    turn = game.last_turn
    return Marks(last=turn.moves if turn else ())
