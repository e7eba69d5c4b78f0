"""Refusals that a front end may want to answer with an offer, not only with the message."""

from bot.engine.errors import Refusal
from bot.model.games import GameRecord
from bot.model.tables import Seen


class NoGame(Refusal):
    def __init__(self) -> None:
        super().__init__("You have no game yet. Deal one with /new.")


class NotYours(Refusal):
    def __init__(self, record: GameRecord) -> None:
        super().__init__(f"This is {record.player_name}'s game.")
        self.game_id = None if record.daily else record.id
        """The game whose deal can be offered instead."""


class Unfinished(Refusal):
    """Ask the player, and repeat the request with `replacing=game_id`."""

    def __init__(self, record: GameRecord) -> None:
        home = record.game.position.cards_home
        progress = "a plan begun" if record.plan else f"{home} of 52 cards home"
        super().__init__(
            f"You have an unfinished game of {record.variant.name}, deal {record.deal}, with "
            f"{progress}. Give it up?"
        )
        self.game_id = record.id


class HintWouldAssist(Refusal):
    """Ask the player, and repeat the request with `warned=True`."""

    def __init__(self, record: GameRecord) -> None:
        ranks = ", and ranks behind unassisted results" if record.ranked else ""
        super().__init__(
            f"After a hint, whatever you achieve in this daily is marked as assisted{ranks}. "
            "Your result so far stands. Take the hint?"
        )
        self.seen = Seen(record.id, record.revision)
