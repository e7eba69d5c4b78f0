"""The presses that several extensions offer. Each of the others is declared beside its handler."""

from bot.engine.variants import Variant
from bot.model.findings import Difficulty
from bot.model.games import GameVersion
from bot.service.solo import SoloMode
from cogs.ui.press import Count, DealNumber, Id, ModeName, OnePart, Press


class Nothing(Press, verb="-"):
    """A disabled button's, or a menu's. The tag keeps its id apart from the others'."""

    tag: str


class Cancel(Press, verb="cancel"):
    """No, to a question."""


class ByName(Press, verb="named"):
    """Another press, by a private player who agrees to be named by it."""

    press: Press


class InPublic(Press, verb="pub"):
    """Another press, which goes on with a public request that a private answer has interrupted."""

    press: Press


class AtTable(Press, command="table"):
    """The base of the presses that act on the version of a game that was on show."""

    seen: GameVersion


class Choose(AtTable, verb="do"):
    """Plays one of a table's choices."""

    key: OnePart


class Pick(AtTable, verb="pick"):
    """Plays one reading of an ambiguous text, which is chosen in a private question."""

    text: OnePart


class More(AtTable, verb="more"):
    """Shows the buttons for which a table has no room, in place of its others."""


class Back(AtTable, verb="back"):
    """Brings those others back."""


class Type(AtTable, verb="type"):
    """Opens the modal for typed moves."""


class Typed(AtTable, verb="typed"):
    """That modal, submitted."""


class Undo(AtTable, verb="undo"):
    pass


class Redo(AtTable, verb="redo"):
    pass


class Retry(AtTable, verb="retry"):
    pass


class Rewind(AtTable, verb="rewind"):
    move_count: Count


class Hint(AtTable, verb="hint"):
    pass


class Resign(AtTable, verb="resign"):
    pass


class OfGame(Press, command="table"):
    """The base of the presses that act on a game, whatever its version."""

    game_id: Id


class Resume(OfGame, verb="resume", command="resume"):
    pass


class Unhide(OfGame, verb="show"):
    pass


class Review(OfGame, verb="review", command="review"):
    pass


class Replay(OfGame, verb="replay", command="replay"):
    pass


class ShowSolution(OfGame, verb="solution", command="puzzle"):
    """Gives up a puzzle or a lesson that is under way, and plays its solution out."""


class SameDeal(OfGame, verb="deal", command="new"):
    replacing: Id | None = None
    """The unfinished game that the player has agreed to give up for it."""


class TryAgain(SameDeal, verb="again", command="review"):
    """Takes a reviewed game up again."""


class NewGame(Press, verb="new", command="new"):
    """Deals a game. A level that it names is for that game only."""

    variant: Variant | None = None
    deal: DealNumber | None = None
    level: Difficulty | None = None
    mode: ModeName = SoloMode.name
    replacing: Id | None = None


class PlayDaily(Press, verb="daily", command="daily"):
    pass


class OpenLesson(Press, verb="learn", command="learn"):
    key: str = ""
    """Empty for where the player left off."""


class OpenPuzzle(Press, verb="puzzle", command="puzzle"):
    variant: Variant | None = None
    after: Id | None = None
    """The game of the puzzle that the player is leaving for it."""
