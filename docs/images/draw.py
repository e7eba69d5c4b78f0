"""Draws the README's pictures with the bot's own code: `python docs/images/draw.py`."""

from pathlib import Path

from bot.engine.deals import deal
from bot.engine.game import Game
from bot.engine.variants import DEFAULT_VARIANT
from bot.presentation.scene import game_scene
from bot.render.animation import animate
from bot.solver.search import solve

NUMBER, MOVES_SHOWN = 100024, 9

if __name__ == "__main__":
    game = Game.from_history(deal(DEFAULT_VARIANT, NUMBER))
    win = solve(game.start, short=True).moves
    for move in win[:MOVES_SHOWN]:
        game = game.play((move,), autoplay=False)
    scene, here = game_scene(game, NUMBER), Path(__file__).parent
    (here / "table.png").write_bytes(scene.png())
    (here / "replay.gif").write_bytes(animate(game.start, win, title=scene.title))
