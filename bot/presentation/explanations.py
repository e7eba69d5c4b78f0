"""What a hinted move is for, and what a losing move did, in whole sentences."""

from bot.engine.play_words import play_words
from bot.engine.plays import Play, play_of
from bot.engine.position import Place, Position
from bot.i18n import N_, Nn_, gettext, ngettext, pgettext
from bot.i18n import number as quantity
from bot.model.events import Hinted
from bot.model.findings import Aim, AimKind, Harm, HarmKind, Purpose, PurposeKind
from bot.presentation.words import prose

_PLANS = {
    AimKind.SEND_HOME: Nn_(
        "The plan is to send {card} home: {number} move.",
        "The plan is to send {card} home: {number} moves.",
    ),
    AimKind.FREE: Nn_(
        "The plan is to free {card} in row {place}: {number} move.",
        "The plan is to free {card} in row {place}: {number} moves.",
    ),
    AimKind.EMPTY_ROW: Nn_(
        "The plan is to empty row {place}: {number} move.",
        "The plan is to empty row {place}: {number} moves.",
    ),
    AimKind.BUILD: Nn_(
        "The plan is to build {card} on {base} in row {place}: {number} move.",
        "The plan is to build {card} on {base} in row {place}: {number} moves.",
    ),
    AimKind.PARK_IN_ROW: Nn_(
        "The plan is to park {card} in row {place}: {number} move.",
        "The plan is to park {card} in row {place}: {number} moves.",
    ),
    AimKind.PARK_IN_CELL: Nn_(
        "The plan is to park {card} in cell {place}: {number} move.",
        "The plan is to park {card} in cell {place}: {number} moves.",
    ),
}
_PURPOSES = {
    # Translators: in this and the next few, "it" is the move that has just been hinted.
    PurposeKind.WINS: N_("It wins the game."),
    PurposeKind.FREES: N_("It frees {card}."),
    PurposeKind.EMPTIES_ROW: N_("It empties row {place}."),
    PurposeKind.CLEARS_CELL: N_("It clears cell {place}."),
    PurposeKind.MAKES_ROOM: N_("It makes room for {card}."),
    PurposeKind.UNCOVERS: N_("It uncovers {card}."),
    PurposeKind.DIGS: N_("It digs toward {card}."),
    PurposeKind.LETS_MOVE: N_("It lets {card} move."),
    PurposeKind.STARTS_RUN: N_("It starts a run that {card} joins."),
}
_HARMS = {
    # Translators: in this and the next few, "it" is a move that lost. The placeholders are cards.
    HarmKind.HOME_TOO_SOON: N_("It sends {card} home too soon."),
    HarmKind.BASE_SENT_HOME: N_("{card} is still needed, to hold {other}."),
    HarmKind.FILLED_LAST_ROW: N_("It fills the last empty row."),
    HarmKind.FILLED_LAST_CELL: N_("It fills the last free cell."),
    HarmKind.SPENT_ROW: N_("It spends an empty row that is needed."),
    HarmKind.SPENT_CELL: N_("It spends a free cell that is needed."),
    HarmKind.BURIED: N_("It buries {other} deeper."),
    HarmKind.COVERED: N_("It covers {base}, which has to move."),
    HarmKind.TOOK_PLACE: N_("It takes the place on {base} that {other} needs."),
}


def hint_words(position: Position, hinted: Hinted) -> str:
    """Return a hint's move and the plan that it begins or, if it is all of that, what it does."""
    told = [gettext("Hint: {play}.", play=play_words(play_of(position, hinted.move)))]
    if hinted.aim.moves > 1:
        told.append(aim_words(hinted.aim))
    elif hinted.aim.kind is not AimKind.SEND_HOME:
        told.append(purpose_words(hinted.purpose))
    return " ".join(told)


def purpose_words(purpose: Purpose) -> str:
    return gettext(_PURPOSES[purpose.kind], card=purpose.card, place=_place_number(purpose.place))


def aim_words(aim: Aim) -> str:
    return ngettext(
        *_PLANS[aim.kind],
        aim.moves,
        number=_in_letters(aim.moves),
        card=aim.card,
        base=aim.base,
        place=_place_number(aim.place),
    )


def losing_move(play: Play, harm: Harm) -> str:
    """Return the move that lost a game, and then the harm that it did."""
    return prose(gettext("{play} loses the game.", play=play_words(play)), harm_words(play, harm))


def harm_words(play: Play, harm: Harm) -> str:
    """Return what a losing move did, or nothing where only the move itself can be named."""
    if harm.kind not in _HARMS:
        return ""
    return gettext(_HARMS[harm.kind], card=play.cards[0], base=play.onto, other=harm.other)


def _place_number(place: Place | None) -> int | None:
    return place.slot + 1 if place else None


def _in_letters(moves: int) -> str:
    """Return a small number of moves in letters, which sets it apart from a row's number."""
    letters = {
        # Translators: these fill {number} in "The plan is to…". Digits will do.
        1: pgettext("number of moves", "one"),
        2: pgettext("number of moves", "two"),
        3: pgettext("number of moves", "three"),
        4: pgettext("number of moves", "four"),
        5: pgettext("number of moves", "five"),
        6: pgettext("number of moves", "six"),
        7: pgettext("number of moves", "seven"),
        8: pgettext("number of moves", "eight"),
        9: pgettext("number of moves", "nine"),
        10: pgettext("number of moves", "ten"),
    }
    return letters.get(moves) or quantity(moves)
